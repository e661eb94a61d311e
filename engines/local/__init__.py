"""The classifier that runs on the user's own machine."""


def expectations(model: str) -> str:
    return f"the local engine ({model}). It is free, and less exact than a good chat model."
