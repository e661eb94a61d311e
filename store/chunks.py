"""The dispatcher's side of the ledger: gathering due work into chunks, and taking back expired ones."""

from collections.abc import Collection
from itertools import takewhile
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, insert, select, text, update

from serow.pipeline.topics import STAGES
from serow.store.admission import Admission
from serow.store.leases import DEATHS_BEFORE_ISOLATION, DEATHS_BEFORE_SPLITTING, LEASE_SECONDS, hand_back
from serow.store.ordering import is_in_order
from serow.store.outcomes import take_numbers
from serow.store.runs import has_open_work, is_limited
from serow.store.schema import chunks, jobs, runs, work
from serow.store.sql import now

TWIN_WAIT_SECONDS = 0.5

# Spelled as in the partial index: a bound parameter would hide the match from the planner.
_is_waiting = text("work.state = 'waiting'")
# The producer leases its own tasks, such as fetching, in the same table.
_of_articles = chunks.c.stage.in_(STAGES)


class Chunk(NamedTuple):
    id: int
    run_id: int
    size: int
    alone: bool
    """Its worker must do nothing else meanwhile, so that a death there can be blamed on it."""


def runs_with_work(connection: Connection, host: str, scope: Collection[int] | None) -> list[Row[Any]]:
    """Running runs, the most urgent first and equals in turn, each with its chunks that no task has begun."""
    queued = select(func.count()).where(
        chunks.c.run_id == runs.c.id, chunks.c.host == host, _of_articles, chunks.c.token.is_(None)
    )
    due = exists().where(*_due(connection, runs.c.id))
    query = (
        select(runs.c.id, runs.c.options, runs.c.priority, queued.scalar_subquery().label("queued"))
        .add_columns(is_limited.label("is_limited"))
        .where(runs.c.state == "running", has_open_work, is_in_order, due)
        .order_by(runs.c.priority.desc(), runs.c.dispatched_at)
    )
    return list(connection.execute(query if scope is None else query.where(runs.c.id.in_(scope))))


def gather(
    connection: Connection, run_id: int, size: int, host: str, admission: Admission | None = None
) -> Chunk | None:
    """Put some of a run's due work into a new chunk."""
    take_numbers(connection, "dispatch")
    # One chunk at a time prepares topics, so that no example is summarized twice.
    preparing = exists().where(chunks.c.run_id == jobs.c.run_id, _of_articles, jobs.c.plan.is_(None))
    unprepared = exists().where(jobs.c.run_id == run_id, jobs.c.plan.is_(None))
    if connection.scalar(select(unprepared)) and connection.scalar(select(preparing)):
        return None
    if not (free := _free_work(connection, run_id, size)):
        return None
    members = list(takewhile(lambda row: row.deaths < DEATHS_BEFORE_SPLITTING, free)) or free[:1]
    members, reserved = admission.admit(connection, run_id, members) if admission else (members, 0)
    if not members:
        return None

    lease = {
        "run_id": run_id,
        "host": host,
        "stage": "summarize",
        "reserved": reserved,
        "expires_at": now(connection) + LEASE_SECONDS,
    }
    chunk_id = connection.execute(insert(chunks).values(lease).returning(chunks.c.id)).scalar_one()
    taken = work.c.id.in_([row.id for row in members])
    connection.execute(update(work).where(taken).values(state="taken", chunk_id=chunk_id))
    connection.execute(update(runs).where(runs.c.id == run_id).values(dispatched_at=now(connection)))
    return Chunk(chunk_id, run_id, len(members), alone=members[0].deaths >= DEATHS_BEFORE_ISOLATION)


def _free_work(connection: Connection, run_id: int, size: int) -> list[Row[Any]]:
    """Due work whose text is in no chunk. Twins of one that is are put off, to wait for its answers."""
    due = select(work.c.id, work.c.content, work.c.deaths).where(*_due(connection, run_id))
    candidates = connection.execute(due.order_by(work.c.rank, work.c.id).limit(size)).all()
    in_flight = select(work.c.content).where(work.c.chunk_id.is_not(None))
    busy = set(connection.scalars(in_flight.where(work.c.content.in_({row.content for row in candidates}))))
    if twins := [row.id for row in candidates if row.content in busy]:
        later = now(connection) + TWIN_WAIT_SECONDS
        connection.execute(update(work).where(work.c.id.in_(twins)).values(due_at=later))
    return [row for row in candidates if row.content not in busy]


def has_expired(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(chunks.c.expires_at < now(connection)))))


def rescue_expired(connection: Connection) -> None:
    """Take back the chunks whose worker died or whose message was lost."""
    _dissolve(connection, chunks.c.expires_at < now(connection))


def withdraw(connection: Connection, chunk_id: int) -> None:
    """Take back a chunk that could not be published."""
    _dissolve(connection, (chunks.c.id == chunk_id) & chunks.c.token.is_(None))


def void_host(connection: Connection, host: str) -> None:
    """Take back the chunks of a hosted worker that is gone."""
    _dissolve(connection, chunks.c.host == host)


def hosts(connection: Connection) -> list[str]:
    return list(connection.scalars(select(chunks.c.host).distinct()))


def _dissolve(connection: Connection, which: ColumnElement[bool]) -> None:
    free = select(chunks.c.id).where(which).with_for_update(skip_locked=True)
    gone = connection.execute(
        delete(chunks).where(chunks.c.id.in_(free)).returning(chunks.c.id, chunks.c.token)
    )
    for chunk_id, token in gone.all():
        hand_back(connection, chunk_id, died=token is not None)


def _due(connection: Connection, run_id: int | ColumnElement[int]) -> tuple[Any, ...]:
    return work.c.run_id == run_id, _is_waiting, work.c.due_at <= now(connection)
