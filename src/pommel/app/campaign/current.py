"""Which table commands use unless told otherwise, and the others that there are."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from pommel.app.campaign.table import Table
from pommel.app.files.kept import home
from pommel.catalog.writing import write_file
from pommel.errors import BadSave, PommelError, quoted

ENDING = ".pommel"
_REMEMBERED = 200


class ListedTable(Struct, frozen=True):
    """One that cannot be opened has only its `fault`."""

    path: str
    current: bool
    game: str = ""
    round: int = 0
    seated: int = 0
    last: str = ""
    fault: str = ""


class Tables(Struct, frozen=True):
    tables: tuple[ListedTable, ...]


def _pointer() -> Path:
    return Path(home(), "current-table")


def _register() -> Path:
    return Path(home(), "used-tables")


def current_table() -> Table | None:
    try:
        return Table(os.fsdecode(_pointer().read_bytes()))
    except OSError:
        return None


def make_current(table: Table) -> None:
    used = list(dict.fromkeys([table.path, *_used()]))[:_REMEMBERED]
    write_file(_register(), b"\0".join(map(os.fsencode, used)), with_folders=True)
    write_file(_pointer(), os.fsencode(table.path))


def _used() -> list[Path]:
    """The tables that have been current, latest first."""
    paths = [table.path] if (table := current_table()) else []
    with suppress(OSError):
        paths += [Path(os.fsdecode(each)) for each in _register().read_bytes().split(b"\0")]
    return [path for path in paths if os.path.isfile(path)]


def known_tables() -> Tables:
    """Those that have been current, those started from the page, and those in the working folder."""
    nearby = [path for folder in (Path(home(), "tables"), Path.cwd()) for path in sorted(folder.glob(f"*{ENDING}"))]
    current = current_table()
    return Tables(
        tuple([_listed(path, bool(current and current.path == path)) for path in dict.fromkeys(_used() + nearby)])
    )


def _listed(path: Path, current: bool) -> ListedTable:
    try:
        return ListedTable(str(path), current, *Table(path).summary())
    except PommelError as error:
        return ListedTable(str(path), current, fault=error.message)


def rename_table(table: Table, name: str) -> Table:
    """A bare name stays in the table's folder, and keeps its ending."""
    path = Path(name) if os.path.dirname(name) else table.path.parent / name
    renamed, current = Table(path if path.suffix else f"{path}{table.path.suffix}"), current_table()
    table.summary()  # This refuses what is no table, and settles any journal that a crash has left.
    if os.path.lexists(renamed.path):
        raise BadSave(f"{quoted(renamed.path.name)} exists already. Choose another name.")
    try:
        os.rename(table.path, renamed.path)
    except OSError as error:
        raise BadSave(f"Cannot rename it to {quoted(name)}: {str(error.strerror).lower()}.") from None
    if current and current.path == table.path:
        make_current(renamed)
    return renamed
