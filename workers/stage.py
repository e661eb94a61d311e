"""One stage over one chunk: claim it, ask what is still open, and release it."""

import logging
from collections.abc import Mapping

from serow.pipeline.articles import content_digest
from serow.pipeline.errors import Blocked, Postponed, SerowError, Trouble
from serow.pipeline.stages import Plan
from serow.pipeline.topics import STAGES, Stage
from serow.store import leases
from serow.store.answers import load_answers
from serow.store.jobs import Job, save_plan
from serow.store.leases import Parting
from serow.workers.advancing import Advance, Publish
from serow.workers.desk import ChunkDesk
from serow.workers.patience import OUTAGES
from serow.workers.runtime import Runtime

log = logging.getLogger(__name__)


def work_on(runtime: Runtime, chunk_id: int, stage: Stage, publish: Publish) -> tuple[int, int]:
    """Returns how many items the chunk ended with, and how many of them go on to the next stage."""
    with runtime.claim(chunk_id, stage) as desk:
        if desk is None:
            return 0, 0
        jobs, parting = runtime.jobs(desk.lease.run_id), Parting()
        try:
            if desk.is_open:
                jobs = _prepared(runtime, desk, jobs)
                parting = Advance(runtime, desk, jobs, stage).run(publish)
        except OUTAGES:
            raise
        except Exception as error:
            trouble = as_trouble(error)
            items = runtime.sql.read(leases.load_items, chunk_id, with_text=False)
            parting = Parting([(item, trouble) for item in items])
        is_held = runtime.sql.write(leases.release, desk.lease, jobs, parting.leaving, parting.next_stage)
        return len(parting.leaving) + len(parting.going), len(parting.going) if is_held else 0


def as_trouble(error: Exception) -> Trouble:
    """What stops a whole chunk is no one article's fault, so it fails none."""
    if isinstance(error, Postponed | Blocked):
        return error
    if isinstance(error, SerowError):
        return Blocked("setup", str(error))
    log.error("A task broke down", exc_info=error)
    return Blocked(
        "bug", f"Serow met an unexpected {type(error).__name__}. The worker's log has the details."
    )


def _prepared(runtime: Runtime, desk: ChunkDesk, jobs: Mapping[int, Job]) -> Mapping[int, Job]:
    desk.payers = {job.topic.name: job.id for job in jobs.values()}
    unprepared = [job for job in jobs.values() if not job.plan]
    for job in unprepared:
        examples = job.topic.examples + job.topic.user_examples
        desk.answers |= runtime.sql.read(
            load_answers, {content_digest(one.title, one.text) for one in examples}
        )
        engine = runtime.engine(job.options)
        topic = runtime.loop.run(desk.attend(engine.prepare(job.topic, desk)))
        stages = STAGES[:1] if job.options.summaries_only else STAGES
        runtime.sql.write(
            save_plan, job.id, Plan(topic, {one: engine.signature(one, topic) for one in stages})
        )
    return runtime.jobs(desk.lease.run_id) if unprepared else jobs
