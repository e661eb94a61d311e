"""From what the user names to a stream of articles."""

import csv
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from serow.pipeline.articles import Article
from serow.pipeline.errors import SerowError

Input = str | Path | Iterable[Mapping[str, Any]]
"""A path, or records that are already in memory."""

_NAMES = {
    "content": "text",
    "body": "text",
    "headline": "title",
    "link": "url",
    "conservation_label": "label",
}


class ReadOptions(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    columns: dict[str, str] = {}
    """The user's name for any field that Serow does not recognise by itself."""


class Rejected(NamedTuple):
    place: str
    reason: str


def read(inputs: Sequence[Input], options: ReadOptions) -> Iterator[Article | Rejected]:
    names = _NAMES | {column: field for field, column in options.columns.items()}
    for one in inputs:
        for number, record in enumerate(_records(one), 1):
            fields = {names.get(name, name): value for name, value in record.items()}
            known = {
                name: str(fields.pop(name) or "").strip()
                for name in ("id", "url", "title", "text")
                if name in fields
            }
            article = msgspec.convert(known | {"extra": fields}, Article)
            yield (
                article if article.title or article.text else Rejected(f"record {number}", "no title or text")
            )


def _records(one: Input) -> Iterator[Mapping[str, Any]]:
    if not isinstance(one, str | Path):
        yield from one
        return
    if not Path(one).is_file():
        raise SerowError(f"There is no file named {one}.")
    with Path(one).open(encoding="utf-8", newline="") as lines:
        yield from map(msgspec.json.decode, lines) if str(one).endswith(".jsonl") else csv.DictReader(lines)
