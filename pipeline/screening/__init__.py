"""Choosing which of an archive's articles a model sees. `sieve` and `selection` are slow to import."""
