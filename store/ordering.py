"""The order in which a run's work is handed out: by rank, and among equals as it was read."""

from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, Text, cast, func, select, update

from serow.pipeline.options import Order
from serow.store.schema import articles, runs, work

is_in_order = runs.c.ordering.is_(None) | runs.c.input_complete
"""A run with an order of its own waits for its whole input, any of which may come first."""

_PRIME = 2**31 - 1


def set_order(connection: Connection, run_id: int, order: Order) -> None:
    ordering = None if order == "input" else order
    change = update(runs).where(runs.c.id == run_id, runs.c.ordering.is_distinct_from(ordering))
    if connection.execute(change.values(ordering=ordering)).rowcount:
        its_open = (work.c.run_id == run_id, work.c.state != "done")
        connection.execute(update(work).where(*its_open).values(rank=_rank(ordering)))


def rank_new_work(connection: Connection, run_id: int, ids: list[int]) -> None:
    if ids and (ordering := connection.scalar(select(runs.c.ordering).where(runs.c.id == run_id))):
        new = (work.c.id.between(min(ids), max(ids)), work.c.run_id == run_id)
        connection.execute(update(work).where(*new).values(rank=_rank(ordering)))


def _rank(ordering: str | None) -> ColumnElement[Any] | int:
    if ordering == "random":
        # A fixed shuffle, in which an article's topics stay neighbours.
        mixed = work.c.article_id * 1_103_515_245 % _PRIME
        return mixed * mixed % _PRIME
    if ordering == "newest":
        # 2027-01-02T09:30 becomes -202701020930. Undated articles come last.
        digits = func.substr(func.coalesce(articles.c.published, ""), 1, 16, type_=Text)
        for mark in "-T:":
            digits = func.replace(digits, mark, "", type_=Text)
        minute = cast(func.substr(digits + "0" * 12, 1, 12), BigInteger)
        return select(-minute).where(articles.c.id == work.c.article_id).scalar_subquery()
    return 0
