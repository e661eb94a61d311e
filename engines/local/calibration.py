"""From scores to log-odds. Ten balanced examples say nothing of how rare a label is; unlabelled articles do.

A label's scores are taken for a mixture of two bell curves of one width, the label's articles and the rest,
and fitted by expectation-maximisation. Labelled articles pin the curves down. So do a few imaginary ones at
the usual scores, lest a file with no positives, or with nothing else, be split in two.
"""

from typing import NamedTuple

import numpy as np

USUAL_SCORES = (-0.1, -0.5)
"""Of a label's articles, and of the rest."""
USUAL_COUNTS = (16.0, 8.0)
USUAL_SPREAD, SPREAD_COUNT = 0.3, 2.5
USUAL_RATE, RATE_COUNT = 0.2, 10.0
LEAST_GAP = 0.05
STEPS = 20


class Scale(NamedTuple):
    """For each label."""

    slope: np.ndarray
    offset: np.ndarray

    def log_odds(self, scores: np.ndarray) -> np.ndarray:
        return np.asarray(scores * self.slope + self.offset)


def calibrate(unlabelled: np.ndarray, labelled: np.ndarray, truth: np.ndarray) -> Scale:
    """Each argument has a row for each article and a column for each label. Scores must be held out."""
    every = np.ones(truth.shape[1])
    scores = np.vstack([unlabelled, labelled, np.outer(USUAL_SCORES, every)])
    counts = np.concatenate([np.ones(len(scores) - 2), USUAL_COUNTS])[:, None]
    chances = _chance(4 * (unlabelled - np.mean(USUAL_SCORES)))
    for _ in range(STEPS):
        inside = counts * np.vstack([chances, truth, every, 0 * every])
        outside = counts - inside
        high, low = ((side * scores).sum(axis=0) / side.sum(axis=0) for side in (inside, outside))
        scatter = (inside * (scores - high) ** 2 + outside * (scores - low) ** 2).sum(axis=0)
        variance = (scatter + SPREAD_COUNT * USUAL_SPREAD**2) / (counts.sum() + SPREAD_COUNT)
        rate = (chances.sum(axis=0) + RATE_COUNT * USUAL_RATE) / (len(chances) + RATE_COUNT)
        slope = np.maximum(high - low, LEAST_GAP) / variance
        scale = Scale(slope, np.log(rate / (1 - rate)) - slope * (high + low) / 2)
        chances = _chance(scale.log_odds(unlabelled))
    return scale


def _chance(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
