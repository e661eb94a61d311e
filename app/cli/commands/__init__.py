"""The commands. Each module adds its own to `commands`, and imports the API only when one runs."""
