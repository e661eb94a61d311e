"""Storing articles."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select

from serow.pipeline.articles import Article, content_digest
from serow.pipeline.digests import digest
from serow.store.schema import articles
from serow.store.sql import insert_rows

_COLUMNS = [
    "key",
    "content",
    "public_id",
    "url",
    "published",
    "source",
    "language",
    "partial",
    "added_at",
    "title",
    "extra",
    "text",
]


class Stored(NamedTuple):
    id: int
    content: bytes
    is_new: bool


def store_articles(connection: Connection, batch: Sequence[Article]) -> list[Stored]:
    """One entry for each article, in order. An article that is already there is left as it is."""
    now, rows = time.time(), []
    for one in batch:
        content = content_digest(one.title, one.text)
        extra = msgspec.json.encode(one.extra).decode() if one.extra else None
        identity = (one.id, one.url) if one.id or one.url else (one.published, one.source, extra)
        key = digest(identity, content)
        about = (one.id or key.hex()[:16], one.url, one.published, one.source, one.language, one.partial)
        rows.append((key, content, *about, now, one.title, extra, one.text))
    tail = "ON CONFLICT (key) DO NOTHING RETURNING key, id"
    new = {row.key: row.id for row in insert_rows(connection, articles, _COLUMNS, rows, tail)}
    ids = dict(new)
    if known := [row[0] for row in rows if row[0] not in new]:
        found = connection.execute(select(articles.c.key, articles.c.id).where(articles.c.key.in_(known)))
        ids |= {row.key: row.id for row in found}
    return [Stored(ids[key], content, new.pop(key, None) is not None) for key, content, *_ in rows]
