"""Results as files."""

import csv
import io
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import msgspec

from serow.store.results import Result

Results = Callable[[], Iterator[Result]]
"""Called once for each pass: a table needs all its columns before its first row."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_jsonl(results: Results, file: BinaryIO) -> None:
    encode = msgspec.json.Encoder().encode
    file.writelines(encode(result.as_row()) + b"\n" for result in results())


def write_csv(results: Results, file: BinaryIO) -> None:
    """With a byte order mark, without which Excel misreads all but ASCII."""
    columns = dict.fromkeys(name for name in Result.__struct_fields__ if name != "extra")
    for result in results():
        columns |= dict.fromkeys(result.as_row())
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_cell, columns))
    rows = (result.as_row() for result in results())
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
    text.detach()


def _cell(value: Any) -> Any:
    if isinstance(value, dict | list):
        return msgspec.json.encode(value).decode()
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


WRITERS: dict[str, Callable[[Results, BinaryIO], None]] = {"jsonl": write_jsonl, "csv": write_csv}
