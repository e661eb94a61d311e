"""The three Celery tasks. A message names a chunk and its run, never an article's text."""

from functools import partial
from typing import TYPE_CHECKING, Any, cast

from celery import Celery, Task, chain, shared_task

from serow.pipeline.topics import STAGES, Stage
from serow.store.chunks import Chunk, withdraw
from serow.workers.stage import work_on

if TYPE_CHECKING:
    from serow.workers.celery_app import SerowCelery


def _define(stage: Stage) -> None:
    @shared_task(name=f"serow.{stage}", bind=True)
    def task(
        self: "Task[Any, Any]", *, run: int, chunk: int, articles: int, alone: bool = False
    ) -> dict[str, int]:
        """`run` and `articles` are for the reader of Flower. `handled` leaves out those that went ahead."""
        runtime = cast("SerowCelery", self.app).runtime
        with runtime.turn(alone):
            handled, going_on = work_on(runtime, chunk, stage, partial(publish, self.app))
        if not going_on:
            self.request.chain = None
        return {"handled": handled, "going_on": going_on}


for _stage in STAGES:
    _define(_stage)


def publish(app: Celery, chunk: Chunk, is_urgent: bool) -> None:
    names = {"run": chunk.run_id, "chunk": chunk.id, "articles": chunk.size} | (
        {"alone": True} if chunk.alone else {}
    )
    # Redis serves 0 first, and knows only 0, 3, 6 and 9. Later stages go first, so that results flow.
    priorities = (3, 0, 0) if is_urgent else (9, 6, 6)
    links = (
        app.signature(f"serow.{stage}", kwargs=names, immutable=True, priority=priority)
        for stage, priority in zip(STAGES, priorities, strict=True)
        if STAGES.index(stage) >= STAGES.index(chunk.stage)
    )
    try:
        chain(*links, app=app).apply_async()
    except Exception:
        cast("SerowCelery", app).runtime.sql.write(withdraw, chunk.id)
        raise
