"""Files saved in each released format keep opening whole. Never regenerate them: add a folder for a new format."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import pommel
from pommel.storage.ledger import Ledger
from pommel.storage.records import FORMAT
from tests.support.shell import json_of

FOLDERS = [Path(__file__).parent / "saved" / str(format) for format in range(1, FORMAT + 1)]
pytestmark = pytest.mark.parametrize("saved", FOLDERS, ids=lambda folder: f"format {folder.name}")


def test_each_games_table_opens_undoes_and_plays_on(saved):
    for game, expected in json.loads((saved / "expected.json").read_text()).items():
        check_table(pommel.Table(shutil.copy(saved / f"{game}.pommel", ".")), expected)


def check_table(table, expected):
    view = table.show()
    assert [each.hp for each in view.characters] == expected["hp"]
    for _ in range(expected["steps"]):
        table.undo()
        table.show()
    assert table.show().characters == ()
    for _ in range(expected["steps"]):
        table.redo()
    assert table.show() == view
    assert table.attack("orc", "a", weapon="spork", overrule="all").weapon == "Spork"


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_an_export_opens_whole(saved):
    expected = json.loads((saved / "expected.json").read_text())["celesia"]
    check_table(pommel.Table.restore("t.pommel", (saved / "export.json").read_text()), expected)
    assert format_of("t.pommel") == FORMAT


def test_a_table_takes_the_new_format_only_with_a_change_that_succeeds(saved, monkeypatch):
    table = pommel.Table(shutil.copy(saved / "celesia.pommel", "."))
    before, write = table.path.read_bytes(), Ledger._write

    def failing(*args):
        write(*args)
        raise sqlite3.OperationalError("the disk is full")

    table.show(), table.log(), table.export()
    with pytest.raises(pommel.BadInput):
        table.heal("nobody", 1)
    with monkeypatch.context() as patch, pytest.raises(pommel.BadSave):
        patch.setattr(Ledger, "_write", failing)
        table.heal("a", 1)
    assert table.path.read_bytes() == before
    view = table.show()
    table.initiative(seed=1)
    table.undo()
    assert (format_of(table.path), table.show()) == (FORMAT, view)


def test_a_kept_import_and_a_state_open(saved):
    Path("home/imports/celesia").mkdir(parents=True)
    shutil.copy(saved / "import.json", "home/imports/celesia")
    assert json_of("weapons celesia spork")["weapons"][0]["damage"] == "1d4"
    shutil.copy(saved / "state.json", ".")
    [gun] = json_of("attack celesia revolver --state state.json --dice 9,9")["state"]["actor"]["items"]
    assert (gun["loaded"], gun["wear"]) == (4, "broken")
