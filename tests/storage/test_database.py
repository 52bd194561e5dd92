"""Making, finding and exporting the file."""

import json
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Barrier

import pytest

import pommel
from tests.support.shell import json_of, refusal_of, text_of

COMMANDS = [
    "show",
    "log",
    "export",
    "damage orc 1",
    "heal orc 1",
    "add ogre",
    "edit orc --hp 3",
    "remove orc",
    "order orc",
    "condition orc prone",
    "attack orc orc",
    "reload orc",
    "end-turn",
    "initiative",
    "turn orc",
    "rename orc ogre",
    "ruling fatal=swap",
    "import mine.csv",
    "undo",
    "redo",
    "use t.pommel",
]


@pytest.fixture
def table():
    text_of("table new t.pommel --game celesia")
    text_of("table add orc --hp 20")
    return pommel.Table("t.pommel")


@pytest.mark.parametrize("cut", [1, 100, 4_095, 4_096, 4_097, 8_192])
@pytest.mark.parametrize("fresh", [False, True])
def test_a_cut_table_is_refused_and_left_alone(table, cut, fresh):
    whole = (pommel.Table.create("fresh.pommel", "celesia") if fresh else table).path.read_bytes()
    table.path.write_bytes(whole[:-cut])
    for command in COMMANDS:
        assert "t.pommel is damaged" in refusal_of(f"table {command}")
    assert table.path.read_bytes() == whole[:-cut]


def crashed(table, name, mode, leftover):
    """Under another name, the files as they are in the middle of a large write."""
    with closing(sqlite3.connect(table.path, isolation_level=None)) as db:
        db.executescript(f"PRAGMA journal_mode = {mode}; PRAGMA cache_size = 1; BEGIN")
        db.execute("UPDATE game SET id = 'aether'")
        db.execute("UPDATE records SET value = zeroblob(200000)")
        if mode == "wal":
            db.commit()
        for ending in "", leftover:
            shutil.copy(f"{table.path}{ending}", f"{name}{ending}")
    return Path(name)


def test_a_crash_in_the_middle_of_a_page_is_rolled_back(table):
    path = crashed(table, "crashed.pommel", "delete", "-journal")
    os.truncate(path, path.stat().st_size - 100)
    assert pommel.Table(path).export() == table.export()


@pytest.mark.parametrize(("mode", "leftover"), [("delete", "-journal"), ("wal", "-wal")])
def test_a_new_table_owes_nothing_to_a_crashed_one_of_its_name(table, mode, leftover):
    crashed(table, "n.pommel", mode, leftover).unlink()
    text_of("table new n.pommel --game phased")
    assert (json_of("table show")["game"], json_of("table log")["entries"]) == ("phased", [])
    assert [each.name for each in Path().glob("n.pommel*")] == ["n.pommel"]


def test_of_several_made_at_once_one_stands():
    together = Barrier(6)

    def make(seed):
        together.wait()
        with suppress(pommel.BadSave):
            return pommel.Table.create("t.pommel", "celesia", seed=seed) and seed

    with ThreadPoolExecutor(6) as pool:
        made = list(filter(None, pool.map(make, "abcdef")))
    assert made == [json.loads(pommel.Table("t.pommel").export())["seed"]]


def test_a_table_that_cannot_be_made_current_is_not_made():
    Path("home").write_text("a file where the data folder should be")
    assert "No table was made" in refusal_of("table new t.pommel --game celesia")
    assert os.listdir() == ["home"]


@pytest.mark.parametrize("name", ["a#b.pommel", "100%25 é.pommel", "new/t.pommel", *["a?b"] * (os.name != "nt")])
def test_any_name_will_do(name):
    pommel.Table.create(name, "celesia").add("orc")
    assert pommel.Table(name).seats("orc")
    assert os.listdir() == [Path(name).parts[0]]


def test_sqlite_is_given_the_path_itself_and_need_not_serialize(monkeypatch):
    """A network share's path has a host, which SQLite refuses in a URI."""
    connect, opened = sqlite3.connect, set()

    class Lesser(sqlite3.Connection):
        serialize = None

    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **more: opened.add(str(path)) or connect(path, factory=Lesser, **more)
    )
    table = pommel.Table.create("t.pommel", "celesia")
    table.add("orc")
    assert opened == {":memory:", str(table.path)}


def test_an_export_writes_over_a_file_only_by_force_and_never_over_the_table(table):
    Path("all.json").write_text("old")
    assert "--force" in refusal_of("table export all.json")
    text_of("table export all.json --force")
    os.link("t.pommel", "same.pommel")
    for name in "t.pommel", "same.pommel":
        assert "the table itself" in refusal_of(f"table export {name} --force")
    assert Path("all.json").read_text() == table.export()
