"""The trainer: `python -m tui2048_ntuple.train`."""
