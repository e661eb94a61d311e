"""Which language a run is mostly in. Each has a saved model of its own, as scores differ between them."""

from collections.abc import Sequence
from statistics import mode

from serow.engines.local.reading import Text

OPENING_CHARACTERS = 300


def main_language(texts: Sequence[Text]) -> str:
    import py3langid

    openings = (f"{title} {text[:OPENING_CHARACTERS]}" for title, text in texts)
    return mode([str(py3langid.classify(opening)[0]) for opening in openings] or [""])
