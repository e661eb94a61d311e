"""JSON Lines, and telling them from a JSON document."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import msgspec

from serow.producer.cleaning import portable
from serow.producer.decoding import MARK_LOST
from serow.producer.formats.json_values import LISTS, records_in, tolerant
from serow.producer.formats.json_walk import Walk
from serow.producer.records import MOST_RECORD_BYTES, TOO_DEEP, TOO_LARGE, Item, Rejected, place_in
from serow.producer.streams import Document

_WRAPPER = re.compile(rf'"({"|".join(LISTS)})"\s*:\s*[\[{{]')
_REMARKS = ("//", "#", "```")


def read(document: Document) -> Iterator[Item]:
    if not is_by_line(document):
        with document.text() as text:
            yield from Walk(document, text).items()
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
    return document.suffix != "json" or any(line[:1] + line[-1:] == "{}" for line in others)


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
                line = line if isinstance(line, str) else line.decode(errors=MARK_LOST)
                line = line.strip().strip("\ufeff\x1e\x1a\0,")
                if not line or line.startswith(_REMARKS):
                    continue
                value = portable(tolerant.decode(line))
            yield from records_in(document, number, value)
        except ValueError as error:
            yield Rejected(place_in(document.name, number), f"it is not valid JSON: {_fault(error)}")
        except RecursionError:
            yield Rejected(place_in(document.name, number), TOO_DEEP)


def _fault(error: ValueError) -> str:
    return (
        f"{error.msg.removesuffix(' at')} at column {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else str(error)
    )
