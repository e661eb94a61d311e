"""Polling several sources side by side, so that a slow or broken one holds up no other."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Self

from serow.pipeline.digests import digest
from serow.producer.web import Web
from serow.producer.web.browser import Browser
from serow.producer.web.polling import Poll, Poller
from serow.producer.web.watched import Watched, seconds
from serow.store.sources import due_sources, register
from serow.workers.patience import PatientDatabase

POLLS_AT_ONCE = 16


class Rota:
    def __init__(
        self, sql: PatientDatabase, web: Web, sources: Sequence[Watched], run_id: int, topics: Sequence[str]
    ) -> None:
        """A source has a position for each set of topics, so that no watch takes the news of another."""
        self._sql, self._run_id = sql, run_id
        self.sources: dict[int, Watched] = {}
        for one in sources:
            key = digest(one.url, sorted(topics))
            self.sources[sql.write(register, key, one.title, one.interval, seconds(one.silent_after))] = one
        self._browser = Browser(web)
        self._threads = ThreadPoolExecutor(POLLS_AT_ONCE, "serow-poll")
        self.under_way: dict[int, Future[Poll]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._browser.close()

    def due(self, early: float = 0) -> set[int]:
        return self._sql.read(due_sources, early) & (self.sources.keys() - self.under_way.keys())

    def start(self, source_id: int) -> None:
        poller = Poller(self._sql, self._browser, self.sources[source_id], source_id, self._run_id)
        self.under_way[source_id] = self._threads.submit(poller.poll)

    def collect(self, seconds: float) -> list[Poll]:
        """The polls that have ended, after waiting that long for all of them."""
        ended = wait(self.under_way.values(), seconds).done
        return [self.under_way.pop(key).result() for key, one in list(self.under_way.items()) if one in ended]
