"""An export that someone has edited is refused with the cause, or gives a table that plays."""

import json
import shutil
import sqlite3
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random

import pytest

import pommel
from pommel import games
from tests.support.shell import refusal_of

SAVED = Path(__file__).parents[2] / "storage" / "saved" / "1"
GONE = object()
RECENT = 3


def exported(game):
    """A played table with a ruling, an import, a condition, and steps both to undo and to redo."""
    table = pommel.Table(shutil.copy(SAVED / f"{game}.pommel", "source.pommel"))
    if games.load(game).profile_file:
        Path("own.toml").write_text(games.load(game).shipped("data", games.load(game).profile_file))
        table.import_files("own.toml")
    ruling = games.load(game).rulings[0]
    table.set_rulings({ruling.id: ruling.default})
    table.set_condition("a", "bleeding", rounds=3, damage="1d4")
    table.attack("a", "b", overrule="all")
    table.remove("b")
    table.undo()
    return json.loads(table.export())


def places(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key), inner
        yield from places(inner, (*path, key))


def other_values(value):
    match value:
        case bool():
            return [not value]
        case int() | float():
            return [-1, 0, value + 1, 10**30, 0.5]
        case str():
            return ["zzyq", "", "orc", value.upper(), "\n"]
        case list():
            return [[], value * 2, value[::-1], [*value, "zzyq"]]
        case dict():
            return [{}, {**value, "zzyq": "1"}, *[{**value, "zzyq": each} for each in list(value.values())[:1]]]
    return [{}, "zzyq"]


def edited(document, path, value):
    holder = copy = deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return json.dumps(copy)


def edits_by_field(document):
    """Every edit, under its field: the same one in another row, weapon or recent entry of the log is one field."""
    fields = {}
    for path, value in places(document):
        if steps_back(document, path) > RECENT:
            continue
        shape = ["*" if isinstance(key, int) or key.startswith("member:") else key for key in path]
        field = tuple(shape[: {"rows": 4, "steps": 6}.get(path[0], 5 if "profile" in shape else 7)])
        fields.setdefault(field, []).extend((path, each) for each in (GONE, None, *other_values(value)))
    return fields


def play(table, steps):
    """As it stands, and again once undo and redo have passed over the edit."""
    turn = [table.snapshot, lambda: table.attack("a", "orc", weapon="spork", overrule="all"), table.end_turn]
    start = table.path.read_bytes()
    for actions in (
        [lambda: table.attack("a", "b", turn=True), *turn],
        [table.redo, table.show, *[table.undo] * (steps + 1), table.show, table.redo, *turn],
    ):
        table.path.write_bytes(start)
        for action in actions:
            with suppress(pommel.PommelError):
                action()


def steps_back(document, path):
    """How many undos it takes to reach the edit."""
    return document["head"] - path[1] if path[0] == "steps" and path[1:] else 1


def without_waiting_for_the_disk(connect, *args, **options):
    db = connect(*args, **options)
    db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    return db


def try_edit(document, path, value):
    try:
        table = pommel.Table.restore("t.pommel", edited(document, path, value))
    except pommel.PommelError:
        assert not Path("t.pommel").exists()
    else:
        play(table, steps_back(document, path))
        table.path.unlink()


@pytest.mark.parametrize("game", games.names())
def test_each_field_is_edited_in_turn(game, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(without_waiting_for_the_disk, sqlite3.connect))
    document, luck = exported(game), Random(game)
    for edits in edits_by_field(document).values():
        path, value = luck.choice(edits)
        try_edit(document, path, value)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("records", "member:a", "sheet", "name"), "Anna", "'member:a' holds a character named 'Anna'"),
        (("records", "member:a", "sheet", "name"), "A", "its turn order and its characters differ"),
        (("records", "member:a", "sheet", "options", "luck"), "1", "a has the option 'luck'"),
        (("records", "member:a", "sheet", "options", "hp"), "lots", "a has --hp"),
        (("records", "member:a", "sheet", "weapons", 1, "id"), "Dagger", "an id of its own"),
        (("records", "order", "turn"), "nobody", "'nobody' has the turn"),
        (("records", "order", "acted"), ["nobody"], "'nobody' has the turn or has acted"),
        (("records", "order", "rolls"), -1, "out of range"),
        (("records", "settings", "rulings"), {"luck": "on"}, "no ruling 'luck'"),
        (("rows", 0, 3, 0, "name"), "Knork", "'spork' is named 'Knork'"),
        (("steps", -1, "changes", "order"), GONE, "characters differ at entry"),
        (("steps", -1, "changes", "member:b", 0), None, "name different characters"),
    ],
)
def test_a_refusal_names_the_cause(path, value, cause):
    Path("all.json").write_text(edited(exported("celesia"), path, value))
    assert cause in refusal_of("table new t.pommel --from all.json")


def test_figures_and_a_whole_name_may_be_edited():
    text = edited(exported("celesia"), ("records", "member:orc", "state", "hp"), 3)
    table = pommel.Table.restore("t.pommel", text.replace('"orc"', '"ogre"').replace("member:orc", "member:ogre"))
    assert table.damage("ogre", 1).state["target"]["hp"] == 2


@pytest.mark.parametrize("game", games.names())
def test_a_saved_tables_export_is_restored_whole(game):
    document = exported(game)
    assert json.loads(pommel.Table.restore("t.pommel", json.dumps(document)).export()) == document


@pytest.mark.parametrize("game", games.names())
def test_imported_figures_of_every_kind_are_restored(game):
    files = pommel.stand_ins(game) or {"all.csv": pommel.export(game)}
    table = pommel.Table.create("source.pommel", game)
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
        table.import_files(name)
    assert pommel.Table.restore("t.pommel", table.export()).export() == table.export()
