"""Which language a run is mostly in. Each has a saved model of its own, as scores differ between them."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import mode

from serow.engines.local.lessons import LARGEST_SAMPLE
from serow.engines.local.reading import Text

OPENING_CHARACTERS = 300


def main_language(texts: Sequence[Text]) -> str:
    openings = (" ".join(part[:OPENING_CHARACTERS] for part in text) for text in texts)
    return mode([_language(opening) for opening in openings] or [""])


# Each of a run's topics asks about the same sample.
@lru_cache(LARGEST_SAMPLE)
def _language(opening: str) -> str:
    import py3langid

    return str(py3langid.classify(opening)[0])
