"""The classifier that runs on the user's own machine."""

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def encoder_name(model: str) -> str | None:
    """The sentence encoder that `local`, `local:NAME` or `local:FOLDER` uses. `local:ngrams` has none."""
    name = model.partition(":")[2] or DEFAULT_ENCODER
    return None if name == "ngrams" else name


def expectations(model: str) -> str:
    if encoder_name(model) is None:
        return (
            f"the local engine without its encoder ({model}). It matches spellings, not meanings, so it "
            "needs examples in your articles' language. `serow eval` measures it."
        )
    return (
        f"the local engine ({model}), a small free classifier that quotes its evidence. Expect some misses "
        "and false alarms, fewer with `--examples`. `serow eval` measures it."
    )
