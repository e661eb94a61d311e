"""The Celery app, the same on Redis and inside a command's own process."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery import Celery, bootsteps
from celery.concurrency.thread import TaskPool
from kombu.exceptions import OperationalError

from serow.pipeline.errors import SerowError
from serow.pipeline.topics import STAGES
from serow.store.database import Database
from serow.workers.dispatcher import THREADS, Chore, Dispatcher
from serow.workers.runtime import CLUSTER, Runtime
from serow.workers.settings import Settings

QUEUES = (*reversed(STAGES), "fetch")
REDIS_OPTIONS = {"socket_timeout": 10, "socket_connect_timeout": 5}


class SerowCelery(Celery):
    runtime: Runtime
    """Set when a worker starts."""

    def __init__(self, settings: Settings, chores: Sequence[Chore] = (), host: str = CLUSTER) -> None:
        super().__init__("serow", set_as_current=False, fixups=[])
        self.settings, self.chores = settings, chores
        broker = settings.broker if host == CLUSTER else None
        # The memory transport is shared by the whole process, so each hosted worker has its own queues.
        routes = {f"serow.{name}": {"queue": f"{name}{host}"} for name in QUEUES}
        self.conf.update(
            # Unlike `broker_url`, these yield to no CELERY_BROKER_URL that is meant for another program.
            broker_read_url=broker or "memory://",
            broker_write_url=broker or "memory://",
            broker_url=broker or "memory://",
            broker_transport_options=REDIS_OPTIONS if broker else {"polling_interval": 0.005},
            broker_connection_max_retries=None,
            task_routes=routes,
            task_queues={route["queue"]: {"routing_key": route["queue"]} for route in routes.values()},
            task_default_queue=f"summarize{host}",
            task_ignore_result=True,
            worker_pool=Threads,
            worker_concurrency=THREADS,
            # Leases, not acknowledgements, bring back lost work: messages are acknowledged as they start.
            worker_prefetch_multiplier=1 if broker else 0,
            worker_disable_prefetch=bool(broker),
            worker_send_task_events=bool(broker),
            worker_enable_remote_control=bool(broker),
            worker_disable_rate_limits=True,
        )
        self.steps["worker"].add(Dispatching)


class Threads(TaskPool):
    """Celery's pool threads look tasks up in their current app, which would be a default one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.executor = ThreadPoolExecutor(self.limit, "serow-task", initializer=self.app.set_current)


class Dispatching(bootsteps.StartStopStep):
    """Runs the dispatcher for as long as the worker lives, and drains the worker before its pool stops."""

    requires = ("celery.worker.components:Pool",)

    def start(self, parent: Any) -> None:
        app = parent.app
        if not hasattr(app, "runtime"):
            app.runtime = Runtime(app.settings, Database(app.settings.db))
        self.dispatcher = Dispatcher(app, app.runtime, app.chores)
        self.dispatcher.start()

    def stop(self, parent: Any) -> None:
        if hasattr(self, "dispatcher"):
            parent.app.runtime.drain(parent.app.settings.grace)
            self.dispatcher.stop()

    terminate = stop


def live_workers(settings: Settings) -> list[str]:
    """The names of the cluster's workers that answer within a second."""
    from redis import RedisError

    with SerowCelery(settings) as app, app.connection_for_write() as connection:
        try:
            connection.ensure_connection(max_retries=0)
            return [name for reply in app.control.ping(connection=connection) or () for name in reply]
        except (OperationalError, RedisError) as error:
            raise SerowError(
                f"Cannot reach the broker {connection.as_uri()}: {error} Check --broker or SEROW_BROKER."
            ) from None
