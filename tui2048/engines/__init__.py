"""Asking engines: hints, game review and benchmarks. Engines only ever run in a worker process."""
