"""Articles that are already stored, as the input of another run."""

import heapq
from collections.abc import Iterator
from itertools import islice

from serow.store import runs
from serow.store.database import Database
from serow.store.history import articles_of

BATCH = 2000


class StoredArticles:
    def __init__(self, run_id: int, sample: int | None = None) -> None:
        self._run_id, self._sample = run_id, sample
        self.name = f"{sample} articles of run {run_id}" if sample else f"the articles of run {run_id}"
        self.fingerprint: object = self.name

    def feed(self, database: Database, run_id: int) -> None:
        chosen = self._all(database)
        if self._sample:
            # Digests are as good as random, and a larger sample holds every smaller one.
            chosen = iter(sorted(heapq.nsmallest(self._sample, chosen, key=lambda article: article[1])))
        while batch := list(islice(chosen, BATCH)):
            with database.write() as connection:
                runs.add_work(connection, run_id, batch)
        with database.write() as connection:
            runs.complete_input(connection, run_id)

    def _all(self, database: Database) -> Iterator[tuple[int, bytes]]:
        after = 0
        while True:
            with database.read() as connection:
                page = articles_of(connection, self._run_id, after, BATCH)
            if not page:
                return
            yield from page
            after = page[-1][0]
