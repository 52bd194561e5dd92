"""Laying out cells that span rows and columns."""

MAX_COLUMNS = 500


class Spans:
    """One table's. A cell repeats in the rows that it spans, and leaves blank the further columns."""

    def __init__(self) -> None:
        self._hanging: dict[int, tuple[int, str]] = {}

    def place(self, row: list[str], text: str, columns: int = 1, rows: int = 1) -> None:
        self.fill(row)
        if len(row) < MAX_COLUMNS:
            if rows > 1:
                self._hanging[len(row)] = rows - 1, text
            row += [text] + [""] * (min(columns, 50) - 1)

    def fill(self, row: list[str]) -> None:
        """Add the cells that hang down from above at the row's end."""
        while (above := self._hanging.get(len(row))) and above[0]:
            self._hanging[len(row)] = above[0] - 1, above[1]
            row.append(above[1])
