"""Reading results."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Column, ColumnElement, Connection, Row, Select, case, func, select

from serow.store.database import Database
from serow.store.reviews import its_review, reviews
from serow.store.schema import articles, counters, jobs, outcomes, work

PAGE = 500
# One page looks at no more changes than this, so that a narrow selection answers as quickly as a wide one.
REACH = 20_000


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
    """The review where there is one, and otherwise the model's label."""
    review: str | None
    review_note: str | None
    confidence: float | None
    summary: str | None
    explanation: str | None
    error: str | None
    model_label: str | None
    label_before_reflection: str | None
    duplicate_of: str | None
    """The id of the near-duplicate whose label this one took."""
    model: str
    run: int
    serow_id: int
    """The same for every version of an article. With `topic`, it is the key of a current result."""
    change: int
    decided_at: str
    reviewed_at: str | None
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


joined = (
    outcomes.join(articles, articles.c.id == outcomes.c.article_id)
    .join(jobs, jobs.c.id == outcomes.c.job_id)
    .outerjoin(reviews, its_review)
)
# The `results` view says the same in SQL.
COLUMNS: dict[str, ColumnElement[Any]] = {
    **articles.c,
    **outcomes.c,
    "id": articles.c.public_id,
    "status": case((reviews.c.label.is_(None), outcomes.c.status), else_="done"),
    "label": func.coalesce(reviews.c.label, outcomes.c.label),
    "is_positive": func.coalesce(reviews.c.is_positive, outcomes.c.is_positive),
    "review": reviews.c.label,
    "review_note": reviews.c.note,
    "model_label": outcomes.c.label,
    "run": jobs.c.run_id,
    "serow_id": outcomes.c.subject,
    "reviewed_at": reviews.c.reviewed_at,
}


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
        # Without the sum, SQLite reads and sorts the whole run for every page.
        yield outcomes.c.is_current if self.run is None else jobs.c.run_id + 0 == self.run
        if self.topic:
            yield outcomes.c.topic == self.topic
        if self.label:
            yield func.lower(COLUMNS["label"]) == func.lower(self.label)
        if self.since:
            yield articles.c.published >= self.since
        if self.positive:
            yield COLUMNS["is_positive"]


class Page(msgspec.Struct):
    results: list[Result]
    cursor: int
    """The `after` of the next page."""
    more: bool
    """Whether to ask again at once. It can be true of an empty page."""


def select_results() -> Select[Any]:
    """The columns that `as_result` reads."""
    return select(*(COLUMNS[name].label(name) for name in Result.__struct_fields__)).select_from(joined)


def as_result(row: Row[Any]) -> Result:
    fields = dict(zip(Result.__struct_fields__, row, strict=False))
    for name in ("decided_at", "reviewed_at"):
        fields[name] = fields[name] and as_time(fields[name])
    fields["extra"] = msgspec.json.decode(fields["extra"] or "{}")
    return Result(**fields)


@lru_cache(256)
def as_time(seconds: float) -> str:
    return datetime.fromtimestamp(int(seconds), UTC).isoformat()


def read_counter(connection: Connection, name: str) -> int:
    return int(connection.execute(select(counters.c.value).where(counters.c.name == name)).scalar_one())


def changed_rows(
    connection: Connection, query: Select[Any], after: int, limit: int
) -> tuple[list[Row[Any]], int, bool]:
    """The query's next rows in order of change, the cursor after them, and whether more may follow."""
    # Numbers are committed in order, so no change up to this one can appear later.
    head = read_counter(connection, "change")
    end = min(head, after + REACH)
    within = query.where(outcomes.c.change > after, outcomes.c.change <= end)
    rows = list(connection.execute(within.order_by(outcomes.c.change).limit(limit)))
    cursor = rows[-1].change if len(rows) == limit else max(end, after)
    return rows, cursor, cursor < head


def read_page(database: Database, selection: Selection, limit: int = PAGE) -> Page:
    query = select_results().where(*selection.conditions())
    with database.read() as connection:
        rows, cursor, more = changed_rows(connection, query, selection.after, limit)
    return Page([as_result(row) for row in rows], cursor, more)


def read_results(database: Database, selection: Selection) -> Iterator[Result]:
    """In the order of their changes, a page at a time, holding no lock between pages."""
    cursor = selection.after
    # Results that change meanwhile move past the span's end, so it is measured again.
    while cursor < (span := _span(database, outcomes.c.change, selection.run))[-1]:
        cursor = max(cursor, span.start - 1)
        while cursor < span[-1]:
            page = read_page(database, selection._replace(after=cursor))
            yield from page.results
            cursor = page.cursor
        if not page.more:
            return


def read_in_input_order(database: Database, selection: Selection) -> Iterator[Result]:
    """Run by run, as the articles were read. One that changes meanwhile is neither missed nor repeated."""
    with database.read() as connection:
        head = read_counter(connection, "change")
    seen: Counter[tuple[str, int]] = Counter()

    def is_new(result: Result) -> bool:
        """It remembers one bit for each result."""
        block, place = divmod(result.serow_id, 4096)
        before = seen[result.topic, block]
        seen[result.topic, block] = before | 1 << place
        return not before >> place & 1

    # A run can hold two versions of an article.
    yield from (one for one in _by_work(database, selection) if is_new(one) or selection.run is not None)
    yield from filter(is_new, read_results(database, selection._replace(after=head)))


def _by_work(database: Database, selection: Selection) -> Iterator[Result]:
    its_outcome = (outcomes.c.job_id == work.c.job_id, outcomes.c.article_id == work.c.article_id)
    # Not a join, which PostgreSQL plans badly until it has statistics on a new table.
    numbers = select(select(outcomes.c.change).where(*its_outcome).scalar_subquery()).order_by(work.c.id)
    query = select_results().where(*selection.conditions())
    for start in _span(database, work.c.id, selection.run, selection.topic)[::PAGE]:
        with database.read() as connection:
            page = connection.scalars(numbers.where(work.c.id.between(start, start + PAGE - 1))).all()
            rows = {row.change: row for row in connection.execute(query.where(outcomes.c.change.in_(page)))}
        yield from (as_result(rows[change]) for change in page if change in rows)


def _span(database: Database, key: Column[int], run: int | None, topic: str | None = None) -> range:
    """From the first key to the last: of the whole table, or of a run's or a topic's rows."""
    its = [key.table.c.job_id.in_(_jobs_of(run, topic))] if run is not None or topic else []
    # The sum keeps the planner from walking the table from its end in search of the run.
    ends = (select(end(key + 0 if its else key)).where(*its) for end in (func.min, func.max))
    with database.read() as connection:
        first, last = (connection.scalar(one) or 0 for one in ends)
    return range(first, last + 1)


def _jobs_of(run: int | None, topic: str | None = None) -> Select[Any]:
    its = select(jobs.c.id).correlate(None)
    its = its if run is None else its.where(jobs.c.run_id == run)
    return its.where(jobs.c.topic == topic) if topic else its


def current_of(topic: str, subjects: Collection[int]) -> list[ColumnElement[bool]]:
    return [outcomes.c.subject.in_(subjects), outcomes.c.topic == topic, outcomes.c.is_current]


def count_results(connection: Connection, selection: Selection) -> int:
    # Articles are most of the database, and only a date needs them.
    bare = outcomes.join(jobs, jobs.c.id == outcomes.c.job_id).outerjoin(reviews, its_review)
    query = (
        select(func.count()).select_from(joined if selection.since else bare).where(*selection.conditions())
    )
    if selection.run is not None:
        query = query.where(outcomes.c.job_id.in_(_jobs_of(selection.run)))
    return connection.execute(query).scalar_one()


def reviewed_results(connection: Connection, topic: str, limit: int) -> list[Result]:
    """The latest reviews first."""
    latest = select(reviews.c.subject).where(reviews.c.topic == topic).order_by(reviews.c.reviewed_at.desc())
    query = select_results().where(*current_of(topic, connection.scalars(latest.limit(limit)).all()))
    return [as_result(row) for row in connection.execute(query.order_by(reviews.c.reviewed_at.desc()))]


def current_articles(connection: Connection, topic: str, after: int, limit: int) -> list[Row[Any]]:
    """A page of the articles that have a result for the topic, in the order of their subjects."""
    query = select(outcomes.c.subject, articles.c.id, articles.c.content).select_from(joined)
    its = (outcomes.c.is_current, outcomes.c.topic == topic, outcomes.c.subject > after)
    return list(
        connection.execute(
            query.where(*its, articles.c.text.is_not(None)).order_by(outcomes.c.subject).limit(limit)
        )
    )
