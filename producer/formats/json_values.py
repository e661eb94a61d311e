"""Finding the articles in a decoded JSON value, whichever program wrote it."""

import json
import re
from typing import Any

from serow.pipeline.errors import SerowError
from serow.producer.columns import has_content
from serow.producer.records import Dropped, Item, Rejected, Row, place_in
from serow.producer.streams import Document

LISTS = ("articles", "items", "posts", "results", "data", "records", "stories", "docs", "response", "hits")
_OF_POSTS = ("id", "link", "title", "content", "excerpt", "date", "date_gmt", "categories", "tags")
_FEED = re.compile(r"jsonfeed\.org\\?/version")
# Python's own parser takes what scrapers write and the standard forbids: NaN, raw tabs, half a pair.
tolerant = json.JSONDecoder(strict=False)


def records_in(document: Document, place: int, value: Any) -> list[Item]:
    """The article that a value is, or those that it holds."""
    if not isinstance(value, dict):
        if isinstance(value, str) and value.startswith(("http://", "https://")):
            return [Row(place, ("url",), [value])]
        return [Rejected(place_in(document.name, place), "it is not a JSON object")]
    if isinstance(value.get("text"), str):
        return [Row.of(place, value)]
    if (held := _held(document, value)) is not None:
        return [item for one in held for item in records_in(document, place, one)]
    if place == 1 and value.keys() <= {"status", "code", "message"} and value.get("status") == "error":
        raise SerowError(f"{document.name} holds an error and no articles: {value.get('message')}")
    return [_row(document, place, value)]


def _held(document: Document, value: dict[str, Any]) -> list[Any] | None:
    nested = {name: one for name, one in value.items() if isinstance(one, dict | list)}
    if not nested:
        return None
    chosen = document.options.columns
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        names = value["columns"]
        return [
            dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in value["data"]
        ]
    if len(nested) == len(value) and all(isinstance(one, dict) for one in value.values()):
        if has_content(list(value), chosen) and not any("rendered" in one for one in value.values()):
            # pandas writes a frame column by column.
            return [{name: one.get(at) for name, one in value.items()} for at in next(iter(value.values()))]
        if all(has_content(list(one), chosen) for one in value.values()):
            return [{"id": name} | one for name, one in value.items()]
    if has_content(list(value), chosen) and "jsonfeed" not in str(value.get("version")):
        return None
    for name, one in nested.items():
        if isinstance(one, dict) and name in (*LISTS, "_source", "article"):
            return [one]
        if isinstance(one, list) and (
            name in LISTS or (one and isinstance(one[0], dict) and has_content(list(one[0]), chosen))
        ):
            return one
    return None


def _row(document: Document, place: int, record: dict[str, Any]) -> Item:
    if "date_gmt" in record and isinstance(record.get("title"), dict):
        if record.get("status", "publish") != "publish" or record.get("type") in ("attachment", "page"):
            return Dropped("not a published post")
        return Row.of(place, {name: record[name] for name in _OF_POSTS if name in record}, is_page=True)
    if _FEED.search(document.opening, 0, 200):
        from serow.producer.formats.feeds import as_entry

        body = [record.pop(name, None) for name in ("content_text", "content_html")]
        return Row.of(place, as_entry(body[0] or body[1], is_summary=False) | record, is_page=True)
    return Row.of(place, record)
