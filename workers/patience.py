"""Waiting out a database that is restarting, unreachable or full."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from serow.store.database import Database, first_line

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

OUTAGES = (OperationalError, InterfaceError, InternalError, PoolTimeout)


class PatientDatabase:
    """Repeats a transaction until it works, or until the process gives up in order to stop."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.troubled_at = time.monotonic()
        """When the database last failed, or else when this process first saw it."""
        self._is_away = False
        self.giving_up = threading.Event()

    def read(self, action: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt() -> T:
            with self._database.read() as connection:
                return action(connection, *args, **kwargs)

        return self._persist(attempt)

    def write(self, action: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt() -> T:
            with self._database.write() as connection:
                return action(connection, *args, **kwargs)

        return self._persist(attempt, proves_recovery=True)

    def _persist(self, attempt: Callable[[], T], proves_recovery: bool = False) -> T:
        pause = 0.05
        while True:
            try:
                result = attempt()
            except OUTAGES as error:
                self.troubled_at = time.monotonic()
                if not self._is_away:
                    self._is_away = True
                    log.warning("Waiting for the database (%s). Answers in hand are kept.", first_line(error))
                if self.giving_up.wait(pause):
                    raise
                pause = min(pause * 2, 1)
            else:
                if self._is_away and proves_recovery and pause > 0.05:
                    self._is_away = False
                    log.warning("The database is back.")
                return result
