"""Which work may begin under a limit: only what there is money to finish."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple

from sqlalchemy import Connection, LargeBinary, Row, cast, exists, func, select

from serow.pipeline.limits import SharedBudget
from serow.pipeline.topics import STAGES
from serow.store.money import accounts
from serow.store.schema import articles, chunks, work
from serow.store.slips import count_batched


class Admission(NamedTuple):
    budget: SharedBudget
    worst_case: Callable[[int, int, int], float]
    """From a job's id and the bytes of a title and a text, to the most that all stages should cost."""

    def admit(
        self, connection: Connection, run_id: int, due: Sequence[Row[Any]]
    ) -> tuple[list[Row[Any]], float]:
        """The first of `due` that the free money covers, and the amount to reserve for them."""
        limits = accounts(connection, run_id, self.budget)
        costs = self._costs(connection, due)
        # Work that waits for a batch is in no chunk. It is taken to need as much as this does.
        batched = count_batched(connection, run_id) * fmean(costs)
        free = min((one.left - max(one.held, batched) - one.reserved for one in limits), default=float("inf"))
        if sums := [total for total in accumulate(costs) if total <= free]:
            return list(due[: len(sums)]), sums[-1]
        under_way = exists().where(chunks.c.run_id == run_id, chunks.c.stage.in_(STAGES))
        if batched or connection.scalar(select(under_way)):
            return [], 0
        # The last of the money goes to one article at a time, until a call is refused and the run pauses.
        at = next((at for at, cost in enumerate(costs) if cost <= free), 0)
        return [due[at]], costs[at]

    def _costs(self, connection: Connection, due: Sequence[Row[Any]]) -> list[float]:
        def size(column: Any) -> Any:
            is_sqlite = connection.dialect.name == "sqlite"
            return func.length(cast(column, LargeBinary)) if is_sqlite else func.octet_length(column)

        rows = connection.execute(
            select(work.c.id, work.c.job_id, size(articles.c.title), func.coalesce(size(articles.c.text), 0))
            .join(articles, articles.c.id == work.c.article_id)
            .where(work.c.id.in_([row.id for row in due]))
        )
        costs = {work_id: self.worst_case(*about) for work_id, *about in rows}
        return [costs[row.id] for row in due]
