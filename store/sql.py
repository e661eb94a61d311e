"""The few statements that SQLite and PostgreSQL spell differently."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, Connection, Double, Row, Table, cast, extract, func, literal

MOST_ROWS = 256


def now(connection: Connection) -> ColumnElement[float]:
    """Seconds since 1970 on the database's clock, so that workers' own clocks need not agree."""
    if connection.dialect.name == "sqlite":
        return literal(time.time(), Double)
    return cast(extract("epoch", func.statement_timestamp()), Double)


def insert_rows(
    connection: Connection, table: Table, names: Sequence[str], rows: Sequence[Sequence[Any]], tail: str = ""
) -> list[Row[Any]]:
    """Insert many rows in few statements. `tail` holds any ON CONFLICT and RETURNING clauses.

    A statement for each row would cost several times as much, mostly in handing the GIL back and forth.
    """
    head = f"INSERT INTO {table.name} ({', '.join(names)})"
    statements: list[tuple[str, tuple[Any, ...]]] = []
    if connection.dialect.name == "sqlite":
        for group in _in_powers_of_two(rows):
            marks = ",".join([f"({','.join('?' * len(names))})"] * len(group))
            statements.append((f"VALUES {marks}", tuple(chain.from_iterable(group))))
    elif rows:
        arrays = ", ".join(f"%b::{table.c[name].type.compile(connection.dialect)}[]" for name in names)
        statements.append((f"SELECT * FROM unnest({arrays})", tuple(map(list, zip(*rows, strict=True)))))
    results = (connection.exec_driver_sql(f"{head} {source} {tail}", values) for source, values in statements)
    return [row for result in results if result.returns_rows for row in result.all()]


def _in_powers_of_two(rows: Sequence[Sequence[Any]]) -> Iterator[Sequence[Sequence[Any]]]:
    """SQLite compiles a statement for each length, and keeps it with its last values, so lengths are few."""
    start = 0
    while left := len(rows) - start:
        length = min(2 ** (left.bit_length() - 1), MOST_ROWS)
        yield rows[start : start + length]
        start += length
