"""From scores to log-odds. Ten balanced examples say nothing of how rare a label is; unlabelled articles do.

A label's scores are taken for a mixture of two bell curves of one width: the label's articles and the rest.
Arguments have a row for each article and a column for each label, and all scores are held out.
"""

from typing import NamedTuple

import numpy as np

# Imaginary articles at the usual scores keep a file with no positives, or with nothing else, from being
# split in two.
USUAL_COUNTS = (16.0, 8.0)
HALFWAY_EXAMPLES = (5, 5)
"""This many real examples move the usual scores halfway to their own."""
USUAL_SPREAD, SPREAD_COUNT = 0.3, 2.5
USUAL_RATE, RATE_COUNT = 0.2, 10.0
LEAST_GAP = 0.05
STEPS = 20


class Scale(NamedTuple):
    slope: np.ndarray
    offset: np.ndarray

    def log_odds(self, scores: np.ndarray) -> np.ndarray:
        return np.asarray(scores * self.slope + self.offset)


class Curves(NamedTuple):
    high: np.ndarray
    low: np.ndarray
    variance: np.ndarray

    @property
    def separation(self) -> np.ndarray:
        """The distance between the curves, in standard deviations."""
        return np.asarray((self.high - self.low) / np.sqrt(self.variance))

    def scale(self, prior_log_odds: np.ndarray) -> Scale:
        slope = np.maximum(self.high - self.low, LEAST_GAP) / self.variance
        return Scale(slope, prior_log_odds - slope * (self.high + self.low) / 2)


def fit_curves(
    scores: np.ndarray,
    chances: np.ndarray,
    usual_scores: tuple[float | np.ndarray, float | np.ndarray] = (USUAL_SPREAD, -USUAL_SPREAD),
    usual_counts: tuple[float, float] = (1, 1),
) -> Curves:
    """`chances` says how likely each article is to have each label."""
    every = np.ones(chances.shape[1])
    scores = np.vstack([scores, *(usual * every for usual in usual_scores)])
    counts = np.concatenate([np.ones(len(chances)), usual_counts])[:, None]
    inside = counts * np.vstack([chances, every, 0 * every])
    outside = counts - inside
    high, low = ((side * scores).sum(axis=0) / side.sum(axis=0) for side in (inside, outside))
    scatter = (inside * (scores - high) ** 2 + outside * (scores - low) ** 2).sum(axis=0)
    return Curves(high, low, (scatter + SPREAD_COUNT * USUAL_SPREAD**2) / (counts.sum() + SPREAD_COUNT))


def from_examples(scores: np.ndarray, truth: np.ndarray) -> Scale:
    """The examples' own rate is trusted by half, as they are seldom a fair sample."""
    return fit_curves(scores, truth).scale(_log_odds((truth.sum(axis=0) + 1) / (len(truth) + 2)) / 2)


def from_mixture(
    unlabelled: np.ndarray, labelled: np.ndarray, truth: np.ndarray, usual_scores: tuple[float, float]
) -> Scale:
    """By expectation-maximisation, which needs curves that stand apart."""
    scores = np.vstack([unlabelled, labelled])
    high, low, _ = fit_curves(labelled, truth, usual_scores, HALFWAY_EXAMPLES)
    chances = _chance(4 * (unlabelled - (high + low) / 2))
    for _ in range(STEPS):
        rate = (chances.sum(axis=0) + RATE_COUNT * USUAL_RATE) / (len(chances) + RATE_COUNT)
        curves = fit_curves(scores, np.vstack([chances, truth]), (high, low), USUAL_COUNTS)
        scale = curves.scale(_log_odds(rate))
        chances = _chance(scale.log_odds(unlabelled))
    return scale


def _chance(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _log_odds(chance: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(chance / (1 - chance)))
