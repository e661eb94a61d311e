"""Evaluations and tunings in the terminal."""

from serow.app.cli.terminal import out, plain, table
from serow.app.evaluation import wording
from serow.app.evaluation.findings import Evaluation, Mistake
from serow.app.evaluation.tuning import Tuning
from serow.pipeline.scoring import Score

MISTAKES_SHOWN = 10


def show_evaluation(found: Evaluation) -> None:
    out.print(plain(f"{found.topic} by {found.model} on {found.file}", "bold"), soft_wrap=True)
    for line in (wording.method(found), *wording.notes(found)):
        out.print(plain(line), soft_wrap=True)
    _show("", wording.overall(found.score, found.positive_labels))
    _show("", wording.confusion(found.score))
    if len(found.languages) > 1:
        _show("By language", wording.languages(found))
    if found.spread:
        _show("By seed (± is the standard deviation)", wording.seeds(found))
    if found.ablation:
        _show("Stages", wording.stages(found))
        _show("Number of examples", wording.curve(found))
    if shown := found.mistakes[:MISTAKES_SHOWN]:
        rest = f" of {len(found.mistakes):,} (--json and --html list all)" * (shown != found.mistakes)
        out.print(plain(f"\nMistakes: {len(shown)}{rest}", "bold"))
        out.print(table(("Article", "Is", "Said", "Why"), map(_mistake_row, shown), spaced=True))


def show_tuning(tuning: Tuning) -> None:
    def values(setting: str, score: Score) -> tuple[str, ...]:
        return setting, *(f"{figure.value:.2f}" for figure in wording.figures(score))

    rows = [values(one.setting, one.score) for one in tuning.tried]
    _show(f"Tried, for {tuning.aim}", wording.Table(("Setting", *wording.FIGURES), rows))
    scores = {"before": tuning.before, "chosen": tuning.chosen.score, "expected": tuning.expected}
    outcome = [
        (name, *wording.figures(score)[:3], f"{score.macro.f1.value:.2f}") for name, score in scores.items()
    ]
    _show(f"Chosen: {tuning.chosen.setting}", wording.Table(("", *wording.FIGURES), outcome))
    out.print("\nA winner's score flatters it. 'expected' scores each fold under the other folds' choice.")


def _show(title: str, shown: wording.Table) -> None:
    out.print(plain(f"\n{title}".rstrip(), "bold"), soft_wrap=True)
    out.print(table(*shown))


def _mistake_row(one: Mistake) -> tuple[str, ...]:
    name = " ".join((one.title or one.summary).split())[:160]
    why = "Screened out." if one.screened else one.explanation or ""
    return f"{one.id}: {name}" if one.id else name, one.truth, one.predicted, why
