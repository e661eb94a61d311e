"""Splitting delimited text into records, where quotes may be stray."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from serow.producer.records import MOST_RECORD_BYTES

MOST_MENDED_LINES = 200

_LINE = re.compile(".*\n")

csv.field_size_limit(max(csv.field_size_limit(), MOST_RECORD_BYTES))


class Lines:
    """Lines that can be put back. `taken` holds those of the record being read."""

    def __init__(self, text: IO[str], block: int) -> None:
        """It reads `block` characters ahead, which must be none for a pipe that may be slow."""
        self._text, self._block = text, block
        self._buffer, self._at = "", 0
        self._back: deque[str] = deque()
        self.taken: list[str] = []
        self.number = 0

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        if self._back:
            line = self._back.popleft()
        else:
            if self._at == len(self._buffer):
                self._fill()
            end = self._buffer.find("\n", self._at) + 1 or len(self._buffer)
            line, self._at = self._buffer[self._at : end], end
        if not line:
            raise StopIteration
        self.number += 1
        self.taken.append(line)
        return line

    def keep(self, count: int) -> None:
        """Put back all that was taken but the first few."""
        self.number -= len(self.taken[count:])
        self._back.extendleft(reversed(self.taken[count:]))
        del self.taken[count:]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return None if self._back else pattern.match(self._buffer, self._at)

    def pass_over(self, found: re.Match[str], count: int) -> None:
        self._at, self.number = found.end(), self.number + count

    def _fill(self) -> None:
        block, end = self._text.read(self._block), self._text.readline(MOST_RECORD_BYTES + 1)
        self._buffer, self._at = block + end, 0
        while end and not end.endswith("\n") and len(end) > MOST_RECORD_BYTES:
            end = self._text.readline(MOST_RECORD_BYTES + 1)


class Records:
    """Records by the rules of CSV. One that breaks them is mended by itself, and swallows no other."""

    def __init__(self, lines: Lines, separator: str, width: int) -> None:
        self._lines, self._width = lines, width
        # In a single column, commas belong to the text.
        self._between = separator if width > 1 else "\x1f"
        mark = re.escape(self._between)
        self._regular = re.compile(
            mark.join([rf' *+("[^"]*+(?:""[^"]*+)*+"|(?!")[^{mark}\n]*+)'] * width) + "\n"
        )
        # A quote before a comma and a space is prose, as in: "Run", he said.
        self._lenient = re.compile(rf' *"(.*?)" *(?={mark}(?! [^"])|\Z)|([^{mark}]*)', re.DOTALL)

    def __iter__(self) -> Iterator[tuple[int, list[str] | None]]:
        """Each record's first line, and its cells, or None if it is too large."""
        lines = self._lines
        reader = csv.reader(lines, delimiter=self._between, strict=True, skipinitialspace=True)
        while True:
            number = lines.number + 1
            if cells := self._next_if_regular():
                yield number, cells
                continue
            lines.taken = []
            try:
                cells = next(reader)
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

    def _next_if_regular(self) -> list[str] | None:
        """On long texts one match is much faster than the csv module, which goes letter by letter."""
        if not (found := self._lines.match(self._regular)):
            return None
        record = found[0]
        count = record.count("\n")
        if count > 1 and all(self._is_row(line[0]) for line in _LINE.finditer(record)):
            return None
        self._lines.pass_over(found, count)
        return [cell[1:-1].replace('""', '"') if cell[:1] == '"' else cell for cell in found.groups()]

    def _is_row(self, line: str) -> bool:
        """Whether a line looks like a whole row, and not like a paragraph inside a cell."""
        if self._width == 1 or line.count(self._between) != self._width - 1:
            return False
        first = line.partition(self._between)[0]
        return (
            bool(first)
            if self._between == "\t"
            else f"{self._between} " not in line and not re.search(r"\s", first)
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
                if not re.search(rf'" *({re.escape(self._between)}|$)', lines.taken[-1]):
                    continue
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
        while at <= len(record) and len(cells) <= self._width and (cell := self._lenient.match(record, at)):
            quoted, bare = cell.groups()
            cells.append(bare if quoted is None else quoted.replace('""', '"').replace('\\"', '"'))
            is_open |= quoted is None and bare.startswith('"')
            at = cell.end() + 1
        return cells, is_open
