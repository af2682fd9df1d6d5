"""What `tui2048 plugins` does. Starting a game imports none of it."""
