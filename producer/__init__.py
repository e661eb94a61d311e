"""Turns files, feeds and sites into articles and queued work."""
