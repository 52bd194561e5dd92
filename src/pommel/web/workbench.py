"""The requests that need no table."""

import os
from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Any

from pommel import api, games
from pommel.app import describing, importing
from pommel.app.kept import kept_files, with_kept
from pommel.catalog.library import Library
from pommel.errors import BadInput, TooLarge
from pommel.web.bodies import Browsing, Query

PATIENCE_S = 20
_SHARED = ("rulings", "overrule", "also", "state", "attacker", "versus")
_libraries: dict[str, tuple[object, Library]] = {}


def library(name: str) -> Library:
    """The game with the user's imports, read again only when they change."""
    game = games.load(name)
    stamp = [(path, (status := os.stat(path)).st_mtime_ns, status.st_ino) for path in kept_files(game)]
    known = _libraries.get(game.id)
    if known is None or known[0] != stamp:
        known = _libraries[game.id] = stamp, with_kept(game)
    return known[1]


def _bounded(items: Sequence[Any]) -> Iterator[Any]:
    deadline = monotonic() + PATIENCE_S
    for item in items:
        if monotonic() > deadline:
            raise TooLarge(f"This takes more than {PATIENCE_S} seconds. Narrow it, or use the command line.")
        yield item


def _given(query: Query, *names: str) -> dict[str, Any]:
    """Uploaded files count as `--catalog`."""
    own = library(query.game)
    files = [] if "peers" in names else [each.file() for each in query.files]
    catalog = {"catalog": [own, *files], "replace": query.replace} if files else {"catalog": own}
    return query.keywords(own.game, *_SHARED, *names) | catalog


def _resolve(query: Query) -> object:
    if query.odds:
        return api.resolve_odds(query.game, query.procedure, query.weapon, **_given(query))
    return api.resolve(query.game, query.procedure, query.weapon, **_given(query, "seed", "dice"))


def _roll(query: Query) -> object:
    return (
        api.roll_odds(query.expression) if query.odds else api.roll(query.expression, seed=query.seed, dice=query.dice)
    )


def _uploads(query: Query) -> list[Any]:
    if not query.files:
        raise BadInput("Choose a file, or paste a table.", field="files")
    return [each.file() for each in query.files]


def _read(query: Query) -> object:
    own = library(query.game)
    intake = importing.take_in(own.game, _uploads(query))
    return importing.report(intake, importing.over(own, intake.layer(query.replace)), "")


def _balance(query: Query) -> object:
    files = [each.file() for each in query.files]
    return api.balance(query.game, *files, progress=_bounded, **_given(query, "peers", "rounds"))


QUICK: dict[str, Callable[[Query], object]] = {
    "attack": lambda query: api.attack(query.game, query.weapon, **_given(query, "turn", "seed", "dice")),
    "weapons": lambda query: api.weapons(query.game, query.weapon, **_given(query)),
    "check": lambda query: api.check(query.game, *filter(None, (query.weapon, *query.weapons)), **_given(query)),
    "rules": lambda query: api.rules(query.game, query.term, **_given(query)),
    "macro": lambda query: api.macro(query.game, query.weapon, query.dialect, **_given(query)),
    "template": lambda query: {"text": api.export(query.game, template=True)},
    "imports": lambda query: api.imports(query.game),
    "remove-import": lambda query: api.remove_import(query.game, query.name),
    "describe": lambda query: describing.describe(games.load(query.game)),
    "odds": lambda query: api.odds(query.game, query.weapon, **_given(query, "turn", "rounds")),
    "resolve": _resolve,
    "roll": _roll,
}
SLOW: dict[str, Callable[[Query], object]] = {
    "compare": lambda query: api.compare(
        query.game, *query.weapons, progress=_bounded, **_given(query, "by", "rounds")
    ),
    "balance": _balance,
    "read": _read,
    "import": lambda query: api.import_files(query.game, *_uploads(query), name=query.name, replace=query.replace),
}


def armory(asked: Browsing) -> object:
    return describing.shelf(library(asked.game), asked.search, asked.type, asked.trait, asked.sort, asked.offset)
