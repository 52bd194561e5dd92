"""Imports that are kept for later runs, one file each in the user's data folder."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from msgspec import Struct

from pommel.catalog.library import Layer, Library, shipped_library
from pommel.catalog.rows import Row
from pommel.errors import BadSave, quoted
from pommel.kernel import codec
from pommel.kernel.game import AnyGame

FORMAT = 1
_PATIENCE_S = 60


class _Header(Struct):
    format: int


class Kept(_Header):
    """`sources` are the full paths that it was read from. An upload or a paste has none."""

    order: int
    name: str
    replace: bool
    tables: dict[str, dict[str, Row]]
    profile: dict[str, Any] | None
    sources: tuple[str, ...] = ()

    @property
    def layer(self) -> Layer:
        return Layer(self.tables, self.profile, self.replace, name=self.name)


class Unreadable(Struct):
    """`problem` is the whole message, with the remedy. One that is not `damaged` may yet be read some day."""

    name: str
    problem: str
    damaged: bool = False


def home() -> str:
    """`POMMEL_HOME`, or else the platform's folder for a user's data."""
    if folder := os.environ.get("POMMEL_HOME"):
        return folder
    from platformdirs import user_data_dir

    return user_data_dir("pommel", appauthor=False)


def folder_of(game: AnyGame) -> str:
    return os.path.join(home(), "imports", game.id)


def path_of(game: AnyGame, name: str) -> str:
    from hashlib import sha256

    return os.path.join(folder_of(game), f"{sha256(name.casefold().encode(errors='replace')).hexdigest()[:16]}.json")


def kept_files(game: AnyGame, ending: str = ".json") -> list[str]:
    folder = folder_of(game)
    try:
        names = os.listdir(folder) if os.path.isdir(folder) else []
    except OSError as error:
        raise BadSave(f"Cannot read the imports in {folder}: {error.strerror}.") from None
    return [os.path.join(folder, name) for name in sorted(names) if name.endswith(ending)]


def all_kept(game: AnyGame) -> dict[str, Kept | Unreadable]:
    """By path, and oldest first, so that the newest wins."""
    found = [(path, _read(game, path)) for path in kept_files(game)]
    return dict(sorted(found, key=lambda each: each[1].order if isinstance(each[1], Kept) else 0))


def with_kept(game: AnyGame) -> Library:
    """An unreadable import stops the game, since without its rows results would change unseen."""
    layers = []
    for kept in all_kept(game).values():
        if isinstance(kept, Unreadable):
            raise BadSave(kept.problem)
        layers.append(kept.layer)
    return Library(game, tuple(layers)) if layers else shipped_library(game)


def _read(game: AnyGame, path: str) -> Kept | Unreadable:
    data, damaged = b"", False
    try:
        with open(path, "rb") as file:
            data = file.read()
        if codec.typed(data, _Header, path).format <= FORMAT:
            return codec.typed(data, Kept, path)
        cause = "is from a newer pommel. Upgrade to read it, or remove it"
    except OSError as error:
        cause = f"cannot be read from {path}: {str(error.strerror).lower()}. Mend that, or remove it"
    except BadSave:
        cause, damaged = "is damaged. Import its files again after you remove it", True
    name = _surviving_name(data) or os.path.basename(path)
    word = name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'
    remedy = f"`pommel import {game.id} --remove {word}`"
    return Unreadable(name, f"The import {quoted(name)} {cause} with {remedy}.", damaged)


def _surviving_name(data: bytes) -> str:
    """The name stands before the rows, so it outlasts most damage."""
    found = re.search(rb'"name": ?("(?:[^"\\]|\\.)*")', data[:2_000].partition(b'"tables"')[0])
    with suppress(BadSave):
        return codec.typed(found[1], str, "") if found else ""
    return ""


@contextmanager
def changing(game: AnyGame) -> Iterator[None]:
    """Lets one process or thread at a time change the imports, so any draft found is a killed one's.

    SQLite's lock works on every platform, and is freed if its holder dies."""
    import sqlite3

    try:
        os.makedirs(folder_of(game), exist_ok=True)
        with closing(sqlite3.connect(os.path.join(home(), "imports", ".lock"), _PATIENCE_S)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            for draft in kept_files(game, ".part"):
                os.unlink(draft)
            yield
    except (OSError, sqlite3.Error) as error:
        reason = str(getattr(error, "strerror", None) or error).lower()
        raise BadSave(f"Cannot change the imports in {folder_of(game)}: {reason}.") from None
