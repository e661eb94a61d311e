"""Storing articles, and linking each changed one to its first version."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, func, select, tuple_, update

from serow.pipeline.articles import Article, article_key, content_digest, public_id
from serow.pipeline.digests import digest
from serow.store.runs import add_work, as_json, count, requeue
from serow.store.schema import articles, jobs, outcomes, work
from serow.store.sql import insert_rows

_COLUMNS = (
    *("key", "content", "public_id", "identity", "first_id", "url", "published", "source", "language"),
    *("partial", "added_at", "title", "extra", "text"),
)
_BY_KEY = select(
    *articles.c["key", "id", "published", "source", "language", "extra"],
    articles.c.text.is_(None).label("is_pruned"),
).where(articles.c.key.in_(bindparam("keys")))
_VERSIONS = select(
    *articles.c["identity", "id", "content", "partial"],
    func.coalesce(articles.c.first_id, articles.c.id).label("first"),
    articles.c.text.is_(None).label("is_pruned"),
).where(articles.c.identity.in_(bindparam("identities")))
_VERSIONS = _VERSIONS.order_by(articles.c.added_at, articles.c.id)


class Stored(NamedTuple):
    id: int
    content: bytes
    is_new: bool
    back_in: int | None = None
    """Where an earlier version has come back as the latest, the id of the first version."""


class _Entry(NamedTuple):
    article: Article
    content: bytes
    key: bytes
    identity: bytes | None

    @classmethod
    def of(cls, article: Article) -> "_Entry":
        content = content_digest(article.title, article.text)
        identity = digest(article.identity) if article.identity else None
        return cls(article, content, article_key(article, content), identity)


def admit(connection: Connection, run_id: int, batch: Sequence[Article]) -> list[Stored]:
    """Store articles and queue them for a run."""
    stored = store_articles(connection, batch, run_id)
    add_work(connection, run_id, [(one.id, one.content) for one in stored])
    latest = {one.back_in: one.id for one in stored if one.back_in}
    if latest:
        _decide_again(connection, run_id, list(latest.values()))
    return stored


def store_articles(
    connection: Connection, batch: Sequence[Article], run_id: int | None = None
) -> list[Stored]:
    """One entry for each article, in order. Two rows that one run reads are never each other's versions."""
    waiting = dict(enumerate(map(_Entry.of, batch)))
    stored: dict[int, Stored] = {}
    while waiting:
        # A page's second version takes a second turn, when the first has an id to be linked to.
        turn: dict[object, int] = {}
        for at, one in waiting.items():
            turn.setdefault(one.identity if one.article.is_page else at, at)
        entries = [waiting.pop(at) for at in turn.values()]
        fresh = {one.id for one in stored.values()}
        stored |= zip(turn.values(), _store(connection, entries, run_id, fresh), strict=True)
    return [stored[at] for at in range(len(batch))]


def _store(
    connection: Connection, entries: list[_Entry], run_id: int | None, fresh: set[int]
) -> list[Stored]:
    distinct = {one.key: one for one in reversed(entries)}
    versions = _versions(connection, entries)
    taken = fresh | _read_by(connection, run_id, [row.id for rows in versions.values() for row in rows])
    sharers = Counter(one.identity for one in distinct.values())
    found: dict[bytes, Stored] = {}
    latest: dict[bytes, Any] = {}
    rows, now = [], time.time()
    for article, content, key, identity in (distinct[key] for key in dict.fromkeys(e.key for e in entries)):
        earlier, first = versions.get(identity, []), None
        if len({row.first for row in earlier}) == 1 and sharers[identity] == 1:
            is_taken = any(row.id in taken for row in earlier)
            better = [row for row in earlier if not row.is_pruned and (row.id in taken or not row.partial)]
            if article.partial and better and (article.is_page or not is_taken):
                found[key] = Stored(better[-1].id, better[-1].content, False)
                continue
            first = earlier[0].first if article.is_page or not is_taken else None
            latest |= {key: earlier[-1]} if first else {}
        about = (article.url, article.published, article.source, article.language, article.partial, now)
        extra = as_json(article.extra) if article.extra else None
        names = (key, content, public_id(article, key), identity, first)
        rows.append((*names, *about, article.title, extra, article.text))
    tail = "ON CONFLICT (key) DO NOTHING RETURNING key, id"
    new = {row.key: row.id for row in insert_rows(connection, articles, _COLUMNS, rows, tail)}
    if known := [row[0] for row in rows if row[0] not in new]:
        for row in connection.execute(_BY_KEY, {"keys": known}).all():
            back_in = last.first if (last := latest.get(row.key)) and last.id != row.id else None
            found[row.key] = Stored(row.id, distinct[row.key].content, False, back_in)
            _refresh(connection, row, distinct[row.key].article, is_back=bool(back_in))
    stored = []
    for _, content, key, _ in entries:
        stored.append(found.get(key) or Stored(new[key], content, True))
        found.setdefault(key, stored[-1]._replace(is_new=False))
    return stored


def known_pages(connection: Connection, batch: Sequence[Article]) -> list[Stored | None]:
    """For each link or teaser, the latest whole version that is stored, if there is one."""
    entries = [_Entry.of(article) for article in batch]
    latest = {
        identity: Stored(row.id, row.content, False)
        for identity, rows in _versions(connection, entries).items()
        if len({row.first for row in rows}) == 1
        for row in rows
        if not row.partial and not row.is_pruned
    }
    return [latest.get(one.identity) for one in entries]


def has_versions(connection: Connection, article: Article) -> bool:
    return bool(_versions(connection, [_Entry.of(article)]))


def _versions(connection: Connection, entries: list[_Entry]) -> dict[bytes | None, list[Any]]:
    """What is stored under these identities, oldest first."""
    versions = defaultdict(list)
    if identities := list({one.identity for one in entries if one.identity}):
        for row in connection.execute(_VERSIONS, {"identities": identities}):
            versions[row.identity].append(row)
    return versions


def _read_by(connection: Connection, run_id: int | None, article_ids: list[int]) -> set[int]:
    if run_id is None or not article_ids:
        return set()
    its_job = select(func.min(jobs.c.id)).where(jobs.c.run_id == run_id).scalar_subquery()
    these = select(work.c.article_id).where(work.c.job_id == its_job, work.c.article_id.in_(article_ids))
    return set(connection.scalars(these))


def _decide_again(connection: Connection, run_id: int, article_ids: list[int]) -> None:
    """Queue those whose result was replaced. Their answers are stored, so it costs nothing."""
    its_jobs = select(jobs.c.id).where(jobs.c.run_id == run_id)
    replaced = select(outcomes.c.job_id, outcomes.c.article_id).where(
        outcomes.c.job_id.in_(its_jobs), outcomes.c.article_id.in_(article_ids), ~outcomes.c.is_current
    )
    again = (work.c.state == "done") & tuple_(work.c.job_id, work.c.article_id).in_(replaced)
    count(connection, run_id, done=-requeue(connection, again))


def _refresh(connection: Connection, row: Any, article: Article, is_back: bool) -> None:
    """Take over columns that were added or corrected since, and a text that was pruned."""
    changes = {
        name: value
        for name in ("published", "source", "language")
        if (value := getattr(article, name)) and value != getattr(row, name)
        if article.id or not (article.is_page and getattr(row, name))
    }
    if article.extra and row.extra != as_json(article.extra):
        merged = as_json(msgspec.json.decode(row.extra or "{}") | article.extra)
        changes |= {"extra": merged} if merged != row.extra else {}
    if row.is_pruned:
        changes["text"] = article.text
    if is_back:
        changes["added_at"] = time.time()
    if changes:
        connection.execute(update(articles).where(articles.c.id == row.id).values(changes))
