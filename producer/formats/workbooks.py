"""Spreadsheets: xlsx, xls, xlsb and ods."""

import zipfile
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from serow.pipeline.errors import SerowError
from serow.producer.columns import HEADER_WITHIN, check_header, header_score, listed
from serow.producer.records import Item, Row
from serow.producer.streams import Document, check_expansion


def read(document: Document) -> Iterator[Item]:
    """Every visible sheet that has a header of articles, or the one that the user names."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    wanted, chosen = document.options.sheet, document.options.columns
    with document.seekable() as stream:
        if zipfile.is_zipfile(stream):
            parts = zipfile.ZipFile(stream).infolist()
            if any(part.filename.startswith(("word/", "ppt/")) for part in parts):
                raise SerowError(f"{document.name} is no workbook. Save it as plain text or HTML.")
            check_expansion(
                document.name,
                *map(sum, zip(*((one.compress_size, one.file_size) for one in parts), strict=True)),
            )
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
    visible = [one.name for one in book.sheets_metadata if one.visible == SheetVisibleEnum.Visible]
    sheets = (
        [name for name in book.sheet_names if name.casefold() == wanted.casefold()] if wanted else visible
    )
    if not sheets:
        raise SerowError(f"{document.name} has no sheet {wanted!r}, only {listed(book.sheet_names)}.")
    used, first_row = [], list[Any]()
    for name in sheets:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        numbered = enumerate(sheet.iter_rows(), 1) if sheet.height else enumerate(())
        rows = ((number, row) for number, row in numbered if any(str(cell).strip() for cell in row))
        top = list(islice(rows, HEADER_WITHIN))
        scores = [header_score(row, chosen) for _, row in top]
        first_row = first_row or (top[0][1] if top else [])
        if not any(scores):
            continue
        at = scores.index(max(scores))
        header = top[at][1]
        check_header(f"{document.name}, sheet {name!r},", header, chosen)
        used.append(name)
        for number, row in chain(top[at + 1 :], rows):
            if row == header:
                continue
            cells = [
                (title, _typed(cell)) for title, cell in zip(header, row, strict=True) if title or cell != ""
            ]
            yield Row(f"sheet {name!r}, row {number}", *zip(*cells, strict=True))
    if not used:
        check_header(document.name, first_row, chosen)
    others = [name for name in book.sheet_names if name not in used]
    passed = f", and not {listed(others)}. --sheet names another" if others else ""
    document.note(f"read the sheet{'s' * (len(used) > 1)} {listed(used)}{passed}.")


def _typed(cell: Any) -> Any:
    """A workbook keeps every number as a fraction."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
