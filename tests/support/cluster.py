"""A cluster of real processes, in which nobody intervenes but a supervisor that restarts dead workers."""

from contextlib import ExitStack

from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from serow.app import Serow
from tests.support.commands import Commands
from tests.support.services import Postgres, Redis, wait_until


class Cluster(ExitStack):
    def __init__(self, db=None, durable=False, **env):
        """Without `db`, it has a PostgreSQL of its own, which a test may stop."""
        super().__init__()
        self.redis = self.enter_context(Redis())
        self.postgres = None if db else self.enter_context(Postgres(durable))
        self.db = db or self.postgres.new_database()
        self.serow = self.enter_context(Serow(self.db, broker=self.redis.url))
        self.cli = Commands(SEROW_DB=self.db, SEROW_BROKER=self.redis.url, **env)
        self.callback(self.cli.stop_all)
        self.workers = []

    def start_workers(self, count, *flags):
        started = [self.cli.start("worker", *flags) for _ in range(count)]
        self.workers += [(worker, flags) for worker in started]
        wait_until(lambda: all("is ready" in worker.output() for worker in started), 120)
        return started

    def supervise(self):
        for at, (worker, flags) in enumerate(self.workers):
            if worker.poll() is not None:
                self.workers[at] = self.cli.start("worker", *flags), flags

    def wait_for(self, condition, seconds=150):
        return wait_until(lambda: self.supervise() or condition(), seconds, tolerating=OperationalError)

    def count(self, rows):
        with self.serow.database.read() as connection:
            return connection.scalar(text(f"SELECT count(*) FROM {rows}"))

    def wait_until_idle(self):
        self.wait_for(lambda: not self.count("chunks"))

    def finish(self, run=None, seconds=150):
        self.wait_for(lambda: self.serow.status(run).state == "finished", seconds)
        return self.serow.status(run)
