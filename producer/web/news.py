"""Telling which of a watched source's entries are news, and queueing those."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice

from sqlalchemy import Connection

from serow.pipeline.articles import Article, article_key
from serow.producer.filters import Filters
from serow.producer.records import Record, Rejected, Tally
from serow.producer.web.addresses import origin_of
from serow.producer.web.queueing import take_in
from serow.producer.web.watched import Watched
from serow.store.sources import add_sightings, sighted
from serow.workers.patience import PatientDatabase

log = logging.getLogger(__name__)

BATCH = 200


class Newsdesk:
    def __init__(self, sql: PatientDatabase, source: Watched, source_id: int, run_id: int) -> None:
        self._sql, self._source_id, self._run_id = sql, source_id, run_id
        self.options, self._origin = source.reading, origin_of(source.url)
        self._filters = Filters(self.options)
        self.tally = Tally()
        self.has_news = False

    def take(self, records: Iterable[Record], again: bool = False) -> None:
        """With `again`, also what has been listed before, and may have been passed over."""
        for batch in _batches(self._articles(records)):
            seen = set() if again else self._sql.read(sighted, self._source_id, list(batch))
            if news := {key: article for key, article in batch.items() if key not in seen}:
                self.has_news = True
                kept = [article for article in news.values() if self._is_kept(article)]
                self.tally += self._sql.write(self._queue, list(news), kept)

    def pass_over(self, articles: Iterable[Article]) -> int:
        count = 0
        for batch in _batches(iter(articles)):
            self._sql.write(add_sightings, self._source_id, list(batch))
            count += len(batch)
        return count

    def _queue(self, connection: Connection, keys: list[bytes], articles: list[Article]) -> Tally:
        add_sightings(connection, self._source_id, keys)
        return take_in(connection, self._run_id, articles, self.options, self._origin)

    def _articles(self, records: Iterable[Record]) -> Iterator[Article]:
        for record in records:
            if isinstance(record, Article):
                yield record
            else:
                self.tally.leave_out(record)
                if isinstance(record, Rejected):
                    log.warning("Rejected %s: %s", *record)

    def _is_kept(self, article: Article) -> bool:
        if not (article.title or article.text or self.options.fetch):
            self.tally.rejected += 1
            log.warning("Rejected %s: it is only a link, and `fetch` is false", article.url)
            return False
        if dropped := self._filters.drops(article, final=not self.options.fetch):
            self.tally.leave_out(dropped)
        return not dropped


def _batches(articles: Iterator[Article]) -> Iterator[dict[bytes, Article]]:
    while batch := {article_key(one): one for one in islice(articles, BATCH)}:
        yield batch
