"""The requests that need no table."""

import os
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import Any

from pommel import api, games
from pommel.app import browsing, describing
from pommel.app.files import loading
from pommel.app.files.kept import kept_files, with_kept
from pommel.catalog.library import Library
from pommel.errors import BadInput, TooLarge
from pommel.web.bodies import Body, Browsing, Query
from pommel.web.endpoint import Endpoint

PATIENCE_S = 20
_SHARED = "game files rulings overrule also state attacker versus"
_STAGED = f"{_SHARED} replace options"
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


def _given(query: Query, *but: str) -> dict[str, Any]:
    """Uploaded files count as `--catalog`."""
    own = library(query.game)
    files = [] if "files" in but else [each.file() for each in query.files]
    return query.keywords(own.game, "files", *but) | {"catalog": [own, *files] if files else own}


def _resolve(query: Query) -> object:
    resolve = api.resolve_odds if query.odds else api.resolve
    return resolve(query.game, query.procedure, **_given(query, "procedure", "odds"))


def _roll(query: Query) -> object:
    return (
        api.roll_odds(query.expression) if query.odds else api.roll(query.expression, seed=query.seed, dice=query.dice)
    )


def _check(query: Query) -> object:
    return api.check(query.game, *filter(None, (query.weapon, *query.weapons)), **_given(query, "weapon", "weapons"))


def _macro(query: Query) -> object:
    return api.macro(query.game, query.weapon, query.dialect, **_given(query, "weapon", "dialect"))


def _armory(asked: Browsing) -> object:
    return browsing.catalog_page(library(asked.game), asked.search, asked.type, asked.trait, asked.sort, asked.offset)


def _compare(query: Query) -> object:
    return api.compare(query.game, *query.weapons, progress=_bounded, **_given(query, "weapons"))


def _balance(query: Query) -> object:
    files = [each.file() for each in query.files]
    return api.balance(query.game, *files, progress=_bounded, **_given(query, "files"))


def _uploads(query: Query) -> list[Any]:
    if not query.files:
        raise BadInput("Choose a file, or paste a table.", field="files")
    return [each.file() for each in query.files]


def _read(query: Query) -> object:
    return loading.preview(library(query.game), _uploads(query), query.name, query.replace)


def _import(query: Query) -> object:
    return api.import_files(query.game, *_uploads(query), name=query.name, replace=query.replace)


QUICK: dict[str, Endpoint[Any]] = {
    "attack": Endpoint(
        Query, f"{_STAGED} weapon turn seed dice", lambda query: api.attack(query.game, **_given(query)), "markdown"
    ),
    "odds": Endpoint(
        Query, f"{_STAGED} weapon turn rounds", lambda query: api.odds(query.game, **_given(query)), "markdown csv"
    ),
    "resolve": Endpoint(Query, f"{_STAGED} procedure weapon seed dice odds", _resolve, "markdown"),
    "roll": Endpoint(Query, "expression seed dice odds", _roll, "markdown"),
    "weapons": Endpoint(Query, f"{_STAGED} weapon", lambda query: api.weapons(query.game, **_given(query))),
    "check": Endpoint(Query, f"{_STAGED} weapon weapons", _check),
    "rules": Endpoint(Query, "game files replace rulings term", lambda query: api.rules(query.game, **_given(query))),
    "macro": Endpoint(Query, f"{_STAGED} weapon dialect", _macro),
    "template": Endpoint(Query, "game", lambda query: {"text": api.export(query.game, template=True)}),
    "imports": Endpoint(Query, "game", lambda query: api.imports(query.game)),
    "remove-import": Endpoint(Query, "game name", lambda query: api.remove_import(query.game, query.name)),
    "describe": Endpoint(Query, "game", lambda query: describing.describe(games.load(query.game))),
    "games": Endpoint(Body, "", lambda _: {name: games.load(name).title for name in games.names()}),
    "armory": Endpoint(Browsing, "game search type trait sort offset", _armory),
}
SLOW: dict[str, Endpoint[Any]] = {
    "compare": Endpoint(Query, f"{_STAGED} weapons by rounds top", _compare, "markdown csv"),
    "balance": Endpoint(Query, f"{_SHARED} options peers rounds", _balance),
    "read": Endpoint(Query, "game files replace name", _read),
    "import": Endpoint(Query, "game files replace name", _import),
}
