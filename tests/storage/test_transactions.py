"""No finished action is lost, no half of one is kept, and a file that is not ours is never touched."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import pommel
from pommel.storage import database
from tests.support.shell import json_of, refusal_of, text_of

WOUNDER = """
import sys, pommel
table = pommel.Table("t.pommel")
for _ in range(int(sys.argv[1])):
    table.damage("dummy", 1)
    print(flush=True)
"""


@pytest.fixture
def table():
    table = pommel.Table.create("t.pommel", "celesia")
    table.add("dummy", hp=100_000)
    return table


def wounder(blows, prelude=""):
    command = [sys.executable, "-c", prelude + WOUNDER, str(blows)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def wounds(table):
    """The damage taken, which must be just what the log records."""
    view, log = table.snapshot(1)
    assert 100_000 - view.characters[0].hp == log.entries[0].number - 1
    return log.entries[0].number - 1


def test_killing_the_process_at_any_moment(table):
    for moment in range(10):
        before = wounds(table)
        with wounder(100_000) as process:
            process.stdout.readline()
            time.sleep(moment / 700)
            process.kill()
            finished = 1 + process.stdout.read().count(b"\n")
        assert wounds(table) - before in (finished, finished + 1)


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on file size")
def test_a_full_disk(table):
    room = table.path.stat().st_size + 10_000
    with wounder(5_000, f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))") as process:
        out, err = process.communicate()
    assert b"BadSave" in err and b"Nothing was changed" in err
    assert 0 < out.count(b"\n") == wounds(table)
    assert table.damage("dummy", 1).damage == 1


def test_two_processes_lose_no_update(table):
    with wounder(60) as first, wounder(60) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert wounds(table) == 120


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer pommel"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a pommel table"),
        (lambda path: sql(path, "UPDATE records SET value = x'7b'"), "damaged"),
        (lambda path: sql(path, "DELETE FROM game"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6_000]), "damaged"),
        (lambda path: path.write_text("a shopping list " * 50), "not a pommel table"),
        (lambda path: path.write_text(""), "not a pommel table"),
    ],
)
def test_a_newer_damaged_or_foreign_file_is_left_untouched(table, spoil, cause):
    spoil(table.path)
    spoilt = table.path.read_bytes()
    for command in "show", "damage dummy 1", "heal dummy 1":
        assert cause in refusal_of(f"table {command} --table t.pommel")
    assert "exists already" in refusal_of("table new t.pommel --game celesia")
    assert table.path.read_bytes() == spoilt


def test_a_table_exports_to_json_and_back(table):
    Path("mine.csv").write_text("name,damage\nSpork,1d4\n")
    table.import_files("mine.csv")
    table.damage("dummy", 5)
    table.undo()
    text_of("table export all.json --table t.pommel")
    text_of("table new copy.pommel --from all.json")
    assert json_of("table export") == json.loads(table.export())
    text_of("table redo")
    assert json_of("table show")["characters"][0]["hp"] == 99_995
    Path("all.json").write_text(table.export().replace('"head":2', '"head":9'))
    assert "damaged" in refusal_of("table new bad.pommel --from all.json")
    assert not Path("bad.pommel").exists()


def test_an_action_does_the_same_work_however_long_the_log(table, monkeypatch):
    """Counted in SQLite's own instructions, which no load on the machine can change."""
    connect, counted = sqlite3.connect, []

    def counting(*args, **options):
        db = connect(*args, **options)
        db.set_progress_handler(lambda: counted.append(None), 1)
        return db

    def work():
        counted.clear()
        with monkeypatch.context() as patch:
            patch.setattr(database.sqlite3, "connect", counting)
            table.damage("dummy", 1), table.undo(), table.redo(), table.snapshot(5)
        return len(counted)

    for _ in range(10):
        table.damage("dummy", 1)
    short = work()
    copies = "WITH RECURSIVE n(i) AS (SELECT 13 UNION SELECT i + 1 FROM n WHERE i < 10000)"
    sql(
        table.path,
        f"{copies} INSERT INTO steps SELECT i, entry, changes FROM n, steps WHERE number = 12;"
        "UPDATE game SET head = 10000",
    )
    assert work() == short
