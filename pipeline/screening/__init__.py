"""Choosing which of an archive's articles a model sees. Only `progress` is light to import."""
