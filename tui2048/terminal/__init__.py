"""The terminal itself: its modes, the bytes that it sends, and those sent to it."""
