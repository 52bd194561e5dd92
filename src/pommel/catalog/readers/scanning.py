"""Finding the tables in a stream of raw rows, among titles, prose and repeated headers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from pommel.catalog.collector import RowCollector
from pommel.catalog.readers.headers import Header, header_of, known_headers, stacked
from pommel.catalog.readers.raw_rows import RawRow
from pommel.catalog.rows import MAX_ROWS, clean_cell
from pommel.catalog.spreadsheets import is_date
from pommel.parsing.tables import HEADING, TITLE, AnyTable

_DECIMAL = re.compile(r" *[0-9]{1,9}([.,])[0-9]{1,2}(?: ?[a-z.]{1,7})? *", re.I)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}(?![0-9.,])")
_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?", re.I)
_STARTS_AS_FIGURE = re.compile(r" *[dD]?[0-9]")
_SHORT = 80
_FIGURE = re.compile(r"[+-]?[0-9][0-9.,/ ]*")


def scan_for_tables(collector: RowCollector, file: str, stream: Iterable[RawRow]) -> list[str] | None:
    """Take every row under a header that the game knows. If there is none, give the likeliest that it does not."""
    rows = _filled(collector, stream)
    scanner = _Scanner(collector, file, _has_decimal_commas(rows))
    for row in _with_whole_headers(scanner.tables, rows):
        scanner.take(row)
    return None if scanner.found else next((each.cells for each in rows if len(each.cells) > 1), [])


def _filled(collector: RowCollector, stream: Iterable[RawRow]) -> list[RawRow]:
    """The rows that hold anything. They are counted as they come, so that too many are refused early."""
    rows, with_figures = [], 0
    for row in stream:
        if row.level or any(map(str.strip, row.cells)):
            rows.append(row)
            with_figures += len(row.cells) > 1 and _has_figures(row.cells)
            if with_figures > MAX_ROWS or len(rows) > 2 * MAX_ROWS:
                collector.count(len(rows))
    return rows


def _has_figures(texts: list[str]) -> bool:
    return any(map(_STARTS_AS_FIGURE.match, texts))


def _with_whole_headers(tables: Sequence[AnyTable], rows: list[RawRow]) -> Iterator[RawRow]:
    """A header on two lines becomes one."""
    joined = None
    for row, below in zip_longest(rows, rows[1:]):
        if joined:
            joined = None
        elif below and not (row.level or below.level) and not _has_figures(row.cells + below.cells):
            joined = stacked(tables, row.cells, below.cells)
            yield RawRow(below.line, joined, 0, row.sheet) if joined else row
        else:
            yield row


def _has_decimal_commas(rows: list[RawRow]) -> bool:
    """One figure such as 2,5 and none such as 2.5 settle that 1.500 is fifteen hundred."""
    marks = {found[1] for row in rows[:2_000] for cell in row.cells if (found := _DECIMAL.fullmatch(cell))}
    return marks == {","}


class _Scanner:
    def __init__(self, collector: RowCollector, file: str, decimal_commas: bool) -> None:
        self.decimal_commas = decimal_commas
        self.collector = collector
        self.file = file
        self.tables = (collector.game.weapons, *collector.game.tables)
        self.found = False
        self.header: Header | None = None
        self.outline: dict[int, str] = {}
        self.caption = self.heading = self.title = ""
        self.last_row = -1
        self.interrupted = True

    def take(self, row: RawRow) -> None:
        texts = list(map(clean_cell, row.cells))
        filled = list(filter(None, texts))
        place = f"{self.file}, sheet {row.sheet}" if row.sheet else self.file
        if row.level:
            self.outline = {level: text for level, text in self.outline.items() if level < row.level}
            self.outline[row.level], self.caption, self.header = "".join(filled), "", None
        elif len(filled) == 1:
            self._lone(filled[0], place, row.line, padded=len(texts) > 1)
        elif filled and not self._starts_table(texts, place, row.line):
            if self.header:
                self._row(self.header, texts, place, row.line)
            elif any(re.match(r"[0-9]*[dD][0-9]", text) for text in texts):
                self.collector.warn("a row with dice, under no header that is known, was passed over", place, row.line)

    def _lone(self, text: str, place: str, line: int, *, padded: bool) -> None:
        if self.header and (padded or line == self.last_row + 1) and len(text) <= _SHORT:
            self.collector.remark("a row with only one cell was read as a heading", place, line)
        self.caption = self.heading = text if len(text) <= _SHORT else ""
        self.interrupted = True

    def _starts_table(self, texts: list[str], place: str, line: int) -> bool:
        if sum([bool(_STARTS_AS_FIGURE.match(text)) for text in texts]) > (self.header is None) * len(texts) * 0.9:
            return False
        known = known_headers(self.tables, texts)
        header = header_of(self.tables, texts, self.caption, self.file) if known else None
        if header is None and not (known and self.interrupted and not any(map(_FIGURE.match, texts))):
            return False
        self.header, self.last_row, self.interrupted = header, line, False
        if header:
            self.found, self.heading = True, header.heading
            self.title = " > ".join(filter(None, (*self.outline.values(), self.caption)))
            for text in header.unread:
                self.collector.warn(f"the column {text[:40]!r} is not read", place, line)
        return True

    def _row(self, header: Header, texts: list[str], place: str, line: int) -> None:
        self.last_row, self.interrupted = line, False
        cells = {TITLE: self.title, HEADING: self.heading}
        for column, text in zip(header.columns, texts, strict=False):
            if column:
                cells[column] = ", ".join(filter(None, (cells.get(column), text)))
        if surplus := list(filter(None, texts[len(header.columns) :])):
            if (last := header.columns[-1]) != header.table.traits:
                cause = "The row has more cells than the header. Put quotation marks around a cell with a comma."
                self.collector.refuse(place, line, cells.get("name", "")[:_SHORT], cause, header.table)
                return
            cells[last] = ", ".join(filter(None, (cells.get(last), *surplus)))
        if _TOTAL.fullmatch(cells.get("name", "")) and "d" not in cells.get("damage", "").lower():
            self.collector.remark("a row of totals was passed over", place, line)
            return
        if self.decimal_commas:
            cells |= {column: _with_plain_marks(text) for column, text in cells.items() if column != "name"}
        for column, unit in header.units.items():
            if _FIGURE.fullmatch(figure := cells.get(column, "")) and not is_date(figure):
                cells[column] += f" {unit}"
        self.collector.add(header.table, cells, place, line)


def _with_plain_marks(text: str) -> str:
    """A figure from a table with decimal commas, written so that it cannot be taken the other way."""
    found = _THOUSANDS.match(text)
    if found is None:
        return text
    return (found[0].replace(".", "") if "." in found[0] else found[0] + "0") + text[found.end() :]
