"""Who answers: a chat model or the local classifier."""
