"""Training the late network."""
