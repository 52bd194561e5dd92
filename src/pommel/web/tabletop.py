"""The requests to the table that the server was started on, or else to the current one."""

import os
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from time import strftime
from typing import Any

from pommel import games
from pommel.app.campaign.current import current_table, make_current
from pommel.app.campaign.table import Table
from pommel.app.files.kept import home
from pommel.errors import BadInput, Conflict
from pommel.web.bodies import Move
from pommel.web.endpoint import Endpoint
from pommel.web.workbench import library

Action = Callable[[Table, Move], object]

_ACTING = "name targets weapon options rulings overrule also"


def _given(table: Table, move: Move, *but: str) -> dict[str, Any]:
    return move.keywords(games.load(table.game), "name", "targets", *but)


def _add(table: Table, move: Move) -> object:
    return table.add(move.name, file=move.file.file() if move.file else None, **_given(table, move, "file"))


def _attack(table: Table, move: Move) -> object:
    return table.attack(move.name, *move.targets, **_given(table, move))


def _resolve(table: Table, move: Move) -> object:
    return table.resolve(move.procedure, move.name, *move.targets, **_given(table, move, "procedure"))


def _damage(table: Table, move: Move) -> object:
    given = _given(table, move)
    return table.damage(move.name, given.pop("amount", ""), **given)


def _heal(table: Table, move: Move) -> object:
    return table.heal(move.name, move.amount, seed=move.seed, dice=move.dice)


def _condition(table: Table, move: Move) -> object:
    return table.set_condition(move.name, move.condition, rounds=move.rounds, damage=move.damage)


def _end_turn(table: Table, move: Move) -> object:
    return table.end_turn(move.name, seed=move.seed, dice=move.dice)


def _odds(table: Table, move: Move) -> object:
    if move.seen and _version_seen(table, move) != table.log(0).version:
        raise Conflict("The table has changed since you last saw it. Look again.")
    return table.odds(move.name, *move.targets, **_given(table, move))


class Tabletop:
    def __init__(self, fixed: str | None) -> None:
        self._fixed = fixed
        # SQLite's own waiting is by sleeps, and unfair; writers in this process queue here instead.
        self._writing = Lock()

    def endpoints(self) -> dict[str, Endpoint[Any]]:
        read, change = self._reading, self._changing
        return {
            "look": Endpoint(Move, "seen last", lambda move: _look(self._table(), move.seen, move.last)),
            "new": Endpoint(Move, "game rulings", self._new),
            "show": read("", lambda table, _: table.show()),
            "log": read("last", lambda table, move: table.log(move.last)),
            "export": read("", lambda table, _: {"text": table.export()}),
            "odds": read(f"{_ACTING} procedure turn rounds seen", _odds, "markdown csv"),
            "add": change("name options attack ammunition file count", _add),
            "edit": change(
                "name options attack ammunition drop", lambda table, move: table.edit(move.name, **_given(table, move))
            ),
            "remove": change("name", lambda table, move: table.remove(move.name)),
            "order": change("name targets", lambda table, move: table.order(move.name, *move.targets)),
            "attack": change(f"{_ACTING} turn seed dice", _attack, "markdown"),
            "resolve": change(f"{_ACTING} procedure seed dice", _resolve, "markdown"),
            "damage": change("name amount type options overrule seed dice", _damage, "markdown"),
            "heal": change("name amount seed dice", _heal),
            "condition": change("name condition rounds damage", _condition),
            "clear": change("name condition", lambda table, move: table.clear_condition(move.name, move.condition)),
            "end-turn": change("name seed dice", _end_turn),
            "ruling": change("rulings", lambda table, move: table.set_rulings(move.rulings)),
            "undo": change("", lambda table, _: table.undo()),
            "redo": change("", lambda table, _: table.redo()),
        }

    def _table(self) -> Table | None:
        return Table(self._fixed) if self._fixed else current_table()

    def _reading(self, fields: str, action: Action, formats: str = "") -> Endpoint[Move]:
        def work(move: Move) -> object:
            if (table := self._table()) is None:
                raise BadInput("There is no table yet. Start one first.")
            return action(table, move)

        return Endpoint(Move, fields, work, formats)

    def _changing(self, fields: str, action: Action, formats: str = "") -> Endpoint[Move]:
        def in_turn(table: Table, move: Move) -> object:
            with self._writing:
                return action(Table(table.path, version=_version_seen(table, move)), move)

        return self._reading(f"{fields} seen", in_turn, formats)

    def _new(self, move: Move) -> object:
        own, folder = library(move.game), os.path.join(home(), "tables")
        name = f"{own.game.id}-{strftime('%Y-%m-%d')}-{os.urandom(2).hex()}.pommel"
        table = Table.create(os.path.join(folder, name), own.game.id, catalog=own, rulings=move.rulings)
        make_current(table)
        self._fixed = None
        return _look(table, "")


def _id(table: Table) -> str:
    return sha256(os.fsencode(table.path)).hexdigest()[:12]


def _version_seen(table: Table, move: Move) -> int | None:
    if not move.seen:
        return None
    id, _, version = move.seen.partition(":")
    if id != _id(table) or not version.isdecimal():
        raise Conflict("Another table is now in use, so nothing was done. Look again.")
    return int(version)


def _look(table: Table | None, seen: str, last: int = 20) -> dict[str, object]:
    """Everything that the page shows, or only `seen` if that is still how things stand."""
    if table is None or not table.path.exists():
        return {"seen": "none"}
    if seen == f"{_id(table)}:{table.log(0).version}":
        return {"seen": seen}
    view, log = table.snapshot(last)
    return {"seen": f"{_id(table)}:{log.version}", "file": table.path.name, "table": view, "log": log}
