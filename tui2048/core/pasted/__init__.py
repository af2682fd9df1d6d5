"""Positions in the forms that people paste. docs/playing.md lists them."""
