"""What the producer asks of every worker: the fetch task, and the chore that publishes it."""

from typing import TYPE_CHECKING, Any, cast

from celery import Celery, Task, shared_task

from serow.store import chunks, lanes
from serow.workers.dispatcher import Chore
from serow.workers.holding import tend_held_work
from serow.workers.runtime import Runtime

if TYPE_CHECKING:
    from serow.workers.celery_app import SerowCelery

HOSTS_IN_A_CHUNK = 16
CHUNKS = 6
URGENT_CHUNKS = 8


@shared_task(name="serow.fetch", bind=True)
def fetch(self: "Task[Any, Any]", *, run: int, chunk: int) -> dict[str, int]:
    from serow.producer.web.fetching import fetch_chunk

    runtime = cast("SerowCelery", self.app).runtime
    with runtime.turn(alone=False), runtime.claim(chunk, lanes.STAGE) as desk:
        return {"pages": fetch_chunk(runtime, desk) if desk else 0}


def publish_fetches(app: Celery, runtime: Runtime) -> None:
    scope = runtime.own_runs()
    held = sum(desk.model == lanes.STAGE for desk in runtime.held())
    for run in runtime.sql.read(lanes.runs_with_lanes, runtime.host, scope):
        if held >= (URGENT_CHUNKS if run.priority > 0 else CHUNKS):
            return
        if chunk_id := runtime.sql.write(lanes.gather, run.id, HOSTS_IN_A_CHUNK, runtime.host):
            message = app.signature("serow.fetch", kwargs={"run": run.id, "chunk": chunk_id})
            try:
                message.apply_async(priority=0 if run.priority > 0 else 6)
            except Exception:
                runtime.sql.write(chunks.withdraw, chunk_id)
                raise
            held += 1


CHORES: tuple[Chore, ...] = (publish_fetches, tend_held_work)
