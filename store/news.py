"""What has happened to a topic between two changes, for digests."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from serow.store.entries import Entry, entries, key_at
from serow.store.listing import Item, by_story, load_items


class News(NamedTuple):
    topic: str
    stories: list[Item]
    read: int
    """The articles that got their first label."""
    new: int
    """Those of them that were found and are recent. Past the limit, they are not among `stories`."""
    backfilled: int
    """Those of them that were found, but were published long ago."""
    gained: int
    """Older results that have become positive, by a rerun or a review."""
    lost: int
    failed: int

    @property
    def listed(self) -> list[Item]:
        return [one for story in self.stories for one in (story, *story.copies)]

    @property
    def is_empty(self) -> bool:
        return not (self.new or self.backfilled or self.gained or self.lost)


def news_of(
    connection: Connection, topic: str, early: bool, changes: range, recent_from: datetime, limit: int
) -> News:
    """A result's first label has one number for good, so it falls in exactly one digest's `changes`."""
    its, when = entries.c, "early_" if early else ""
    found, is_recent = its[f"{when}found"], its.key >= key_at(recent_from)
    read = its.labelled.between(changes.start, changes.stop - 1)
    turned = (its.labelled < changes.start) & its[f"{when}turned"].between(changes.start, changes.stop - 1)
    new = read & found & is_recent
    kinds = (read, new, read & found & ~is_recent, turned & found, turned & ~found, its.label == "failed")
    counts = connection.execute(
        select(*(func.count().filter(one) for one in kinds)).where(its.topic == topic)
    ).one()
    newest = select(entries).where(its.topic == topic, new).order_by(its.key.desc()).limit(limit)
    groups = by_story(Entry(*row) for row in connection.execute(newest))
    return News(topic, load_items(connection, groups, early), *list(counts))
