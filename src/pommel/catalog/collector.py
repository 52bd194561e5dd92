"""Gathering a user's rows: each is checked by its game, and whatever is odd is written down."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from pommel.catalog.inheriting import inherited
from pommel.catalog.library import Layer
from pommel.catalog.normalizing import VAGUE, normalize
from pommel.catalog.rows import INHERITED, MAX_ROWS, Row, Rows, name_key, row_name
from pommel.catalog.spreadsheets import is_date
from pommel.errors import BadInput, TooLarge, quoted
from pommel.kernel.game import AnyGame
from pommel.messages import Message
from pommel.parsing.cells import is_blank, refuse_mistyped
from pommel.parsing.tables import HEADING, TITLE, AnyTable

MAX_CELL = 2_000
MAX_NAME = 200


class Problem(Struct, frozen=True):
    """A row, or a whole file, that was not taken."""

    file: str
    line: int
    name: str
    cause: str

    @property
    def message(self) -> str:
        place = self.file + f", line {self.line}" * bool(self.line)
        return Message.joined(": ", [place, *[self.name] * bool(self.name), self.cause])

    def __str__(self) -> str:
        return str(self.message)


class Remark(Struct, frozen=True):
    """Something assumed or passed over: for how many rows, and where the first of them is."""

    text: str
    rows: int
    file: str
    line: int


class RowCollector:
    """`shipped` are the rows, by table, that fill in what a user's row of the same name does not mention."""

    def __init__(self, game: AnyGame, shipped: Mapping[str, Rows], name: str) -> None:
        self.game = game
        self.shipped = shipped
        self.name = name
        self.tables: dict[str, dict[str, Row]] = defaultdict(dict)
        self.weapons: list[object] = []
        self.profile: dict[str, object] | None = None
        self.problems: list[Problem] = []
        self._refused: dict[str, str] = {}
        self._remarked = Counter[str]()
        self._first_places: dict[str, tuple[str, int]] = {}
        self._warned: set[str] = set()
        self._repeats: dict[str, int] = {}
        self._seen = 0
        self._has_range = any(column.name == "range" for column in game.weapons.columns)

    def add(self, table: AnyTable, cells: dict[str, str], file: str, line: int, *, partial: bool = False) -> None:
        """An empty cell says that there is no such figure. A `partial` row may also list only some traits."""
        self.count(1)
        blanked = [column for column, text in cells.items() if is_blank(text) or text.lower() in VAGUE]
        cells = {column: text for column, text in cells.items() if text}
        name = row_name(table, cells)
        try:
            _check_no_dates(cells)
            if table is self.game.weapons:
                for remark in normalize(cells, table.traits, has_range=self._has_range):
                    self.remark(remark, file, line)
            _tidy(table, cells)
            name = row_name(table, cells)
            if not name or (is_blank(name) and table is self.game.weapons):
                raise BadInput(f"The row has no {table.columns[0].name}.")
            if len(name) > MAX_NAME or max(map(len, cells.values())) > MAX_CELL:
                raise BadInput(f"A name holds {MAX_NAME} characters at most, and any other cell {MAX_CELL:,}.")
            _check_dice(cells)
            base = self._shipped_row(table, name_key(name))
            if base and (more := inherited(table, cells, base.cells, blanked, partial=partial)):
                cells |= more | {INHERITED: ", ".join(more).replace("_", " ")}
            key = self._free_key(table, cells, name, file, line)
            if key is None:
                return
            value, assumed = table.value_keeping_words(cells)
        except BadInput as error:
            self.refuse(file, line, name[:MAX_NAME], error.message, table)
            return
        self.tables[table.name][key] = Row(cells, file, line)
        if table is self.game.weapons:
            self.weapons.append(value)
        if INHERITED in cells:
            self.remark("what a row does not mention was kept from the shipped row", file, line)
        for what in assumed:
            self.remark(_assumption(what), file, line)

    def _shipped_row(self, table: AnyTable, key: str) -> Row | None:
        """A weapon's row can also stand for a row of another table that deals damage, as a crystal does."""
        row = self.shipped.get(table.name, {}).get(key)
        if row or table is not self.game.weapons:
            return row
        return next((rows[key] for rows in self.shipped.values() if key in rows and "damage" in rows[key].cells), None)

    def _free_key(self, table: AnyTable, cells: dict[str, str], name: str, file: str, line: int) -> str | None:
        """Books reuse names, so a second weapon of one name is numbered. None if the row is a mere repeat."""
        rows, key = self.tables[table.name], name_key(name)
        if key not in rows:
            return key
        if rows[key].cells == cells:
            self.remark("a row that repeats another was read once", file, line)
            return None
        if table is not self.game.weapons:
            raise BadInput(f"The same row stands at {rows[key].place}, with other figures.")
        first = key
        while key in rows:
            self._repeats[first] = self._repeats.get(first, 1) + 1
            cells["name"] = f"{name} ({self._repeats[first]})"
            key = name_key(cells["name"])
        self.warn("a name that was already taken was numbered, as in 'Club (2)'", file, line)
        return key

    def count(self, rows: int) -> None:
        self._seen += rows
        if self._seen > MAX_ROWS:
            raise TooLarge(f"There are more rows than the limit of {MAX_ROWS:,}.")

    def refuse(self, file: str, line: int, name: str, cause: str, table: AnyTable | None = None) -> None:
        self.problems.append(Problem(file, line, name, cause))
        if name and table is self.game.weapons:
            self._refused[name_key(name)] = self.problems[-1].message

    def remark(self, text: str, file: str, line: int) -> None:
        self._remarked[text] += 1
        self._first_places.setdefault(text, (file, line))

    def warn(self, text: str, file: str, line: int) -> None:
        """A remark that also stands in each result that the rows are used for."""
        self.remark(text, file, line)
        self._warned.add(text)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return tuple(Remark(text, rows, *self._first_places[text]) for text, rows in self._remarked.items())

    @property
    def warnings(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.text in self._warned]

    def layer(self, replace: bool) -> Layer:
        """A profile's weapons take the place of the sample's."""
        tables = {name: rows for name, rows in self.tables.items() if rows}
        taken = tables.get(self.game.weapons.name, {})
        refused = {key: cause for key, cause in self._refused.items() if key not in taken}
        return Layer(tables, self.profile, replace or self.profile is not None, refused, self.name)


@lru_cache(maxsize=256, typed=True)
def _assumption(what: str) -> Message:
    """The same few are made for row after row."""
    return Message("assumed {}", what)


def _check_no_dates(cells: dict[str, str]) -> None:
    for column, text in cells.items():
        if is_date(text) and column not in ("name", TITLE, HEADING):
            raise BadInput(
                f"{column}: {quoted(text)} is a date or a time, which a spreadsheet makes of a figure such as 1/2 or "
                "10/20/30. Format the column as text, and type the figure again."
            )


def _check_dice(cells: dict[str, str]) -> None:
    for column in "damage", "damage_large", "second_damage":
        try:
            refuse_mistyped(cells.get(column, ""))
        except BadInput as error:
            raise BadInput(Message("{}: {}.", column, error.message)) from None


def _tidy(table: AnyTable, cells: dict[str, str]) -> None:
    if table.tidy:
        table.tidy(cells)
    for column in (TITLE, HEADING, *[column for column, text in cells.items() if not text]):
        cells.pop(column, None)
