"""The requests to the table that the server was started on, or else to the current one."""

import os
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from time import strftime
from typing import Any

from pommel import games
from pommel.app.kept import home
from pommel.app.tabling.current import current_table, make_current
from pommel.app.tabling.table import Table
from pommel.errors import BadInput, Conflict
from pommel.web.bodies import Move
from pommel.web.workbench import library

_ACTING = ("weapon", "rulings", "overrule", "also")
_ROLLING = (*_ACTING, "seed", "dice")


def _given(table: Table, move: Move, *names: str) -> dict[str, Any]:
    return move.keywords(games.load(table.game), *names)


def _damage(table: Table, move: Move) -> object:
    harm: dict[str, Any] = {"amount": move.amount, "type": move.type}
    return table.damage(move.name, **harm | _given(table, move, "seed", "dice", "overrule"))


_READS: dict[str, Callable[[Table, Move], object]] = {
    "show": lambda table, move: table.show(),
    "log": lambda table, move: table.log(move.last),
    "export": lambda table, move: {"text": table.export()},
    "odds": lambda table, move: table.odds(
        move.name, *move.targets, **_given(table, move, *_ACTING, "procedure", "turn", "rounds")
    ),
}
_WRITES: dict[str, Callable[[Table, Move], object]] = {
    "add": lambda table, move: table.add(
        move.name,
        file=move.file.file() if move.file else None,
        **_given(table, move, "count", "attack", "ammunition"),
    ),
    "edit": lambda table, move: table.edit(move.name, **_given(table, move, "attack", "drop", "ammunition")),
    "remove": lambda table, move: table.remove(move.name),
    "order": lambda table, move: table.order(move.name, *move.targets),
    "attack": lambda table, move: table.attack(move.name, *move.targets, **_given(table, move, *_ROLLING, "turn")),
    "resolve": lambda table, move: table.resolve(
        move.procedure, move.name, *move.targets, **_given(table, move, *_ROLLING)
    ),
    "damage": _damage,
    "heal": lambda table, move: table.heal(move.name, move.amount, seed=move.seed, dice=move.dice),
    "condition": lambda table, move: table.set_condition(
        move.name, move.condition, rounds=move.rounds, damage=move.damage
    ),
    "clear": lambda table, move: table.clear_condition(move.name, move.condition),
    "end-turn": lambda table, move: table.end_turn(move.name, seed=move.seed, dice=move.dice),
    "ruling": lambda table, move: table.set_rulings(move.rulings),
    "undo": lambda table, move: table.undo(),
    "redo": lambda table, move: table.redo(),
}
ACTIONS = ("look", "new", *_READS, *_WRITES)


class Tabletop:
    def __init__(self, fixed: str | None) -> None:
        self._fixed = fixed
        # SQLite's own waiting is by sleeps, and unfair; writers in this process queue here instead.
        self._writing = Lock()

    def _table(self) -> Table | None:
        return Table(self._fixed) if self._fixed else current_table()

    def do(self, action: str, move: Move) -> object:
        if action == "new":
            return self._new(move)
        table = self._table()
        if action == "look":
            return _look(table, move.seen, move.last)
        if table is None:
            raise BadInput("There is no table yet. Start one first.")
        if action in _READS:
            return _READS[action](table, move)
        if move.seen:
            id, _, version = move.seen.partition(":")
            if id != _id(table) or not version.isdecimal():
                raise Conflict("Another table is now in use, so nothing was done. Look again.")
            table = Table(table.path, version=int(version))
        with self._writing:
            return _WRITES[action](table, move)

    def _new(self, move: Move) -> object:
        own, folder = library(move.game), os.path.join(home(), "tables")
        name = f"{own.game.id}-{strftime('%Y-%m-%d')}-{os.urandom(2).hex()}.pommel"
        table = Table.create(os.path.join(folder, name), own.game.id, catalog=own, rulings=move.rulings)
        make_current(table)
        self._fixed = None
        return _look(table, "")


def _id(table: Table) -> str:
    return sha256(os.fsencode(table.path)).hexdigest()[:12]


def _look(table: Table | None, seen: str, last: int = 20) -> dict[str, object]:
    """Everything that the page shows, or only `seen` if that is still how things stand."""
    if table is None or not table.path.exists():
        return {"seen": "none"}
    if seen == f"{_id(table)}:{table.log(0).version}":
        return {"seen": seen}
    view, log = table.snapshot(last)
    return {"seen": f"{_id(table)}:{log.version}", "file": table.path.name, "table": view, "log": log}
