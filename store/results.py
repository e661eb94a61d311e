"""Reading results."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from serow.store.database import Database
from serow.store.schema import articles, jobs, outcomes

PAGE = 500


class Result(msgspec.Struct, kw_only=True):
    """One article's outcome for one topic."""

    id: str
    url: str | None
    title: str
    published: str | None
    source: str | None
    language: str | None
    topic: str
    status: str
    label: str | None
    confidence: float | None
    summary: str | None
    explanation: str | None
    error: str | None
    label_before_reflection: str | None
    model: str
    run: int
    change: int
    decided_at: str
    partial: bool
    text: str | None
    extra: dict[str, Any]
    """The user's other columns."""

    def as_row(self) -> dict[str, Any]:
        """Flat, as exported. A user's column that is named like one of ours gets the prefix `input_`."""
        row = msgspec.structs.asdict(self)
        for name, value in row.pop("extra").items():
            while name in row:
                name = f"input_{name}"
            row[name] = value
        return row


class Selection(NamedTuple):
    """Which results: the current ones, or those of one run."""

    topic: str | None = None
    label: str | None = None
    run: int | None = None
    since: str | None = None
    """An ISO 8601 date: articles published then or later."""
    positive: bool = False
    after: int = 0
    """A `change` number."""

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield outcomes.c.is_current if self.run is None else jobs.c.run_id == self.run
        if self.topic:
            yield outcomes.c.topic == self.topic
        if self.label:
            yield func.lower(outcomes.c.label) == func.lower(self.label)
        if self.since:
            yield articles.c.published >= self.since
        if self.positive:
            yield outcomes.c.is_positive


joined = outcomes.join(articles, articles.c.id == outcomes.c.article_id).join(
    jobs, jobs.c.id == outcomes.c.job_id
)
_RENAMED = {"id": articles.c.public_id, "run": jobs.c.run_id}


def select_results() -> Select[Any]:
    """The columns that `as_result` reads."""
    columns = {**articles.c, **outcomes.c, **_RENAMED}
    return select(*(columns[name].label(name) for name in Result.__struct_fields__)).select_from(joined)


def as_result(row: Row[Any]) -> Result:
    fields = dict(zip(Result.__struct_fields__, row, strict=False))
    fields["decided_at"] = datetime.fromtimestamp(fields["decided_at"], UTC).isoformat(timespec="seconds")
    fields["extra"] = msgspec.json.decode(fields["extra"] or "{}")
    return Result(**fields)


def read_results(database: Database, selection: Selection) -> Iterator[Result]:
    """In the order of their changes, a page at a time, holding no lock between pages."""
    query = select_results().where(*selection.conditions()).order_by(outcomes.c.change).limit(PAGE)
    after = selection.after
    while True:
        with database.read() as connection:
            page = connection.execute(query.where(outcomes.c.change > after)).all()
        yield from map(as_result, page)
        if len(page) < PAGE:
            return
        after = page[-1].change


def count_results(connection: Connection, selection: Selection) -> int:
    return connection.execute(
        select(func.count()).select_from(joined).where(*selection.conditions())
    ).scalar_one()
