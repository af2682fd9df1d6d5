"""The plugin host: what plugins may declare, and how they are found, loaded and installed."""
