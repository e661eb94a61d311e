"""Which work may begin under a limit: only what there is money to finish."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple

from sqlalchemy import Connection, LargeBinary, Row, cast, exists, func, select

from serow.pipeline.limits import SharedBudget
from serow.pipeline.topics import STAGES
from serow.store.money import Account, accounts, reached
from serow.store.runs import open_work, pause
from serow.store.schema import answers, articles, chunks, jobs, runs, spending, work
from serow.store.slips import count_batched

# Each round of batches may take a day, and uses only a part of what is left. So a batch run reserves a
# multiple of what its articles have cost, and does not go after the last tenth of a limit that it will reach.
MARGIN, LAST_SHARE = 2, 0.1
NEARLY_AS_CHEAP = 1.1


class Admission(NamedTuple):
    budget: SharedBudget
    worst_case: Callable[[int, int, int], float]
    """From a job's id and the bytes of a title and a text, to the most that all stages should cost."""
    is_batch: bool

    def admit(
        self, connection: Connection, run_id: int, due: Sequence[Row[Any]]
    ) -> tuple[list[Row[Any]], float]:
        """The first of `due` that the free money covers, and the amount to reserve for them."""
        limits = accounts(connection, run_id, self.budget)
        waiting = count_batched(connection, run_id)
        in_chunks = exists().where(chunks.c.run_id == run_id, chunks.c.stage.in_(STAGES))
        is_idle = not waiting and not connection.scalar(select(in_chunks))
        usual = _usual_cost(connection, run_id) if self.is_batch else None
        ending = usual and _nearly_spent(connection, run_id, limits, usual)
        if ending and not (due := _begun(connection, due)):
            if is_idle:
                pause(connection, run_id, reached(ending, run_id, "too little is left for more batches"))
            return [], 0

        costs, spare = self._costs(connection, due), 0.0
        if usual and (worst := fmean(costs)) > MARGIN * usual:
            costs, spare = [cost * MARGIN * usual / worst for cost in costs], worst
        # Work that waits for a batch is in no chunk. It is taken to need as much as this does.
        batched = waiting * fmean(costs)
        free = min((one.left - max(one.held, batched) - one.reserved for one in limits), default=float("inf"))
        if sums := [total for total in accumulate(costs) if total <= free - spare]:
            return list(due[: len(sums)]), sums[-1]
        if not is_idle:
            return [], 0
        # The last of the money goes to one article at a time, until a call is refused and the run pauses.
        # A long article is passed over, as its first call would end the run while shorter ones still fit.
        at = next(at for at, cost in enumerate(costs) if cost <= max(free, NEARLY_AS_CHEAP * min(costs)))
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


def _usual_cost(connection: Connection, run_id: int) -> float | None:
    """What the run has spent for each article that it has finished."""
    its_jobs = select(jobs.c.id).where(jobs.c.run_id == run_id)
    spent = select(func.sum(spending.c.cost_usd)).where(spending.c.job_id.in_(its_jobs)).scalar_subquery()
    usd, done = connection.execute(select(spent, runs.c.done).where(runs.c.id == run_id)).one()
    return float(usd / done) if usd and done else None


def _nearly_spent(
    connection: Connection, run_id: int, limits: Sequence[Account], usual: float
) -> Account | None:
    needed = usual * (connection.scalar(select(open_work).where(runs.c.id == run_id)) or 0)
    return next((one for one in limits if one.left < min(LAST_SHARE * one.limit, needed / MARGIN)), None)


def _begun(connection: Connection, due: Sequence[Row[Any]]) -> list[Row[Any]]:
    known = select(answers.c.content).where(answers.c.content.in_({row.content for row in due}))
    contents = set(connection.scalars(known))
    return [row for row in due if row.content in contents]
