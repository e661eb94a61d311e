"""Measuring a topic on labelled articles, and improving it."""
