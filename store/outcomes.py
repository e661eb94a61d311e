"""Recording how work ended."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from serow.pipeline.errors import Trouble
from serow.pipeline.screening.progress import Screened
from serow.pipeline.stages import Verdict
from serow.store.jobs import Job
from serow.store.schema import counters, outcomes
from serow.store.sql import insert_rows

_ABOUT = ("change", "job_id", "article_id", "subject", "topic", "is_current", "model", "decided_at")
_FINAL = ("status", "error", "label", "is_positive", "confidence", "explanation")
_COLUMNS = (*_ABOUT, *_FINAL, "label_before_reflection", "explanation_before_reflection", "summary")


class Ending(NamedTuple):
    article_id: int
    subject: int
    outcome: Verdict | Trouble | Screened


def take_numbers(connection: Connection, name: str, count: int = 1) -> range:
    """The next numbers of a counter. Others wait for this commit, so numbers appear in their order."""
    step = update(counters).where(counters.c.name == name).values(value=counters.c.value + count)
    last = connection.execute(step.returning(counters.c.value)).scalar_one()
    return range(last - count + 1, last + 1)


def record_outcomes(connection: Connection, job: Job, endings: Sequence[Ending]) -> None:
    numbers = take_numbers(connection, "change", len(endings))
    these = outcomes.c.article_id.in_([ending.article_id for ending in endings])
    connection.execute(delete(outcomes).where(outcomes.c.job_id == job.id, these))
    current = set() if job.options.trial else _make_way(connection, job.topic.name, endings)
    name, model, now = job.topic.name, job.options.model, time.time()
    rows = [
        (number, job.id, article_id, subject, name, article_id in current, model, now, *_fields(job, outcome))
        for number, (article_id, subject, outcome) in zip(numbers, endings, strict=True)
    ]
    insert_rows(connection, outcomes, _COLUMNS, rows)


def _make_way(connection: Connection, topic: str, endings: Sequence[Ending]) -> set[int]:
    """Retire what these replace, and return whose become current. Only a label displaces a label."""
    latest = {ending.subject: ending for ending in endings}
    current = (outcomes.c.topic == topic, outcomes.c.is_current)
    held = select(outcomes.c.subject, outcomes.c.status).where(outcomes.c.subject.in_(latest), *current)
    replaced = []
    for subject, status in connection.execute(held).all():
        if status == "done" and not isinstance(latest[subject].outcome, Verdict):
            del latest[subject]
        else:
            replaced.append(subject)
    if replaced:
        retire = update(outcomes).where(outcomes.c.subject.in_(replaced), *current)
        connection.execute(retire.values(is_current=False))
    return {ending.article_id for ending in latest.values()}


def _fields(job: Job, outcome: Verdict | Trouble | Screened) -> tuple[Any, ...]:
    if isinstance(outcome, Screened):
        return "screened", *[None] * 4, outcome.explanation, *[None] * 3
    if isinstance(outcome, Trouble):
        return "failed", str(outcome), *[None] * 7
    first, final = outcome.first, outcome.final
    decided = (final.label, final.label in job.topic.wanted, final.confidence, final.text or None)
    return "done", None, *decided, first.label, None if first is final else first.text, outcome.summary
