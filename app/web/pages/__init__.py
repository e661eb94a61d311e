"""The parts of the site. Each has a `routes` table of blocking handlers, which run on threads."""
