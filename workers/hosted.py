"""The worker that a command hosts in its own process when there is no broker."""

import secrets
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from celery.worker.worker import WorkController
from filelock import FileLock, Timeout

from serow.store import chunks
from serow.store.database import Database
from serow.workers.celery_app import SerowCelery
from serow.workers.dispatcher import Chore
from serow.workers.runtime import CLUSTER, Runtime
from serow.workers.settings import Settings

# Ctrl-C must end the command within two seconds.
GRACE_SECONDS = 1.0


class HostedWorker:
    """It holds a lock while it lives, so that after a kill its leases are known to be void."""

    def __init__(self, settings: Settings, database: Database, chores: Sequence[Chore] = ()) -> None:
        self._database, self._host = database, f".{secrets.token_hex(6)}"
        self._lock = FileLock(self._lock_path(self._host), thread_local=False)
        self._lock.acquire()
        self._app = SerowCelery(settings, chores, self._host)
        self.runtime = self._app.runtime = Runtime(settings, database, self._host)
        self._void_dead_hosts()
        self._ready = threading.Event()
        self._worker = WorkController(
            app=self._app,
            pool_cls=self._app.conf.worker_pool,
            ready_callback=lambda _: self._ready.set(),
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        self._thread = threading.Thread(target=self._worker.start, name="serow-celery", daemon=True)
        self._thread.start()

    def take_on(self, run_id: int) -> None:
        assert self.runtime.scope is not None
        self.runtime.scope.add(run_id)
        self.runtime.wake.set()

    def close(self) -> None:
        self.runtime.drain(GRACE_SECONDS)
        self._ready.wait(GRACE_SECONDS)
        self._worker.stop()
        self.runtime.close()
        try:
            self._void(self._host)
        finally:
            self._lock.release()
        self._lock_path(self._host).unlink(missing_ok=True)

    def _lock_path(self, host: str) -> Path:
        beside = self._database.path or Path(tempfile.gettempdir()) / "serow"
        return beside.with_name(f"{beside.name}{host}.lock")

    def _void_dead_hosts(self) -> None:
        hosts = set(self.runtime.sql.read(chunks.hosts)) - {CLUSTER}
        # A host with no lock file here lives on another machine, and its leases must run out.
        for host in (host for host in hosts if self._lock_path(host).exists()):
            try:
                with FileLock(self._lock_path(host), blocking=False):
                    self._void(host)
            except Timeout:
                continue
            self._lock_path(host).unlink(missing_ok=True)

    def _void(self, host: str) -> None:
        self.runtime.sql.write(chunks.void_host, host)
