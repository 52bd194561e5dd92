"""Imports that are kept for later runs, one file each in the user's data folder."""

import os
from typing import Any

from msgspec import Struct

from pommel.catalog.library import Layer, Library, shipped_library
from pommel.catalog.rows import Row
from pommel.errors import BadSave
from pommel.kernel import codec
from pommel.kernel.game import AnyGame

FORMAT = 1


class _Header(Struct):
    format: int
    order: int


class Kept(_Header):
    name: str
    replace: bool
    tables: dict[str, dict[str, Row]]
    profile: dict[str, Any] | None


def home() -> str:
    """`POMMEL_HOME`, or else the platform's folder for a user's data."""
    if folder := os.environ.get("POMMEL_HOME"):
        return folder
    from platformdirs import user_data_dir

    return user_data_dir("pommel", appauthor=False)


def folder_of(game: AnyGame) -> str:
    return os.path.join(home(), "imports", game.id)


def kept_files(game: AnyGame) -> list[str]:
    folder = folder_of(game)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in sorted(names) if name.endswith(".json")]


def read_kept(path: str) -> Kept:
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise BadSave(f"Cannot read the kept import {path}: {error.strerror}.") from None
    if codec.typed(data, _Header, f"The kept import {path}").format > FORMAT:
        raise BadSave(f"The kept import {path} is from a newer pommel; upgrade to read it.")
    return codec.typed(data, Kept, f"The kept import {path}")


def all_kept(game: AnyGame) -> list[Kept]:
    """Oldest first, so that the newest wins."""
    return sorted(map(read_kept, kept_files(game)), key=lambda kept: kept.order)


def with_kept(game: AnyGame) -> Library:
    layers = tuple(Layer(kept.tables, kept.profile, kept.replace, name=kept.name) for kept in all_kept(game))
    return Library(game, layers) if layers else shipped_library(game)
