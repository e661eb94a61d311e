"""JSON Lines, and JSON documents of any size that hold a list of articles."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import msgspec

from serow.pipeline.errors import SerowError
from serow.producer.cleaning import portable
from serow.producer.columns import find_fields, has_content
from serow.producer.documents import suffix_of
from serow.producer.records import (
    MOST_NESTING,
    MOST_RECORD_BYTES,
    TOO_DEEP,
    TOO_LARGE,
    Dropped,
    Item,
    Rejected,
    Row,
    place_in,
)
from serow.producer.streams import BLOCK, Document

_LISTS = ("articles", "items", "posts", "results", "data", "records", "stories", "docs", "response", "hits")
_WRAPPER = re.compile(rf'"({"|".join(_LISTS)})"\s*:\s*[\[{{]')
_SPACE = re.compile(r"(?:[\s,\ufeff\x1e]+|(?://|#|```).*\n|```)*")
_REMARKS = ("//", "#", "```")
_HALF_PAIR = re.compile(r"\\u[dD][89a-fA-F]")
# Python's own parser takes what scrapers write and the standard forbids: NaN, raw tabs, half a pair.
_tolerant = json.JSONDecoder(strict=False)


def read(document: Document) -> Iterator[Item]:
    if not is_by_line(document):
        with document.text() as text:
            yield from _Walk(document, text).items()
        return
    # The parser wants UTF-8, so bytes that are that already are not decoded first.
    is_ready = document.encoding == "utf-8" and not re.search(rb"\r[^\n]", document.head)
    with document.open() if is_ready else document.text() as stream:
        yield from _lines(document, stream)


def is_by_line(document: Document) -> bool:
    lines = (line.strip() for line in document.opening.split("\n", 20))
    first, *others = [line for line in lines if line and not line.startswith(_REMARKS)] or [""]
    if first.startswith("[") or first.endswith(("{", "[", ",")) or (not others and _WRAPPER.search(first)):
        return False
    return suffix_of(document.name) != "json" or any(line[:1] + line[-1:] == "{}" for line in others)


def _lines(document: Document, stream: IO[Any]) -> Iterator[Item]:
    decode, read_line = msgspec.json.Decoder().decode, partial(stream.readline, MOST_RECORD_BYTES + 1)
    for number, line in enumerate(iter(read_line, stream.read(0)), 1):
        try:
            if len(line) > MOST_RECORD_BYTES:
                while line and line[-1:] not in ("\n", b"\n"):
                    line = read_line()
                yield Rejected(place_in(document.name, number), TOO_LARGE)
                continue
            try:
                value = decode(line)
            except (msgspec.DecodeError, UnicodeError):
                line = line if isinstance(line, str) else line.decode(errors="replace")
                line = line.strip().strip("\ufeff\x1e\x1a\0,")
                if not line or line.startswith(_REMARKS):
                    continue
                value = portable(_tolerant.decode(line))
            yield from _records(document, number, value)
        except ValueError as error:
            yield Rejected(place_in(document.name, number), f"it is not valid JSON: {_fault(error)}")
        except RecursionError:
            yield Rejected(place_in(document.name, number), TOO_DEEP)


def _records(document: Document, place: int | str, value: Any) -> Iterator[Item]:
    """The article that a value is, or those that it holds."""
    if isinstance(value, str) and value.startswith(("http://", "https://")):
        value = {"url": value}
    if not isinstance(value, dict):
        yield Rejected(place_in(document.name, place), "it is not a JSON object")
    elif (
        isinstance(value.get("text") or value.get("content"), str) or (held := _held(document, value)) is None
    ):
        yield _row(place, value)
    else:
        yield from (item for one in held for item in _records(document, place, one))


def _held(document: Document, value: dict[str, Any]) -> list[Any] | None:
    if value.get("status") == "error" and "message" in value:
        raise SerowError(f"{document.name} holds an error and no articles: {value['message']}")
    nested = {name: one for name, one in value.items() if isinstance(one, dict | list)}
    if not nested:
        return None
    chosen = document.options.columns
    if len(nested) == len(value) and all(isinstance(one, dict) for one in value.values()):
        if has_content(list(value), chosen) and not any("rendered" in one for one in value.values()):
            # pandas writes a frame column by column.
            return [{name: one.get(at) for name, one in value.items()} for at in next(iter(value.values()))]
        if all(has_content(list(one), chosen) for one in value.values()):
            return [{"id": name} | one for name, one in value.items()]
    if has_content(list(value), chosen) and not _is_feed(value):
        return None
    for name, one in nested.items():
        if isinstance(one, dict) and name in (*_LISTS, "_source", "article"):
            return [one]
        if isinstance(one, list) and (
            name in _LISTS or (one and isinstance(one[0], dict) and has_content(list(one[0]), chosen))
        ):
            return one
    return None


def _is_feed(value: dict[str, Any]) -> bool:
    return "jsonfeed" in str(value.get("version"))


def _row(place: int | str, record: dict[str, Any]) -> Item:
    if "date_gmt" in record:
        if record.get("status", "publish") != "publish" or record.get("type") in ("attachment", "page"):
            return Dropped("not a published post")
        kept = ("id", "link", "title", "content", "excerpt", "date", "date_gmt", "categories", "tags")
        record = {name: record[name] for name in kept if name in record}
    elif "content_html" in record or "content_text" in record:
        from serow.producer.formats.feeds import as_entry

        body = [record.pop(name, None) for name in ("content_text", "content_html")]
        return Row.of(place, as_entry(body[0] or body[1], is_summary=False) | record, is_page=True)
    return Row.of(place, record)


def _fault(error: ValueError) -> str:
    return (
        f"{error.msg.removesuffix(' at')} at column {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else str(error)
    )


class _Walk:
    """Steps through the wrappers round a list, and decodes one record at a time."""

    def __init__(self, document: Document, text: IO[str]) -> None:
        self._document, self._text = document, text
        self._buffer, self._at, self._line = "", 0, 1

    def items(self) -> Iterator[Item]:
        try:
            while self._next():
                yield from self._value(0)
        except RecursionError:
            raise self._error(TOO_DEEP) from None

    def _value(self, depth: int) -> Iterator[Item]:
        if depth > MOST_NESTING:
            raise RecursionError
        if self._take("["):
            while not self._take("]"):
                if self._next() == "[":
                    yield from self._value(depth + 1)
                else:
                    yield from _records(self._document, self._line, self._decode())
        elif self._next() == "{":
            yield from self._object(depth)
        else:
            yield from _records(self._document, self._line, self._decode())

    def _object(self, depth: int) -> Iterator[Item]:
        line, members, is_wrapper = self._line, dict[str, Any](), False
        self._take("{")
        while not self._take("}"):
            name = self._decode()
            if not isinstance(name, str) or not self._take(":"):
                raise self._error("it is not valid JSON")
            if name in _LISTS and not self._has_text(members) and self._next() in "[{":
                is_wrapper = True
                yield from self._value(depth + 1)
            else:
                members[name] = self._decode()
        if not is_wrapper or self._has_text(members):
            yield from _records(self._document, line, members)

    def _has_text(self, members: dict[str, Any]) -> bool:
        return "text" in find_fields(list(members), self._document.options.columns)

    def _next(self) -> str:
        """The next character that matters, or nothing at the end."""
        while True:
            self._move(_SPACE.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def _take(self, mark: str) -> bool:
        if is_there := self._next() == mark:
            self._at += 1
        return is_there

    def _decode(self) -> Any:
        self._next()
        while True:
            try:
                value, end = _tolerant.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                may_go_on = error.pos > len(self._buffer) - 12 or error.msg.startswith("Unterminated")
                if may_go_on and len(self._buffer) - self._at > MOST_RECORD_BYTES:
                    raise self._error(TOO_LARGE) from None
                if may_go_on and self._fill():
                    continue
                self._move(error.pos)
                raise self._error(
                    f"it is {'cut short' if may_go_on else 'not valid JSON'} ({error.msg})"
                ) from None
            # A number at the buffer's end may have more digits.
            if end < len(self._buffer) - 2 or not self._fill():
                break
        if _HALF_PAIR.search(self._buffer, self._at, end):
            value = portable(value)
        self._move(end)
        return value

    def _fill(self) -> bool:
        if more := self._text.read(max(4 * BLOCK, len(self._buffer) - self._at)):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _move(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _error(self, reason: str) -> SerowError:
        return SerowError(f"{place_in(self._document.name, self._line)}: {reason}.")
