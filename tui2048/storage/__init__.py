"""Everything on disk: game logs, their caches, settings and keys."""
