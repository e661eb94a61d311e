"""The simulated provider, as fixtures."""
