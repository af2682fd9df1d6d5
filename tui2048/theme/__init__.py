"""Themes: what they say, and how they are fitted to the colours that a terminal has."""
