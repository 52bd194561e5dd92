"""What every reader of tables gives: one stream of rows of cells, headings and lines of prose."""

from msgspec import Struct


class RawRow(Struct, gc=False):
    """Prose and headings have one cell. A heading's `level` starts at 1. `sheet` is a workbook's sheet."""

    line: int
    cells: list[str]
    level: int = 0
    sheet: str = ""
