"""The rules of 2048: pure, and standard library only."""
