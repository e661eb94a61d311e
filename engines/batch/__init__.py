"""The chat engine's calls, made through a provider's Batch API at half price."""
