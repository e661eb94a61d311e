"""What is decided: topics, prompts, token budgets, the stages and scoring."""
