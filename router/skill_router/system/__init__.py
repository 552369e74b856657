"""Files, locks, processes and the cache folder."""
