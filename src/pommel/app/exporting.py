"""A game's figures as files to edit, and an attack as plain dice."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Any

from msgspec import Struct

from pommel.app.stage import Stage
from pommel.catalog.library import Library
from pommel.catalog.rows import Row, spreadsheet_cell
from pommel.errors import BadInput, quoted
from pommel.kernel.referee import Referee
from pommel.kernel.sheets import Macro
from pommel.kernel.tables import Table


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    safe = ([spreadsheet_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows))
    csv.writer(text, lineterminator="\n").writerows(safe)
    return text.getvalue()


def _as_csv(table: Table[Any], rows: Iterable[Row]) -> str:
    names = [column.name for column in table.columns]
    return csv_text(names, ([row.cells.get(name, "") for name in names] for row in rows))


def _as_toml(library: Library, table: Table[Any], rows: Iterable[Row]) -> str:
    from tomli_w import dumps

    entries = (
        dumps({each.name: row.cells[each.name] for each in table.columns if row.cells.get(each.name)}) for row in rows
    )
    return dumps({"game": library.game.id}) + "".join(f"\n[[{table.name}]]\n{entry}" for entry in entries)


def catalog_text(library: Library, format: str = "csv", *, template: bool = False) -> str:
    """The weapons in a form that imports back equal. A `template` has two of them, renamed, to copy from."""
    if format not in ("csv", "toml"):
        raise BadInput(f"--format: {quoted(format)} is not csv or toml.", field="format")
    table = library.game.weapons
    rows = list(library.rows(table).values())
    if template:
        kinds = {facts.type: key for key, facts in reversed(library.facts.items()) if facts.damage and facts.traits}
        examples = [library.rows(table)[key] for key in list(kinds.values())[:-3:-1]] or rows[:1]
        rows = [Row(row.cells | {"name": f"Homebrew {row.cells['name'].lower()}"}) for row in examples]
    if format == "csv":
        return _as_csv(table, rows)
    legend = "".join(f"# {column.name}: {column.help}\n" for column in table.columns) if template else ""
    return legend + _as_toml(library, table, rows)


def stand_in_files(library: Library) -> dict[str, str]:
    """Each stand-in table, or the sample profile, by file name."""
    game = library.game
    if game.profile_file:
        return {game.profile_file: game.shipped("data", game.profile_file)}
    tables = [table for table in (game.weapons, *game.tables) if table.stand_in]
    return {f"{table.name}.csv": _as_csv(table, library.rows(table).values()) for table in tables}


class Portable(Struct, frozen=True):
    """`unapplied` are the weapon's traits that not even pommel implements."""

    weapon: str
    macro: Macro
    unapplied: tuple[str, ...]


def portable(stage: Stage) -> Portable:
    unapplied = tuple(note.text.partition(", a trait")[0] for note in stage.notes if note.kind == "not-applied")
    return Portable(stage.weapon, stage.bout.macro(stage.start, Referee(stage.house)), unapplied)
