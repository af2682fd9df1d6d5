"""Running a plugin's code in another process, where nothing that it does can stop the game.

A start with only the bundled plugins imports none of this.
"""
