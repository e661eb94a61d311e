"""Storing what is read, and queueing it for a run."""

import logging
import secrets
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from serow.pipeline.articles import Article
from serow.producer.inputs import Input, ReadOptions, Rejected, read
from serow.store import runs
from serow.store.articles import store_articles
from serow.store.database import Database

log = logging.getLogger(__name__)

BATCH = 500


class Intake:
    """One reading of some inputs. Unreadable ones are refused here, before a run is opened for them."""

    def __init__(self, inputs: Sequence[Input], options: ReadOptions) -> None:
        records = read(inputs, options)
        self._records = chain(list(islice(records, 1)), records)
        self.name = ", ".join(str(one) if isinstance(one, str | Path) else "(records)" for one in inputs)
        self.fingerprint: object = ([_fingerprint(one) for one in inputs], options)
        """Equal for the same inputs, which makes them the same run."""

    def feed(self, database: Database, run_id: int) -> None:
        new = known = rejected = 0
        while batch := list(islice(self._records, BATCH)):
            for record in batch:
                if isinstance(record, Rejected):
                    rejected += 1
                    log.warning("Rejected %s: %s", *record)
            with database.write() as connection:
                stored = store_articles(connection, [one for one in batch if isinstance(one, Article)])
                runs.add_work(connection, run_id, [(one.id, one.content) for one in stored])
            new += sum(one.is_new for one in stored)
            known += sum(not one.is_new for one in stored)
        with database.write() as connection:
            runs.complete_input(connection, run_id, rejected)
        log.info("Read %s: %d new, %d already there, %d rejected.", self.name, new, known, rejected)


def _fingerprint(one: Input) -> object:
    if isinstance(one, str | Path):
        return str(Path(one).resolve()), Path(one).stat().st_size
    return secrets.token_hex()
