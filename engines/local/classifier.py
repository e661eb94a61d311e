"""A learned topic: one linear function of an article's meaning and n-grams for each label."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import safetensors.numpy
import zstandard

from serow.engines.local.reading import Reading, unit


class Classifier(NamedTuple):
    """Columns follow the order of the topic's labels."""

    rarity: np.ndarray
    """The inverse document frequency of each n-gram bucket."""
    ngram_weights: np.ndarray
    meaning_weights: np.ndarray
    bias: np.ndarray

    def scores(self, readings: Sequence[Reading]) -> np.ndarray:
        rows = [
            weigh_ngrams(reading, self.rarity) @ self.ngram_weights.take(reading.buckets, axis=0)
            + reading.meaning @ self.meaning_weights
            for reading in readings
        ]
        return np.asarray(np.reshape(rows, (len(readings), len(self.bias))) + self.bias)

    def probabilities(self, readings: Sequence[Reading]) -> np.ndarray:
        return softmax(self.scores(readings))

    def to_bytes(self) -> bytes:
        """Compressed safetensors: numbers only, so that loading a model can run no code."""
        return zstandard.compress(safetensors.numpy.save(self._asdict()), level=1)

    @classmethod
    def from_bytes(cls, saved: bytes) -> "Classifier":
        return cls(**safetensors.numpy.load(zstandard.decompress(saved)))


def weigh_ngrams(reading: Reading, rarity: np.ndarray) -> np.ndarray:
    return unit(reading.strengths * rarity.take(reading.buckets))


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
