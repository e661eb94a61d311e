"""Sums over all runs, for monitoring. They read counters and small indexes, never the whole ledger."""

from typing import NamedTuple, get_args

from sqlalchemy import Connection, func, select, text

from serow.pipeline.topics import STAGES
from serow.store.runs import State, open_work, shown_state
from serow.store.schema import runs, spending, work

_TOKENS = ("prompt", "reply", "cached", "cache_write", "reasoning")


class Totals(NamedTuple):
    backlog: dict[str, float]
    runs: dict[str, float]
    failures: dict[str, float]
    answers: dict[str, float]
    calls: dict[str, float]
    cost_usd: dict[str, float]
    tokens: dict[str, float]


def totals(connection: Connection) -> Totals:
    backlog, counts = (dict.fromkeys(get_args(State), 0.0) for _ in range(2))
    for state, waiting in connection.execute(select(shown_state, open_work).select_from(runs)):
        backlog[state] += waiting
        counts[state] += 1
    failed = select(work.c.cause, func.count()).where(text("work.state = 'failed'")).group_by(work.c.cause)
    books = connection.execute(select(spending)).all()
    answers, calls, cost = (
        {str(stage): sum(getattr(row, name) for row in books if row.stage == stage) for stage in STAGES}
        for name in ("answers", "calls", "cost_usd")
    )
    tokens = {kind: sum(getattr(row, f"{kind}_tokens") for row in books) for kind in _TOKENS}
    failures = {cause: float(number) for cause, number in connection.execute(failed)}
    return Totals(backlog, counts, failures, answers, calls, cost, tokens)
