"""An article as it was read."""

from typing import Any

from msgspec import Struct

from serow.pipeline.digests import digest


class Article(Struct, kw_only=True):
    """A title or a text is enough. `id` is the user's own, and `extra` holds their other columns."""

    id: str | None = None
    url: str | None = None
    title: str = ""
    text: str = ""
    published: str | None = None
    source: str | None = None
    language: str | None = None
    partial: bool = False
    extra: dict[str, Any] = {}


def content_digest(title: str, text: str) -> bytes:
    """What twins have in common: articles with the same digest share their answers."""
    return digest(title, text)
