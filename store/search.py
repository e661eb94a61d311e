"""The inverted index over the catalogue: FTS5 on SQLite, and GIN on PostgreSQL.

Words are split in Python, so both agree in every script. A filter is one more term, so any mix of
words and filters is a single intersection.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, Text, delete, text

from serow.pipeline.digests import digest
from serow.pipeline.terms import is_prefix
from serow.store.sql import insert_rows

RECENT = 3000

_fts = Table("search_terms", MetaData(), Column("rowid", BigInteger), Column("terms", Text))

_FTS = text(
    "SELECT rowid FROM search_terms WHERE search_terms MATCH :query AND rowid >= :low AND rowid < :high "
    "ORDER BY rowid DESC LIMIT :limit"
)
# GIN knows no order. What is common is found among the newest rows, and what is rare can be sorted.
_AMONG_NEWEST = text(
    "SELECT key FROM (SELECT key, terms FROM search_terms WHERE key >= :low AND key < :high "
    "ORDER BY key DESC LIMIT :recent) AS newest WHERE terms @@ CAST(:query AS tsquery) "
    "ORDER BY key DESC LIMIT :limit"
)
_THROUGH_GIN = text(
    "WITH hits AS MATERIALIZED (SELECT key FROM search_terms WHERE terms @@ CAST(:query AS tsquery) "
    "AND key >= :low AND key < :high) SELECT key FROM hits ORDER BY key DESC LIMIT :limit"
)


@lru_cache(4096)
def facet_term(facet: tuple[str, ...]) -> str:
    """No word starts with this sign, so no search can collide with it."""
    return f"§{digest(facet).hex()[:12]}"


def replace_terms(connection: Connection, stale: Collection[int], fresh: Mapping[int, str]) -> None:
    """`fresh` holds each key's terms, parted by spaces."""
    if connection.dialect.name == "sqlite":
        connection.execute(delete(_fts).where(_fts.c.rowid.in_(stale)))
        # FTS5 writes a new segment whenever a row id is lower than the last.
        insert_rows(connection, _fts, ("rowid", "terms"), sorted(fresh.items()))
        return
    connection.exec_driver_sql("DELETE FROM search_terms WHERE key = ANY(%b::BIGINT[])", (list(stale),))
    connection.exec_driver_sql(
        "INSERT INTO search_terms SELECT key, array_to_tsvector(string_to_array(terms, ' ')) "
        "FROM unnest(%b::BIGINT[], %b::TEXT[]) AS fresh (key, terms)",
        (list(fresh), list(fresh.values())),
    )


def newest_keys(
    connection: Connection, words: Iterable[str], facets: Iterable[tuple[str, ...]], keys: range, limit: int
) -> list[int]:
    """The highest keys in the range that have every word and facet."""
    wanted = {word: is_prefix(word) for word in words} | {facet_term(facet): False for facet in facets}
    bounds = {"low": keys.start, "high": keys.stop, "limit": limit}
    if connection.dialect.name == "sqlite":
        query = " ".join(f'"{term}"{"*" * prefix}' for term, prefix in wanted.items())
        return list(connection.scalars(_FTS, bounds | {"query": query}))
    values = bounds | {"query": " & ".join(f"'{term}'{':*' * prefix}" for term, prefix in wanted.items())}
    found = list(connection.scalars(_AMONG_NEWEST, values | {"recent": RECENT}))
    return found if len(found) == limit else list(connection.scalars(_THROUGH_GIN, values))
