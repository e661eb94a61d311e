"""A run's topics."""

from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select, update

from serow.pipeline.options import RunOptions
from serow.pipeline.stages import Plan
from serow.pipeline.topics import Topic
from serow.store.runs import as_json
from serow.store.schema import jobs, runs, topics


class Job(NamedTuple):
    id: int
    run_id: int
    topic: Topic
    """As the user wrote it."""
    options: RunOptions
    plan: Plan | None
    """Made once, before the first article."""


def load_jobs(connection: Connection, run_id: int) -> list[Job]:
    rows = connection.execute(
        select(jobs.c.id, topics.c.definition, runs.c.options, jobs.c.plan)
        .join(topics, topics.c.version == jobs.c.version)
        .join(runs, runs.c.id == jobs.c.run_id)
        .where(jobs.c.run_id == run_id)
        .order_by(jobs.c.id)
    )
    decode = msgspec.json.decode
    return [
        Job(
            job_id,
            run_id,
            decode(topic, type=Topic),
            decode(options, type=RunOptions),
            decode(plan, type=Plan) if plan else None,
        )
        for job_id, topic, options, plan in rows
    ]


def save_plan(connection: Connection, job_id: int, plan: Plan) -> None:
    connection.execute(
        update(jobs).where(jobs.c.id == job_id, jobs.c.plan.is_(None)).values(plan=as_json(plan))
    )
