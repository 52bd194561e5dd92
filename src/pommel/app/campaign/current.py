"""Which table commands use unless told otherwise."""

import os
from pathlib import Path

from pommel.app.campaign.table import Table
from pommel.app.files.kept import home
from pommel.catalog.writing import write_file


def _pointer() -> Path:
    return Path(home(), "current-table")


def current_table() -> Table | None:
    try:
        return Table(os.fsdecode(_pointer().read_bytes()))
    except OSError:
        return None


def make_current(table: Table) -> None:
    write_file(_pointer(), os.fsencode(table.path), with_folders=True)
