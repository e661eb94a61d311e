"""Learning a topic.

The labels' descriptions give a first guess, and the cues and examples correct it. Unlabelled articles then
join in under the labels that they seem to have, and show where the line between labels lies.
"""

from collections.abc import Sequence

import numpy as np

from serow.engines.local.calibration import Scale, fit_curves, from_examples, from_mixture
from serow.engines.local.classifier import Classifier, softmax
from serow.engines.local.lessons import Lesson
from serow.engines.local.ngrams import BUCKETS
from serow.engines.local.reading import Reading, unit
from serow.engines.local.regression import Checkpoint, Recipe, Regression

# The numbers in this package were chosen by cross-validation over many topics: see docs/accuracy.md.
SUBJECT = Recipe(meaning_share=0.05, noise=0.025, trust=2.5, doubt=0.7)
SPELLING = Recipe(meaning_share=0, noise=0.025, trust=0, doubt=0.7)
TONE = Recipe(meaning_share=0.6, noise=1.5, trust=0, doubt=0)
CONTRAST = 0.75
"""How much likeness to the other labels' descriptions counts against a label."""
ROUNDS = 2
GUESS_WEIGHT = 0.5
# Self-training makes the curves look further apart than they are.
OVERCONFIDENCE = 3
# Where this many examples show labels that overlap, self-training drifts, and they are learned as tones are.
MANY_EXAMPLES, LEAST_SEPARATION = 100, 1.5
# Time grows with the cube of the examples, so more than this are learned in parts, which are averaged.
LARGEST_PART = 2_000


def learn(
    lesson: Lesson,
    taught: Sequence[Reading],
    unlabelled: Sequence[Reading] = (),
    rounds: int = ROUNDS,
    checkpoint: Checkpoint = lambda: None,
) -> Classifier:
    """`taught` are the readings of the lesson's texts, and `rounds` are of self-training."""
    everything = [*taught, *unlabelled]
    seen = np.bincount(np.concatenate([reading.buckets for reading in everything]), minlength=BUCKETS)
    rarity = (1 + np.log((1 + len(everything)) / (1 + seen))).astype(np.float32)
    described, parts = _described(lesson, taught), []
    for rows in _parts(lesson):
        regression = Regression([*(taught[row] for row in rows), *unlabelled], rarity, described, checkpoint)
        subject = SUBJECT if described.size else SPELLING
        parts.append(_learn_part(lesson, rows, regression, subject, rounds if unlabelled else 0))
    return Classifier._make(np.mean(arrays, axis=0, dtype=np.float32) for arrays in zip(*parts, strict=True))


def _learn_part(
    lesson: Lesson, rows: np.ndarray, regression: Regression, recipe: Recipe, rounds: int
) -> Classifier:
    labels, real = np.array(lesson.labels)[rows], np.flatnonzero(np.array(lesson.is_real)[rows])
    truth = np.eye(lesson.label_count)[labels]
    balance = len(labels) / lesson.label_count / truth.sum(axis=0)[labels]
    # The fallback label's log-odds stay at zero: it wins when no other label does.
    contends = np.arange(lesson.label_count) != lesson.fallback

    fit = regression.fit(recipe, truth, balance)
    has_many = len(real) >= MANY_EXAMPLES
    separation = fit_curves(fit.held_out[real], truth[real]).separation[contends].mean()
    if lesson.is_about_tone or (has_many and separation < LEAST_SEPARATION):
        fit = regression.fit(TONE, truth, balance)
        judged = real if has_many else np.arange(len(rows))
        slope, offset = from_examples(fit.held_out[judged], truth[judged])
        return regression.classifier(fit, Scale(slope * contends, offset * contends))

    for rounds_left in range(rounds, -1, -1):
        unlabelled = fit.held_out[len(rows) :]
        slope, offset = from_mixture(unlabelled, fit.held_out[real], truth[real])
        if rounds_left:
            guesses = softmax((unlabelled * slope + offset) * contends)
            sureness = GUESS_WEIGHT * (0.05 + np.maximum(2 * guesses.max(axis=1) - 1, 0))
            fit = regression.fit(recipe, np.vstack([truth, guesses]), np.concatenate([balance, sureness]))
    damping = contends / OVERCONFIDENCE
    return regression.classifier(fit, Scale(slope * damping, offset * damping))


def _described(lesson: Lesson, taught: Sequence[Reading]) -> np.ndarray:
    count = lesson.label_count
    own = np.array([reading.meaning for reading in taught[:count]])
    if lesson.described is not None:
        own[lesson.described] = unit(own[lesson.described] + taught[count].meaning)
    others = (own.sum(axis=0) - own) / (count - 1)
    return np.asarray((own - CONTRAST * others).T)


def _parts(lesson: Lesson) -> list[np.ndarray]:
    """Each part has every label's description, and its share of each label's examples."""
    described = lesson.label_count
    rest = described + np.argsort(lesson.labels[described:], kind="stable")
    count = len(rest) // LARGEST_PART + 1
    return [np.concatenate([np.arange(described), rest[part::count]]) for part in range(count)]
