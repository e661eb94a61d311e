"""A worker of the cluster, and asking who is there."""

import logging
import os
import socket
from collections.abc import Sequence

from celery import signals
from kombu.exceptions import OperationalError
from redis import RedisError

from serow.pipeline.errors import SerowError
from serow.store.database import Database
from serow.workers.celery_app import SerowCelery
from serow.workers.dispatcher import Chore
from serow.workers.logs import log_to_stderr
from serow.workers.runtime import Runtime
from serow.workers.settings import Settings

log = logging.getLogger(__name__)


def run_worker(settings: Settings, chores: Sequence[Chore], queues: Sequence[str]) -> int:
    """Work until a signal stops it, and return the exit status."""
    # With a receiver for this signal, Celery leaves logging alone.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    log_to_stderr(settings.log_format)
    app = SerowCelery(settings, chores)
    app.runtime = Runtime(settings, Database(settings.db))
    name = f"serow-{os.getpid()}@{socket.gethostname()}"
    ready = f"Worker {name} is ready for {', '.join(queues)}. Database: {app.runtime.database}"
    signals.worker_ready.connect(lambda **_: log.info(ready), weak=False)
    signals.worker_shutdown.connect(lambda **_: log.info("Worker %s has stopped.", name), weak=False)
    worker = app.Worker(
        hostname=name,
        queues=queues,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
    )
    worker.start()
    app.runtime.close()
    return int(worker.exitcode or 0)


def live_workers(settings: Settings) -> list[str]:
    """The names of the workers that answer within a second."""
    with SerowCelery(settings) as app, app.connection_for_write() as connection:
        try:
            connection.ensure_connection(max_retries=0)
            return [name for reply in app.control.ping(connection=connection) or () for name in reply]
        except (OperationalError, RedisError) as error:
            raise SerowError(
                f"Cannot reach the broker {connection.as_uri()}: {error} Check --broker or SEROW_BROKER."
            ) from None
