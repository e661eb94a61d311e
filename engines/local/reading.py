"""What the local engine sees of an article: its passages, their vectors and its n-grams."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from serow.engines.local import encoder_name
from serow.engines.local.ngrams import count_ngrams
from serow.engines.local.passages import passages

Text = tuple[str, str]
"""An article's title and text."""

# About 70 MB, and more than the chunks in flight hold, so that stages and topics share one encoding.
REMEMBERED_PASSAGES = 30_000
NGRAM_CHARACTERS = 6_000


class Reading(NamedTuple):
    passages: list[str]
    vectors: np.ndarray
    """A row for each passage. Without an encoder, the rows are empty."""
    buckets: np.ndarray
    counts: np.ndarray

    @property
    def meaning(self) -> np.ndarray:
        return unit(self.vectors.sum(axis=0))

    def by_passage(self) -> list["Reading"]:
        return [
            Reading([passage], self.vectors[at : at + 1], *count_ngrams(passage))
            for at, passage in enumerate(self.passages)
        ]


class Reader:
    """Safe to share between threads. The first one made for an encoder downloads it."""

    def __init__(self, model: str = "local", threads: int = 1) -> None:
        self.encoder = None
        if name := encoder_name(model):
            from serow.engines.local.encoder import Encoder

            self.encoder = Encoder(name, threads)
        self.fingerprint = self.encoder.fingerprint if self.encoder else "ngrams"
        self._vectors: OrderedDict[str, np.ndarray] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, texts: Sequence[Text]) -> list[Reading]:
        cut = [passages(title, text) for title, text in texts]
        vectors = self._encode({passage for parts in cut for passage in parts})
        return [
            Reading(
                parts,
                np.array([vectors[passage] for passage in parts]),
                *count_ngrams(f"{title[:NGRAM_CHARACTERS]} {text[:NGRAM_CHARACTERS]}"),
            )
            for (title, text), parts in zip(texts, cut, strict=True)
        ]

    def _encode(self, wanted: set[str]) -> dict[str, np.ndarray]:
        if not self.encoder:
            return dict.fromkeys(wanted, np.empty(0, np.float32))
        with self._lock:
            found = {one: self._vectors.pop(one) for one in wanted if one in self._vectors}
            self._vectors.update(found)
        new = sorted(wanted - found.keys())
        found |= {one: vector.copy() for one, vector in zip(new, self.encoder.encode(new), strict=True)}
        with self._lock:
            self._vectors.update(found)
            while len(self._vectors) > REMEMBERED_PASSAGES:
                self._vectors.popitem(last=False)
        return found


def unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
