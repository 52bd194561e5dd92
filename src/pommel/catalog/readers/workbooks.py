"""Tables in XLSX and ODS workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import cast

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from pommel.catalog.files import MAX_BYTES, File
from pommel.catalog.readers.raw_rows import RawRow
from pommel.catalog.rows import cell_text
from pommel.errors import TooLarge

MAX_CELLS = 10_000_000


def workbook_rows(file: File) -> Iterator[RawRow]:
    try:
        if file.data.startswith(b"PK"):
            _check_size(file)
        book = CalamineWorkbook.from_filelike(BytesIO(file.data))
        merges = b"content.xml" not in file.data  # The reader has none for ODS.
        sheets = {
            name: _rows(book.get_sheet_by_name(name, load_merged_cells=merges), merges) for name in book.sheet_names
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise file.error(f"is not a workbook that can be read: {str(error).rstrip('.')}.") from None
    for name, rows in sheets.items():
        sheet = name if len(sheets) > 1 else ""
        yield RawRow(0, [name], 1, sheet)
        for number, row in enumerate(rows, 1):
            yield RawRow(number, [cell if type(cell) is str else cell_text(cell) for cell in row], 0, sheet)


def _rows(sheet: CalamineSheet, merges: bool) -> list[list[object]]:
    """A cell merged down several rows stands in each of them."""
    rows = cast(list[list[object]], sheet.to_python(skip_empty_area=False))
    for (top, column), (bottom, _) in (merges and sheet.merged_cell_ranges) or ():
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row):
                row[column] = rows[top][column]
    return rows


def _check_size(file: File) -> None:
    """The reader lays a sheet out in full, so one far-off cell could ask for gigabytes."""
    with zipfile.ZipFile(BytesIO(file.data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise TooLarge(f"{file.name} unpacks to more than the limit of {MAX_BYTES // 10**6} MB.")
        sheets = [
            archive.read(name) for name in archive.namelist() if re.search(r"worksheets/[^/]*$|^content.xml", name)
        ]
    if sum(map(_extent, sheets)) > MAX_CELLS:
        raise TooLarge(f"{file.name} spans more than the limit of {MAX_CELLS:,} cells. Delete its far-off cells.")


def _extent(xml: bytes) -> int:
    if b"<table:table-row" in xml:
        rows = columns = height = 0
        for row in xml.split(b"<table:table-row")[1:]:
            rows += int(repeat[1]) if (repeat := re.match(rb'[^>]*rows-repeated="([0-9]{1,9})"', row)) else 1
            if (end := row.rfind(b"office:value-type")) >= 0:
                repeats = re.findall(rb'columns-repeated="([0-9]{1,9})"', row[: row.find(b">", end)])
                height, columns = (
                    rows,
                    max(columns, row.count(b"<table:table-cell", 0, end) + sum(map(int, repeats))),
                )
        return height * columns
    filled = re.findall(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^>/]*>', xml)
    widths = {
        sum((letter - 64) * 26**at for at, letter in enumerate(reversed(each))) for each in {c for c, _ in filled}
    }
    return max(widths, default=0) * max((int(row) for _, row in filled), default=0)
