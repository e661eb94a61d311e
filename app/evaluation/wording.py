"""An evaluation's tables and notes, which the terminal and the HTML report share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from serow.app.evaluation.findings import Evaluation, Headline, Variant
from serow.pipeline.scoring import Figure, Score

FIGURES = ("Precision", "Recall", "F1", "Macro-F1")
FEW_POSITIVES = 30


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


def figures(score: Score) -> tuple[Figure, ...]:
    return *astuple(score.positive), score.macro.f1


def overall(score: Score, positive: Sequence[str]) -> Table:
    rows = [(" or ".join(positive), *astuple(score.positive)), ("macro", *astuple(score.macro))]
    return Table(("", *FIGURES[:3]), rows)


def confusion(score: Score) -> Table:
    rows = [(f"is {label}", *map(count, said.values())) for label, said in score.confusion.items()]
    return Table(("", *(f"said {label}" for label in score.confusion)), rows)


def languages(found: Evaluation) -> Table:
    rows = [(name, one.articles, *map(_measured, figures(one))) for name, one in found.languages.items()]
    return Table(("Language", "Articles", *FIGURES), rows)


def seeds(found: Evaluation) -> Table:
    rows = [(seed, *(f"{value:.2f}" for value in astuple(one))) for seed, one in enumerate(found.seeds)]
    return Table(("Seed", *FIGURES), [*rows, ("mean", *_with_spread(found.score, found.spread))])


def stages(found: Evaluation) -> Table:
    rows = [
        (*("yes" if is_on else "no" for is_on in (one.explain, one.summarize, one.reflect)), *_cells(one))
        for one in found.ablation
    ]
    return Table(("Explain", "Summarize", "Reflect", *FIGURES, "Failed"), rows)


def curve(found: Evaluation) -> Table:
    return Table(("Examples", *FIGURES, "Failed"), [(one.examples, *_cells(one)) for one in found.curve])


def method(found: Evaluation) -> str:
    folds = f", cross-validated on {found.folds} folds" if found.folds else ""
    mean = f", as the mean of {len(found.seeds)} seeds" if found.spread else ""
    return f"{found.articles:,} labelled articles{folds}{mean}. Ranges are 95% intervals."


def notes(found: Evaluation) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    if found.left_out:
        yield f"Left out of the score, because they are among the examples: {found.left_out:,}."
    if found.synthetic:
        yield f"Synthetic rows, which are never scored: {found.synthetic:,}."
    if found.failed:
        yield f"Failed, and so counted as neither right nor wrong: {found.failed:,}."
    if found.screened:
        yield f"Screened out before the model saw them, and counted as negatives: {found.screened:,}."
    positives = round(sum(sum(found.score.confusion[label].values()) for label in found.positive_labels))
    if positives < FEW_POSITIVES:
        yield f"Positive articles: only {positives}. Labelling more would narrow the intervals."


def count(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _measured(figure: Figure) -> str:
    return "–" if figure == Figure(0, 0, 1) else str(figure)


def _cells(variant: Variant) -> tuple[object, ...]:
    return *_with_spread(variant.score, variant.spread), variant.failed


def _with_spread(score: Score, spread: Headline | None) -> list[str]:
    ends = [f" ± {deviation:.2f}" for deviation in astuple(spread)] if spread else [""] * len(FIGURES)
    return [f"{figure.value:.2f}{end}" for figure, end in zip(figures(score), ends, strict=True)]
