"""The games, each imported only when it is first asked for."""

from importlib import import_module
from os import listdir
from os.path import isfile, join

from pommel.errors import BadInput, quoted, suggestion
from pommel.kernel.game import AnyGame

_loaded: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    """Add a game that is defined outside this package."""
    _loaded[game.id] = game


def names() -> list[str]:
    folder = __path__[0]
    packaged = (name for name in listdir(folder) if isfile(join(folder, name, "rules.toml")))
    return sorted({*packaged, *_loaded})


def load(name: str) -> AnyGame:
    id = str(name).strip().lower()
    if id not in _loaded:
        if id not in (known := names()):
            hint = suggestion(id, known) or f" Choose from {', '.join(known)}."
            raise BadInput(f"There is no game {quoted(name)}.{hint}", field="game")
        register(import_module(f"{__name__}.{id}").GAME)
    return _loaded[id]
