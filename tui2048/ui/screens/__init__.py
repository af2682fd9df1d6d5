"""Screens place widgets, and turn keys and clicks into calls on the session."""
