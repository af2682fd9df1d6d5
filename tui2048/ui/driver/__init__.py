"""Where Textual meets our own terminal handling. Every private name that we use is used here.

Stock Textual leaves the terminal in a mess after a signal, spins or deadlocks when a link drops,
crashes on a stray byte, and resends whole widgets. Its drivers are still used on Windows, and when
TEXTUAL_DRIVER names one, as `textual serve` does.
"""
