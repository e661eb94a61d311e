"""Telling languages apart. Each has a saved model of its own, as scores differ between them."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from serow.engines.local.lessons import LARGEST_SAMPLE, SMALLEST_SAMPLE
from serow.engines.local.reading import Text

OPENING_CHARACTERS = 300


def by_language(texts: Sequence[Text], known: Collection[str]) -> dict[str, list[Text]]:
    """The main language comes first. It takes in those that are neither known nor common enough to learn."""
    languages = [language_of(text) for text in texts]
    counts = Counter(languages).most_common()
    groups: dict[str, list[Text]] = {
        language: []
        for at, (language, count) in enumerate(counts)
        if not at or language in known or count >= SMALLEST_SAMPLE
    }
    for language, text in zip(languages, texts, strict=True):
        groups[language if language in groups else counts[0][0]].append(text)
    return groups


def language_of(text: Text) -> str:
    return _detect(" ".join(part[:OPENING_CHARACTERS] for part in text))


# Each of a run's topics asks about the same articles.
@lru_cache(LARGEST_SAMPLE)
def _detect(opening: str) -> str:
    import py3langid

    return str(py3langid.classify(opening)[0])
