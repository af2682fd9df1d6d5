"""Reading a game from outside, ours or another program's. Each format is known by its content."""
