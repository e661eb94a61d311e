"""Ridge regression on texts' likeness to each other, which gives every text's held-out score for nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from serow.engines.local.calibration import Scale
from serow.engines.local.classifier import Classifier, weigh_ngrams
from serow.engines.local.ngrams import BUCKETS
from serow.engines.local.reading import Reading

COMMON_SHARE = 1 / 16
ROWS_PER_STEP = 128

Checkpoint = Callable[[], None]
"""Called between steps. It raises to stop the work."""


class Recipe(NamedTuple):
    meaning_share: float
    """The rest of two texts' likeness comes from their n-grams."""
    noise: float
    meaning_trust: float = 0
    ngram_trust: float = 0
    doubt: float = 0
    """Before any example, a score is the trusted likeness to the label's description, less this."""
    usual_scores: tuple[float, float] = (0, 0)
    """Of a label's articles, and of the rest."""


class Fit(NamedTuple):
    recipe: Recipe
    pulls: np.ndarray
    """How hard each text with a target pulls those that are like it."""
    held_out: np.ndarray
    """Every text's score, had it had no target."""


class Regression:
    def __init__(
        self, readings: Sequence[Reading], rarity: np.ndarray, describing: np.ndarray, checkpoint: Checkpoint
    ) -> None:
        """`describing` says how much each of the first texts speaks for each label."""
        self._rarity, self._describing, self._checkpoint = rarity, describing, checkpoint
        self._meanings = np.array([reading.meaning for reading in readings])
        values = np.concatenate([weigh_ngrams(reading, rarity) for reading in readings])
        buckets = np.concatenate([reading.buckets for reading in readings])
        starts = np.cumsum([0, *(len(reading.buckets) for reading in readings)])
        self._ngrams = sparse.csr_array((values, buckets, starts), shape=(len(readings), BUCKETS))
        self._shared_ngrams = self._products(self._ngrams)
        self._shared_meaning = self._meanings @ self._meanings.T

    def fit(self, recipe: Recipe, chances: np.ndarray, weights: np.ndarray) -> Fit:
        """`chances` are the targets of the first texts, from 0 to 1 for each label."""
        self._checkpoint()
        share, rows, targets = recipe.meaning_share, len(chances), 2 * chances - 1
        likeness = share * self._shared_meaning[:, :rows] + (1 - share) * self._shared_ngrams[:, :rows]
        first = len(self._describing)
        trusted = recipe.meaning_trust * self._shared_meaning[:, :first]
        # A description shares all its n-grams with itself, and correcting that would undo the guess.
        trusted[first:] += recipe.ngram_trust * self._shared_ngrams[first:, :first]
        guessed = trusted @ self._describing - recipe.doubt
        inverse = np.linalg.inv(likeness[:rows] + np.diag(recipe.noise / weights))
        pulls = inverse @ (targets - guessed[:rows])
        held_out = [targets - pulls / np.diag(inverse)[:, None], likeness[rows:] @ pulls + guessed[rows:]]
        return Fit(recipe, pulls, np.vstack(held_out))

    def classifier(self, fit: Fit, scale: Scale) -> Classifier:
        recipe, rows = fit.recipe, len(fit.pulls)
        describing = np.pad(self._describing, ((0, rows - len(self._describing)), (0, 0)))
        on_ngrams = (1 - recipe.meaning_share) * fit.pulls + recipe.ngram_trust * describing
        on_meanings = recipe.meaning_share * fit.pulls + recipe.meaning_trust * describing
        return Classifier(
            self._rarity,
            self._ngrams[:rows].T @ (on_ngrams * scale.slope),
            self._meanings[:rows].T @ (on_meanings * scale.slope),
            scale.offset - recipe.doubt * scale.slope,
        )

    def _products(self, matrix: sparse.csr_array) -> np.ndarray:
        """Of each row with each other. Columns that many rows share multiply far faster when dense."""
        is_common = np.bincount(matrix.indices, minlength=BUCKETS) > COMMON_SHARE * matrix.shape[0]
        common, rare = matrix[:, is_common].toarray(), matrix[:, ~is_common]
        turned, products = rare.T.tocsr(), np.empty((len(common), len(common)))
        for start in range(0, len(common), ROWS_PER_STEP):
            self._checkpoint()
            rows = slice(start, start + ROWS_PER_STEP)
            products[rows] = (rare[rows] @ turned).toarray() + common[rows] @ common.T
        return products
