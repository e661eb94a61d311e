"""A task's side of the ledger. Work and results change only under the lease on their chunk."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, literal, select, update

from serow.pipeline.errors import Blocked, Hopeless, Postponed, Trouble
from serow.pipeline.slips import Batched
from serow.pipeline.stages import Verdict
from serow.pipeline.topics import Stage
from serow.store import runs as run_state
from serow.store.jobs import Job
from serow.store.outcomes import Ending, record_outcomes
from serow.store.schema import articles, chunks, runs, work
from serow.store.sql import now

LEASE_SECONDS = 20
MOST_ATTEMPTS = 6
# Any article may be on a worker that dies. To find one that is the cause, suspects get a chunk each,
# and then a worker each. One that dies there twice has failed.
DEATHS_BEFORE_SPLITTING = 2
DEATHS_BEFORE_ISOLATION = 3
MOST_DEATHS = DEATHS_BEFORE_ISOLATION + 2


class Lease(NamedTuple):
    chunk_id: int
    token: str
    run_id: int
    priority: int
    is_running: bool
    is_limited: bool = False
    """Whether the run has a cap or a budget."""


class Item(NamedTuple):
    """One article put to one topic."""

    id: int
    job_id: int
    article_id: int
    subject: int
    attempts: int
    deaths: int
    content: bytes
    title: str
    text: str | None
    """Empty where it was not asked for, and None where it has been pruned."""


def claim(connection: Connection, chunk_id: int, stage: str) -> Lease | None:
    """A message grants nothing: only the first task to ask for a chunk's next stage gets it."""
    token = secrets.token_hex(8)
    run_id = connection.scalar(
        update(chunks)
        .where(chunks.c.id == chunk_id, chunks.c.stage == stage, chunks.c.token.is_(None))
        .values(token=token, expires_at=now(connection) + LEASE_SECONDS)
        .returning(chunks.c.run_id)
    )
    if run_id is None:
        return None
    priority, state, is_limited = connection.execute(
        select(runs.c.priority, runs.c.state, run_state.is_limited).where(runs.c.id == run_id)
    ).one()
    return Lease(chunk_id, token, run_id, priority, state == "running", is_limited)


def load_items(connection: Connection, chunk_id: int, with_text: bool) -> list[Item]:
    text = articles.c.text if with_text else literal("")
    subject = func.coalesce(articles.c.first_id, articles.c.id)
    rows = connection.execute(
        select(
            work.c.id,
            work.c.job_id,
            work.c.article_id,
            subject,
            work.c.attempts,
            work.c.deaths,
            work.c.content,
            articles.c.title,
            text,
        )
        .join(articles, articles.c.id == work.c.article_id)
        .where(work.c.chunk_id == chunk_id)
    )
    return sorted(map(Item._make, rows.all()))


def renew(connection: Connection, tokens: Collection[str]) -> dict[str, bool]:
    """For each lease that still holds, whether its run is still running."""
    renewal = (
        update(chunks).where(chunks.c.token.in_(tokens)).values(expires_at=now(connection) + LEASE_SECONDS)
    )
    held = connection.execute(renewal.returning(chunks.c.token, chunks.c.run_id)).all()
    running = select(runs.c.id).where(runs.c.id.in_({row.run_id for row in held}), runs.c.state == "running")
    running_ids = set(connection.scalars(running))
    return {token: run_id in running_ids for token, run_id in held}


def release(
    connection: Connection,
    lease: Lease,
    jobs: Mapping[int, Job],
    leaving: Sequence[tuple[Item, Verdict | Trouble]],
    next_stage: Stage | None,
) -> bool:
    """Settle the items that leave the chunk, and pass the rest on. False if the lease was lost."""
    held = (chunks.c.id == lease.chunk_id, chunks.c.token == lease.token)
    passed_on = {"stage": next_stage, "token": None, "expires_at": now(connection) + LEASE_SECONDS}
    ending = update(chunks).where(*held).values(passed_on) if next_stage else delete(chunks).where(*held)
    if not connection.execute(ending).rowcount:
        return False
    settle(connection, lease.run_id, jobs, leaving)
    if not next_stage:
        hand_back(connection, lease.chunk_id)
    return True


def hand_back(connection: Connection, chunk_id: int, died: bool = False) -> None:
    waiting = {"state": "waiting", "chunk_id": None, "deaths": work.c.deaths + int(died)}
    connection.execute(update(work).where(work.c.chunk_id == chunk_id).values(waiting))


class _Move(NamedTuple):
    state: str
    cause: str | None = None
    attempt: int = 0
    wait: float = 0


def settle(
    connection: Connection,
    run_id: int,
    jobs: Mapping[int, Job],
    leaving: Iterable[tuple[Item, Verdict | Trouble]],
) -> None:
    moves: dict[_Move, list[int]] = defaultdict(list)
    ended: dict[int, list[Ending]] = defaultdict(list)
    blocked = None
    for item, outcome in leaving:
        move = _move(item, outcome)
        moves[move].append(item.id)
        if move.state in ("done", "failed"):
            ended[item.job_id].append(Ending(item.article_id, item.subject, outcome))
        elif isinstance(outcome, Blocked):
            blocked = outcome

    counts = Counter[str]()
    for (state, cause, attempt, wait), ids in moves.items():
        changes = {"state": state, "cause": cause, "attempts": work.c.attempts + attempt, "chunk_id": None}
        connection.execute(
            update(work).where(work.c.id.in_(ids)).values(**changes, due_at=now(connection) + wait)
        )
        counts[state] += len(ids)
    for job_id, of_job in ended.items():
        record_outcomes(connection, jobs[job_id], of_job)
    run_state.count(connection, run_id, done=counts["done"], failed=counts["failed"])
    if blocked:
        run_state.pause(connection, run_id, str(blocked))


def _move(item: Item, outcome: Verdict | Trouble) -> _Move:
    if isinstance(outcome, Verdict):
        return _Move("done")
    if isinstance(outcome, Batched):
        return _Move("batched")
    if isinstance(outcome, Postponed):
        return _Move("waiting", outcome.cause, wait=round(outcome.seconds, 1))
    if isinstance(outcome, Blocked):
        return _Move("waiting", outcome.cause)
    if isinstance(outcome, Hopeless) or item.attempts + 1 >= MOST_ATTEMPTS:
        return _Move("failed", outcome.cause, attempt=1)
    return _Move("waiting", outcome.cause, attempt=1, wait=0.25 * 2**item.attempts)
