"""Any file of tables as one stream of records: rows of cells, headings and lines of prose."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO

from msgspec import Struct

from pommel.errors import BadInput

Recognise = Callable[[list[str]], int]
"""How many of these cells are known column headers."""


class Record(Struct, gc=False):
    """Prose and headings have one cell. A heading's `level` starts at 1. `sheet` is a workbook's sheet."""

    line: int
    cells: list[str]
    level: int = 0
    sheet: str = ""


def delimited(name: str, text: str, recognise: Recognise) -> Iterator[Record]:
    """Split on whichever separator makes the best header of some line."""
    lines = text[:200_000].split("\n")[:2_000]

    def best_header(split: Callable[[str], list[str]]) -> int:
        return max(
            (recognise(cells) for line in lines if len(line) < 2_000 and len(cells := split(line)) > 1),
            default=0,
        )

    scores = {mark: best_header(lambda line, mark=mark: line.split(mark)) for mark in "\t,;|"}  # type: ignore[misc]
    mark = max(scores, key=scores.__getitem__)
    if best_header(_spaced) > scores[mark]:
        return (Record(number, _spaced(line)) for number, line in enumerate(text.split("\n"), 1))
    return iter(_quoted(name, text, mark))


def _spaced(line: str) -> list[str]:
    return re.split(r" {2,}", line.strip())


def _quoted(name: str, text: str, mark: str) -> list[Record]:
    reader = csv.reader(StringIO(text), delimiter=mark, skipinitialspace=True, strict=True)
    records, line = [], 1
    try:
        for cells in reader:
            records.append(Record(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if mark != "\t":
            raise BadInput(f"{name}, line {line}: {error}. Look for a stray quotation mark.") from None
        # A table pasted from a page has tabs and no quoting, so its quotation marks are just text.
        return [Record(number, each.split(mark)) for number, each in enumerate(text.split("\n"), 1)]
    return records
