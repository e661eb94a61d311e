"""Learning a topic by ridge regression, which gives every example's held-out score for nothing.

The labels' descriptions give a first guess, and the cues and examples correct it. Unlabelled articles then
join in under the labels that they seem to have, and show where the line between labels lies.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from serow.engines.local.calibration import calibrate
from serow.engines.local.classifier import Classifier, softmax, weigh_ngrams
from serow.engines.local.lessons import Lesson
from serow.engines.local.ngrams import BUCKETS
from serow.engines.local.reading import Reading, unit

# Time grows with the cube of the examples, so more than this are learned in parts, which are averaged.
LARGEST_PART = 1_200
COMMON_SHARE = 1 / 16

DESCRIPTION_WEIGHT, CONTRAST, DOUBT = 2.5, 0.75, 0.7
"""The first guess: likeness to a label's description, less that to the others', less a constant."""
GUESS_WEIGHT = 0.5
LENIENCE = 0.8
"""Added to the log-odds: where labels are rare, F1 is best somewhat below even odds."""


class Recipe(NamedTuple):
    meaning_share: float = 0.05
    """The rest of two texts' likeness comes from their n-grams."""
    noise: float = 0.025
    rounds: int = 2
    """Of self-training."""


def learn(
    lesson: Lesson,
    taught: Sequence[Reading],
    unlabelled: Sequence[Reading] = (),
    recipe: Recipe | None = None,
    checkpoint: Callable[[], None] = lambda: None,
) -> Classifier:
    """`taught` are the readings of the lesson's texts. `checkpoint` is called often, and may raise."""
    everything = [*taught, *unlabelled]
    seen = np.bincount(np.concatenate([reading.buckets for reading in everything]), minlength=BUCKETS)
    rarity = (1 + np.log((1 + len(everything)) / (1 + seen))).astype(np.float32)
    labels, is_real = np.array(lesson.labels), np.array(lesson.is_real)
    guess = _first_guess(lesson, taught)
    parts = []
    for rows in _parts(labels, lesson.label_count):
        readings = [*(taught[row] for row in rows), *unlabelled]
        study = _Study(lesson, readings, labels[rows], is_real[rows], rarity, guess, checkpoint)
        parts.append(study.classifier(recipe or Recipe()))
    return Classifier._make(np.mean(arrays, axis=0, dtype=np.float32) for arrays in zip(*parts, strict=True))


def _first_guess(lesson: Lesson, taught: Sequence[Reading]) -> np.ndarray:
    """Weights on an article's meaning, a column for each label."""
    count = lesson.label_count
    own = np.array([reading.meaning for reading in taught[:count]])
    if lesson.described is not None:
        own[lesson.described] = unit(own[lesson.described] + taught[count].meaning)
    others = (own.sum(axis=0) - own) / (count - 1)
    return np.asarray(DESCRIPTION_WEIGHT * (own - CONTRAST * others).T)


def _parts(labels: np.ndarray, label_count: int) -> list[np.ndarray]:
    """Each part has every label's description, and its share of each label's examples."""
    rest = label_count + np.argsort(labels[label_count:], kind="stable")
    count = len(rest) // LARGEST_PART + 1
    return [np.concatenate([np.arange(label_count), rest[part::count]]) for part in range(count)]


class _Study:
    """One regression. Its first rows are labelled, and any others are not."""

    def __init__(
        self,
        lesson: Lesson,
        readings: Sequence[Reading],
        labels: np.ndarray,
        is_real: np.ndarray,
        rarity: np.ndarray,
        guess: np.ndarray,
        checkpoint: Callable[[], None],
    ) -> None:
        self._rarity, self._guess, self._checkpoint = rarity, guess, checkpoint
        self._truth = np.eye(lesson.label_count)[labels]
        self._real = np.flatnonzero(is_real)
        self._balance = len(labels) / lesson.label_count / self._truth.sum(axis=0)[labels]
        # The fallback label's log-odds stay at zero: it wins when no other label does.
        self._contends = np.arange(lesson.label_count) != lesson.fallback
        self._meanings = np.array([reading.meaning for reading in readings])
        self._ngrams = _ngram_matrix(readings, rarity)
        self._ngram_likeness = _products(self._ngrams, checkpoint)
        self._guessed = self._meanings @ guess - DOUBT

    def classifier(self, recipe: Recipe) -> Classifier:
        share = recipe.meaning_share if self._meanings.size else 0
        likeness = share * self._meanings @ self._meanings.T + (1 - share) * self._ngram_likeness
        labelled = len(self._truth)
        targets, weights = self._truth, self._balance
        for _ in range(1 + recipe.rounds if len(likeness) > labelled else 1):
            pulls, held_out = self._regress(likeness, targets, recipe.noise / weights)
            scale = calibrate(held_out[labelled:], held_out[self._real], self._truth[self._real])
            guesses = softmax(scale.log_odds(held_out[labelled:]) * self._contends)
            sureness = 0.05 + np.maximum(2 * guesses.max(axis=1) - 1, 0)
            targets = np.vstack([self._truth, guesses])
            weights = np.concatenate([self._balance, GUESS_WEIGHT * sureness])
        slope, rows = scale.slope * self._contends, len(pulls)
        return Classifier(
            self._rarity,
            (1 - share) * (self._ngrams[:rows].T @ pulls) * slope,
            (share * self._meanings[:rows].T @ pulls + self._guess) * slope,
            (scale.offset + LENIENCE) * self._contends - DOUBT * slope,
        )

    def _regress(
        self, likeness: np.ndarray, targets: np.ndarray, noise: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """How hard each row with a target pulls, and every row's score had it not been among them."""
        self._checkpoint()
        rows, wanted = len(targets), 2 * targets - 1
        inverse = np.linalg.inv(likeness[:rows, :rows] + np.diag(noise))
        pulls = inverse @ (wanted - self._guessed[:rows])
        others = likeness[rows:, :rows] @ pulls + self._guessed[rows:]
        return pulls, np.vstack([wanted - pulls / np.diag(inverse)[:, None], others])


def _ngram_matrix(readings: Sequence[Reading], rarity: np.ndarray) -> sparse.csr_array:
    values = np.concatenate([weigh_ngrams(reading, rarity) for reading in readings])
    buckets = np.concatenate([reading.buckets for reading in readings])
    starts = np.cumsum([0, *(len(reading.buckets) for reading in readings)])
    return sparse.csr_array((values, buckets, starts), shape=(len(readings), BUCKETS))


def _products(matrix: sparse.csr_array, checkpoint: Callable[[], None]) -> np.ndarray:
    """Of each row with each other. Columns that many rows share multiply far faster when dense."""
    is_common = np.bincount(matrix.indices, minlength=BUCKETS) > COMMON_SHARE * matrix.shape[0]
    common, rare = matrix[:, is_common].toarray(), matrix[:, ~is_common]
    checkpoint()
    products = (rare @ rare.T).toarray().astype(np.float64)
    checkpoint()
    return np.asarray(products + common @ common.T)
