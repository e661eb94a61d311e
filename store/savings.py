"""The tables of screening and near-duplicates, and what the rest of the store needs to know of them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    LargeBinary,
    Select,
    Table,
    Text,
    delete,
    exists,
    select,
    tuple_,
    update,
)

from serow.pipeline.options import RunOptions
from serow.pipeline.screening.progress import Phase, Recall, Screening
from serow.store.schema import counter, jobs, metadata, only, outcomes, runs, work


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


# Queries spell it as the partial index does, so that the planner sees the match.
HELD = "state IN ('unmatched', 'copy', 'unscreened')"
Index("work_held", work.c.job_id, work.c.state, work.c.article_id, **only(HELD))

screens = Table(
    "screens",
    metadata,
    _key("job_id"),
    Column("state", Text, nullable=False),
    counter("screened"),
)

# What the frozen filter made of each article that it never learned from, and the article's random lot.
screen_scores = Table(
    "screen_scores",
    metadata,
    _key("job_id"),
    _key("article_id"),
    Column("score", Double, nullable=False),
    Column("lot", Double, nullable=False),
    sqlite_with_rowid=False,
)

# An original has its sketch here, and a copy its original.
likenesses = Table(
    "likenesses",
    metadata,
    _key("run_id"),
    _key("article_id"),
    Column("original_id", BigInteger),
    Column("sketch", LargeBinary),
    Index("likenesses_copies", "run_id", "original_id", **only("original_id IS NOT NULL")),
)

likeness_bands = Table(
    "likeness_bands",
    metadata,
    _key("run_id"),
    _key("band"),
    Column("article_id", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# The `change` up to which outcomes have been passed on to their copies.
inheritances = Table("inheritances", metadata, _key("run_id"), counter("through"))


class ScreeningStatus(msgspec.Struct, kw_only=True):
    topic: str
    phase: Phase
    screened: int
    audited: int
    audit_found: int
    recall: Recall | None
    reason: str | None


def first_state(connection: Connection, run_id: int) -> str:
    """The state in which the run's new work begins."""
    stored = connection.execute(select(runs.c.options).where(runs.c.id == run_id)).scalar_one()
    options = msgspec.json.decode(stored, type=RunOptions)
    return "unmatched" if options.near_duplicates else "unscreened" if options.screen else "waiting"


def inherit_again(connection: Connection, run_id: int) -> None:
    """Hold back the copies among a repeated run's work, so that they are not asked about after all."""
    its_cursor = inheritances.c.run_id == run_id
    if connection.scalar(select(exists().where(its_cursor))):
        copies = select(outcomes.c.job_id, outcomes.c.article_id).where(
            outcomes.c.job_id.in_(select(jobs.c.id).where(jobs.c.run_id == run_id)),
            outcomes.c.duplicate_of.is_not(None),
        )
        again = (work.c.state == "waiting", tuple_(work.c.job_id, work.c.article_id).in_(copies))
        if connection.execute(update(work).where(*again).values(state="copy")).rowcount:
            connection.execute(update(inheritances).where(its_cursor).values(through=0))


def screenings(connection: Connection, run_ids: Collection[int] | None) -> dict[int, list[ScreeningStatus]]:
    query = select(jobs.c.run_id, jobs.c.topic, screens).join(jobs, jobs.c.id == screens.c.job_id)
    found = defaultdict(list)
    for row in connection.execute(query if run_ids is None else query.where(jobs.c.run_id.in_(run_ids))):
        state = msgspec.structs.asdict(msgspec.json.decode(row.state, type=Screening))
        shown = {name: state[name] for name in ScreeningStatus.__struct_fields__ if name in state}
        found[row.run_id].append(ScreeningStatus(topic=row.topic, screened=row.screened, **shown))
    return found


def forget_savings(connection: Connection, finished_runs: Select[Any]) -> None:
    """Drop what only an unfinished run needs."""
    finished_jobs = select(jobs.c.id).where(jobs.c.run_id.in_(finished_runs))
    connection.execute(delete(screen_scores).where(screen_scores.c.job_id.in_(finished_jobs)))
    connection.execute(delete(likeness_bands).where(likeness_bands.c.run_id.in_(finished_runs)))
