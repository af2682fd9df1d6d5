"""The network for the late game."""
