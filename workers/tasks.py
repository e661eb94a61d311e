"""The three Celery tasks. A message names a chunk and its run, never an article's text."""

from typing import TYPE_CHECKING, Any, cast

from celery import Celery, Task, chain, shared_task

from serow.pipeline.topics import STAGES, Stage
from serow.workers.stage import work_on

if TYPE_CHECKING:
    from serow.workers.celery_app import SerowCelery


def _define(stage: Stage) -> None:
    @shared_task(name=f"serow.{stage}", bind=True)
    def task(self: "Task[Any, Any]", *, run: int, chunk: int) -> dict[str, int]:
        articles, going_on = work_on(cast("SerowCelery", self.app).runtime, chunk, stage)
        if not going_on:
            self.request.chain = None
        return {"articles": articles, "going_on": going_on}


for _stage in STAGES:
    _define(_stage)


def publish(app: Celery, run_id: int, chunk_id: int, is_urgent: bool) -> None:
    # Redis serves 0 first, and knows only 0, 3, 6 and 9. Later stages go first, so that results flow.
    priorities = (3, 0, 0) if is_urgent else (9, 6, 6)
    links = (
        app.signature(
            f"serow.{stage}", kwargs={"run": run_id, "chunk": chunk_id}, immutable=True, priority=priority
        )
        for stage, priority in zip(STAGES, priorities, strict=True)
    )
    chain(*links, app=app).apply_async()
