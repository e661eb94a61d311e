"""The articles that a topic has judged, as the input of another run."""

from collections.abc import Iterator
from itertools import islice

from serow.pipeline.articles import Article
from serow.producer.skimming import Skim
from serow.producer.stored import BATCH, StoredArticles
from serow.store.database import Database
from serow.store.results import Selection, current_articles, read_counter, read_results

SAMPLE = 500


class JudgedArticles(StoredArticles):
    """Of whichever runs. Those whose text has been pruned keep the labels that they have."""

    def __init__(self, database: Database, topic: str) -> None:
        self._database, self._topic, self._sample = database, topic, None
        self.name = f"the articles of {topic}"
        with database.read() as connection:
            self.fingerprint = (topic, read_counter(connection, "change"))

    def skim(self) -> Skim:
        results = (
            one for one in read_results(self._database, Selection(self._topic)) if one.text is not None
        )
        sample = [Article(title=one.title, text=one.text or "") for one in islice(results, SAMPLE)]
        return Skim(sample, sum(1 for _ in self._all(self._database)), is_exact=True)

    def _all(self, database: Database) -> Iterator[tuple[int, bytes]]:
        after = 0
        while True:
            with database.read() as connection:
                page = current_articles(connection, self._topic, after, BATCH)
            if not page:
                return
            yield from ((row.id, row.content) for row in page)
            after = page[-1].subject
