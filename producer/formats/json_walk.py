"""Streaming a JSON document of any size."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from serow.pipeline.errors import SerowError
from serow.producer.cleaning import portable
from serow.producer.columns import find_fields
from serow.producer.formats.json_values import LISTS, records_in, tolerant
from serow.producer.records import (
    MOST_NESTING,
    MOST_RECORD_BYTES,
    TOO_DEEP,
    TOO_LARGE,
    Item,
    Rejected,
    place_in,
)
from serow.producer.streams import BLOCK, Document

_SPACE = re.compile(r"(?:[\s,\ufeff\x1e]+|(?://|#).*|```\w*)*+")
_FIRST_KEY = re.compile(r'\{\s*("[^"]*")')
_HALF_PAIR = re.compile(r"\\u[dD][89a-fA-F]")


class Walk:
    """Steps through the wrappers round a list, and decodes one record at a time."""

    def __init__(self, document: Document, text: IO[str]) -> None:
        self._document, self._text = document, text
        self._buffer, self._at, self._line = "", 0, 1
        self._is_read = False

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
                    yield from self._member()
        elif self._next() == "{":
            yield from self._object(depth)
        else:
            yield from records_in(self._document, self._line, self._decode())

    def _member(self) -> Iterator[Item]:
        """After a broken record, a list goes on where the next starts with the same key."""
        line, start = self._line, _FIRST_KEY.match(self._buffer, self._at)
        try:
            value = self._decode()
        except SerowError:
            following = start and re.compile(rf",\s*\{{\s*{re.escape(start[1])}\s*:")
            while following and not (found := following.search(self._buffer, max(0, self._at - 1))):
                if len(self._buffer) - self._at > 2 * MOST_RECORD_BYTES or not self._fill():
                    raise
            if not following or not found:
                raise
            self._move(max(self._at, found.start()))
            yield Rejected(place_in(self._document.name, line), "it is not valid JSON, or is too large")
        else:
            yield from records_in(self._document, line, value)

    def _object(self, depth: int) -> Iterator[Item]:
        line, members, is_wrapper, has_text = self._line, dict[str, Any](), False, False
        self._take("{")
        while not self._take("}"):
            name = self._decode()
            if not isinstance(name, str) or not self._take(":"):
                raise self._error("it is not valid JSON")
            has_text = has_text or "text" in find_fields([name], self._document.options.columns)
            if name in LISTS and not (has_text or "columns" in members) and self._next() in "[{":
                is_wrapper = True
                yield from self._value(depth + 1)
            else:
                members[name] = self._decode()
        if (members and not is_wrapper) or has_text:
            yield from records_in(self._document, line, members)

    def _next(self) -> str:
        """The next character that matters, or nothing at the end."""
        while True:
            end = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if end - self._at > MOST_RECORD_BYTES:
                raise self._error(TOO_LARGE)
            # A comment, or the mark that opens one, may go on past the buffer's end.
            if end < len(self._buffer) - 2 or not self._fill():
                self._move(end)
                return self._buffer[end : end + 1]

    def _take(self, mark: str) -> bool:
        if is_there := self._next() == mark:
            self._at += 1
        return is_there

    def _decode(self) -> Any:
        self._next()
        while True:
            try:
                value, end = tolerant.raw_decode(self._buffer, self._at)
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
        wanted = max(4 * BLOCK, len(self._buffer) - self._at)
        if more := "" if self._is_read else self._text.read(wanted):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        self._is_read = len(more) < wanted
        return bool(more)

    def _move(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _error(self, reason: str) -> SerowError:
        return SerowError(f"{place_in(self._document.name, self._line)}: {reason}.")
