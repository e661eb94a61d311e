"""CSV and TSV as people save them."""

import csv
import re
from collections.abc import Iterator

from serow.producer.columns import HEADER_WITHIN, check_header, header_score
from serow.producer.formats.csv_records import Lines, Records
from serow.producer.records import TOO_LARGE, Item, Rejected, Row, place_in
from serow.producer.streams import BLOCK, Document

SEPARATORS = ",\t;|"


def find_header(document: Document) -> tuple[int, str] | None:
    """The number of lines above the header, and its separator: those that bring out most known names."""
    lines = re.split(r"\r\n|\r|\n", document.opening, maxsplit=HEADER_WITHIN)[:HEADER_WITHIN]
    best, found = 0, None
    for above, line in enumerate(lines):
        for separator in SEPARATORS if len(line) < 20_000 else ():
            if separator in line or separator == ",":
                score = header_score(_cells(line, separator), document.options.columns)
                # Over a single column, a title such as "Article" scores as well as the header.
                is_under_title = (
                    found and score == best and above > found[0] and not lines[found[0] + 1].strip()
                )
                if score > best or is_under_title:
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
        lines = Lines(text, 0 if document.is_pipe else 2 * BLOCK)
        for _ in range(above):
            next(lines)
        names = tuple(next(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
        check_header(document.name, names, document.options.columns)
        yield from _rows(document, Records(lines, separator, len(names)), names, separator)


def _rows(document: Document, records: Records, names: tuple[str, ...], separator: str) -> Iterator[Item]:
    width = len(names)
    named = max(at for at, name in enumerate(names, 1) if name.strip())
    for number, cells in records:
        if cells is None:
            yield Rejected(place_in(document.name, number), TOO_LARGE)
        elif not any(cell and not cell.isspace() for cell in cells) or tuple(cells) in (names, ("```",)):
            continue
        elif len(cells) > width and any(map(str.strip, cells[width:])):
            reason = f"it has {len(cells)} cells and the header {width}. Put quotes round text that holds a "
            yield Rejected(place_in(document.name, number), reason + repr(separator))
        elif len(cells) == 1 and named > 1:
            reason = f"it has one cell and the header {width}. Put quotes round text that spans lines"
            yield Rejected(place_in(document.name, number), reason)
        elif named < width and not any(cells[named:]):
            yield Row(number, names[:named], cells + [""] * (named - len(cells)))
        else:
            yield Row(number, names, cells + [""] * (width - len(cells)))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
