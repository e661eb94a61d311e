"""Publishes due work whenever this process's engine is about to run short. Every worker runs one."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

import msgspec
from celery import Celery

from serow.pipeline.errors import SerowError
from serow.pipeline.options import RunOptions
from serow.store import chunks, runs
from serow.workers.runtime import Runtime
from serow.workers.tasks import publish

log = logging.getLogger(__name__)

Chore = Callable[[Celery, Runtime], None]
"""Other work to publish, such as pages to fetch. It is called a few times a second."""

THREADS = 64
URGENT_THREADS = 16
WINDOW = 4
"""The most chunks of one run that may wait in the broker when another is published."""
LARGEST_CHUNK = 250
IDLE_SECONDS = 0.2
RENEWAL_SECONDS = 1.0


class Dispatcher:
    def __init__(self, app: Celery, runtime: Runtime, chores: Sequence[Chore]) -> None:
        self._app, self._runtime, self._chores = app, runtime, chores
        self._stopped = threading.Event()
        self._chores_due = 0.0
        self._threads = [
            threading.Thread(target=self._repeat, args=(step,), name=f"serow-{step.__name__}", daemon=True)
            for step in (self._dispatch, self._renew)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._runtime.wake.set()
        for thread in self._threads:
            thread.join(timeout=1)

    def _repeat(self, step: Callable[[], None]) -> None:
        while not self._stopped.is_set():
            try:
                step()
            except Exception as error:
                if not self._stopped.wait(1):
                    log.warning("Cannot hand out work just now: %s", error)

    def _renew(self) -> None:
        """On a thread of its own, so that a hanging broker cannot cost this worker its leases."""
        if not self._stopped.wait(RENEWAL_SECONDS):
            self._runtime.renew_leases()

    def _dispatch(self) -> None:
        runtime = self._runtime
        runtime.wake.wait(IDLE_SECONDS)
        runtime.wake.clear()
        if runtime.is_stopping:
            return
        if time.monotonic() > self._chores_due:
            self._chores_due = time.monotonic() + IDLE_SECONDS
            if runtime.sql.read(chunks.has_expired):
                runtime.sql.write(chunks.rescue_expired)
            for chore in self._chores:
                chore(self._app, runtime)
        scope = None if runtime.scope is None else list(runtime.scope)
        for run in runtime.sql.read(chunks.runs_with_work, runtime.host, scope):
            if run.queued < WINDOW and self._feed(run.id, run.options, run.priority):
                return

    def _feed(self, run_id: int, options_json: str, priority: int) -> bool:
        """Publish one chunk of the run, if this process could start on it."""
        runtime, options = self._runtime, msgspec.json.decode(options_json, type=RunOptions)
        try:
            appetite = runtime.engine(options).appetite
        except SerowError as error:
            runtime.sql.write(runs.pause, run_id, str(error))
            return False
        threads = THREADS if priority > 0 else THREADS - URGENT_THREADS
        if len(runtime.held()) >= threads or runtime.unanswered(options.model, priority) >= appetite:
            return False
        if not runtime.sql.read(chunks.has_due_work, run_id):
            return False
        size = min(max(appetite // 4, 1), LARGEST_CHUNK)
        if gathered := runtime.sql.write(chunks.gather, run_id, size, runtime.host):
            publish(self._app, run_id, gathered[0], is_urgent=priority > 0)
        return bool(gathered)
