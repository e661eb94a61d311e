"""The dispatcher's side of the ledger: gathering due work into chunks, and taking back expired ones."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, insert, select, text, update

from serow.store.leases import LEASE_SECONDS, hand_back
from serow.store.outcomes import take_numbers
from serow.store.runs import has_open_work
from serow.store.schema import chunks, jobs, runs, work
from serow.store.sql import now

TWIN_WAIT_SECONDS = 0.5

# Spelled as in the partial index: a bound parameter would hide the match from the planner.
_is_waiting = text("work.state = 'waiting'")


def runs_with_work(connection: Connection, host: str, scope: Collection[int] | None) -> list[Row[Any]]:
    """Running runs, the most urgent first and equals in turn, each with its chunks that no task has begun."""
    queued = select(func.count()).where(
        chunks.c.run_id == runs.c.id, chunks.c.host == host, chunks.c.token.is_(None)
    )
    query = (
        select(runs.c.id, runs.c.options, runs.c.priority)
        .add_columns(queued.scalar_subquery().label("queued"))
        .where(runs.c.state == "running", has_open_work)
        .order_by(runs.c.priority.desc(), runs.c.dispatched_at)
    )
    return list(connection.execute(query if scope is None else query.where(runs.c.id.in_(scope))))


def has_due_work(connection: Connection, run_id: int) -> bool:
    return bool(connection.scalar(select(exists().where(*_due(connection, run_id)))))


def gather(connection: Connection, run_id: int, size: int, host: str) -> tuple[int, int] | None:
    """Put some of a run's due work into a new chunk, and return the chunk's id and size."""
    take_numbers(connection, "dispatch")
    # One chunk at a time prepares topics, so that no example is summarized twice.
    preparing = exists().where(chunks.c.run_id == jobs.c.run_id, jobs.c.plan.is_(None))
    unprepared = exists().where(jobs.c.run_id == run_id, jobs.c.plan.is_(None))
    if connection.scalar(select(unprepared)) and connection.scalar(select(preparing)):
        return None
    due = select(work.c.id, work.c.content).where(*_due(connection, run_id)).order_by(work.c.id).limit(size)
    candidates = connection.execute(due).all()
    # A text is in one chunk at a time, so that twins wait for one answer.
    in_flight = select(work.c.content).where(work.c.chunk_id.is_not(None))
    busy = set(connection.scalars(in_flight.where(work.c.content.in_({row.content for row in candidates}))))
    if twins := [work_id for work_id, content in candidates if content in busy]:
        later = now(connection) + TWIN_WAIT_SECONDS
        connection.execute(update(work).where(work.c.id.in_(twins)).values(due_at=later))
    if not (free := [work_id for work_id, content in candidates if content not in busy]):
        return None

    lease = {
        "run_id": run_id,
        "host": host,
        "stage": "summarize",
        "expires_at": now(connection) + LEASE_SECONDS,
    }
    chunk_id = connection.execute(insert(chunks).values(lease).returning(chunks.c.id)).scalar_one()
    connection.execute(update(work).where(work.c.id.in_(free)).values(state="taken", chunk_id=chunk_id))
    connection.execute(update(runs).where(runs.c.id == run_id).values(dispatched_at=now(connection)))
    return chunk_id, len(free)


def has_expired(connection: Connection) -> bool:
    return bool(connection.scalar(select(exists().where(chunks.c.expires_at < now(connection)))))


def rescue_expired(connection: Connection) -> None:
    """Take back the chunks whose worker died or whose message was lost."""
    dissolve(connection, chunks.c.expires_at < now(connection))


def dissolve(connection: Connection, which: ColumnElement[bool]) -> None:
    free = select(chunks.c.id).where(which).with_for_update(skip_locked=True)
    for chunk_id in connection.scalars(
        delete(chunks).where(chunks.c.id.in_(free)).returning(chunks.c.id)
    ).all():
        hand_back(connection, chunk_id)


def _due(connection: Connection, run_id: int) -> tuple[Any, ...]:
    return work.c.run_id == run_id, _is_waiting, work.c.due_at <= now(connection)
