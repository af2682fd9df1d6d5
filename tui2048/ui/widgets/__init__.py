"""Widgets draw what they are shown and report what the mouse does. None holds game state."""
