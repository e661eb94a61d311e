"""The Celery app, its chained tasks and the dispatcher that feeds them."""
