"""The SQL database: articles, the work ledger, answers and results."""
