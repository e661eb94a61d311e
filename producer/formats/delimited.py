"""CSV and TSV as people save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from serow.producer.columns import HEADER_WITHIN, check_header, header_score
from serow.producer.records import MOST_RECORD_BYTES, TOO_LARGE, Item, Rejected, Row, place_in
from serow.producer.streams import Document

SEPARATORS = ",\t;|"
MOST_MENDED_LINES = 200

csv.field_size_limit(max(csv.field_size_limit(), MOST_RECORD_BYTES))


def find_header(document: Document) -> tuple[int, str] | None:
    """The number of lines above the header, and its separator: those that bring out most known names."""
    lines = re.split(r"\r\n|\r|\n", document.opening, maxsplit=HEADER_WITHIN)[:HEADER_WITHIN]
    best, found = 0, None
    for above, line in enumerate(lines):
        for separator in SEPARATORS if len(line) < 20_000 else ():
            if separator in line or separator == ",":
                score = header_score(_cells(line, separator), document.options.columns)
                if score > best:
                    best, found = score, (above, separator)
        if best > 2:
            break
    return found


def read(document: Document) -> Iterator[Item]:
    if not (header := find_header(document)):
        from serow.producer.formats.texts import is_list_of_links, read_links

        if is_list_of_links(document):
            yield from read_links(document)
            return
        first = document.opening.strip().splitlines()[0]
        check_header(document.name, _cells(first, max(SEPARATORS, key=first.count)), document.options.columns)
        return
    above, separator = header
    with document.text() as text:
        lines = _Lines(text)
        for _ in range(above):
            next(lines)
        names = tuple(next(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        check_header(document.name, names, document.options.columns)
        yield from _rows(document, _Table(lines, separator, len(names)), names)


def _rows(document: Document, table: "_Table", names: tuple[str, ...]) -> Iterator[Item]:
    width = len(names)
    named = max(at for at, name in enumerate(names, 1) if name.strip())
    for number, cells in table:
        if cells is None:
            yield Rejected(place_in(document.name, number), TOO_LARGE)
        elif not any(cell and not cell.isspace() for cell in cells) or tuple(cells) in (names, ("```",)):
            continue
        elif len(cells) > width and any(map(str.strip, cells[width:])):
            reason = f"it has {len(cells)} cells and the header {width}. Put quotes round text that holds a "
            yield Rejected(place_in(document.name, number), reason + repr(table.separator))
        elif len(cells) == 1 and named > 1:
            reason = f"it has one cell and the header {width}. Put quotes round text that spans lines"
            yield Rejected(place_in(document.name, number), reason)
        elif named < width and not any(cells[named:]):
            yield Row(number, names[:named], cells + [""] * (named - len(cells)))
        else:
            yield Row(number, names, cells + [""] * (width - len(cells)))


class _Lines:
    """Lines that can be put back. `taken` holds those of the record being read."""

    def __init__(self, text: IO[str]) -> None:
        self._read = text.readline
        self._back: deque[str] = deque()
        self.taken: list[str] = []
        self.number = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if not (line := self._back.popleft() if self._back else self._read(MOST_RECORD_BYTES + 1)):
            raise StopIteration
        if len(line) > MOST_RECORD_BYTES and not line.endswith("\n"):
            while (rest := self._read(MOST_RECORD_BYTES)) and not rest.endswith("\n"):
                pass
            line += "\n"
        self.number += 1
        self.taken.append(line)
        return line

    def keep(self, count: int) -> None:
        """Put back all that was taken but the first few."""
        self.number -= len(self.taken[count:])
        self._back.extendleft(reversed(self.taken[count:]))
        del self.taken[count:]


class _Table:
    """Records by the rules of CSV. One that breaks them is mended by itself, and swallows no other."""

    def __init__(self, lines: _Lines, separator: str, width: int) -> None:
        self._lines, self.separator, self._width = lines, separator, width
        # In a single column, commas belong to the text.
        self._between = separator if width > 1 else "\x1f"
        mark = re.escape(self._between)
        # A quote before a comma and a space is prose, as in: "Run", he said.
        self._cell = re.compile(rf' *"(.*?)" *(?={mark}(?! [^"])|\Z)|([^{mark}]*)', re.DOTALL)

    def __iter__(self) -> Iterator[tuple[int, list[str] | None]]:
        lines = self._lines
        reader = csv.reader(lines, delimiter=self._between, strict=True, skipinitialspace=True)
        while True:
            lines.taken, number = [], lines.number + 1
            try:
                cells: list[str] | None = next(reader)
            except StopIteration:
                return
            except csv.Error:
                cells = None
            if len(lines.taken[0]) > MOST_RECORD_BYTES:
                lines.keep(1)
                cells = None
            elif cells is None or (len(lines.taken) > 1 and all(map(self._is_row, lines.taken))):
                cells = self._mended()
            yield number, cells

    def _is_row(self, line: str) -> bool:
        """Whether a line looks like a whole row, and not like a paragraph inside a cell."""
        if self._width == 1 or line.count(self._between) != self._width - 1:
            return False
        first = line.partition(self._between)[0]
        return (
            bool(first)
            if self._between == "\t"
            else not re.search(r"\s", first) and f"{self._between} " not in line
        )

    def _mended(self) -> list[str] | None:
        lines = self._lines
        is_huge = sum(map(len, lines.taken)) > MOST_RECORD_BYTES
        lines.keep(1)
        cells, is_open = self._leniently(lines.taken[0])
        if self._between == "\t" and len(cells) < self._width and self._is_row(lines.taken[0]):
            return lines.taken[0].rstrip("\n").split("\t")
        with suppress(StopIteration):
            while is_open and len(lines.taken) < MOST_MENDED_LINES and not self._starts_row(next(lines)):
                longer, is_open = self._leniently("".join(lines.taken))
                if not is_open and len(longer) == self._width:
                    return longer
        if is_huge and is_open and len(lines.taken) == MOST_MENDED_LINES:
            while (line := next(lines, None)) is not None and '"' not in line.replace('""', ""):
                lines.taken.clear()
            return None
        lines.keep(1)
        return cells

    def _starts_row(self, line: str) -> bool:
        first, between, rest = line.partition(self._between)
        is_key = between and '"' not in first and not re.search(r"\s", first) and not rest.startswith(" ")
        return self._is_row(line) or bool(
            is_key and (rest.startswith('"') or rest.count(between) >= self._width - 2)
        )

    def _leniently(self, record: str) -> tuple[list[str], bool]:
        """The cells, with stray quotes as text, and whether a quote is left open."""
        record, cells, at, is_open = record.rstrip("\n"), list[str](), 0, False
        while at <= len(record) and len(cells) <= self._width and (cell := self._cell.match(record, at)):
            quoted, bare = cell.groups()
            cells.append(bare if quoted is None else quoted.replace('""', '"').replace('\\"', '"'))
            is_open |= quoted is None and bare.startswith('"')
            at = cell.end() + 1
        return cells, is_open


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
