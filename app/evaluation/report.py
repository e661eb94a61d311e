"""Evaluations as one HTML file, which runs no script and loads nothing."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from serow.app.evaluation import plots, wording
from serow.app.evaluation.findings import Evaluation


def html_report(evaluations: Sequence[Evaluation]) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"plots": plots, "wording": wording, "zip": zip}
    return templates.get_template("report.html").render(evaluations=evaluations)
