"""What a table stores. Changing any of these, or a game's state, calls for a new `FORMAT` and a migration."""

from typing import Any

from msgspec import Struct

from pommel.catalog.rows import Row
from pommel.kernel.character import Character

FORMAT = 1

JsonObject = dict[str, Any]
Changes = dict[str, tuple[JsonObject | None, JsonObject | None]]
"""Records by key, each as it was before and after. None is no record."""


class StoredImport(Struct, frozen=True, forbid_unknown_fields=True):
    """One import. Its rows are stored apart, under `id`, so that an action reads only those it needs."""

    id: int
    name: str
    tables: tuple[str, ...]
    profile: JsonObject | None = None
    replace: bool = False


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rulings: dict[str, str] = {}
    figures: tuple[StoredImport, ...] = ()


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """`turn` is empty until someone acts. `rolls` is the dice's position: how many actions have used them.
    `acted` are those who have done something in the present turn."""

    names: tuple[str, ...] = ()
    turn: str = ""
    round: int = 1
    rolls: int = 0
    acted: tuple[str, ...] = ()


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    """`state` is the game's creature as JSON. `weapon` is the one last used. `ended` says that the turn in
    which it last acted is over."""

    sheet: Character
    state: JsonObject
    weapon: str = ""
    ended: bool = False


Record = Order | Settings | Member


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A line of the log. `overruled` has each refusal that the GM set aside."""

    number: int
    round: int
    text: str
    overruled: tuple[str, ...] = ()
    details: tuple[str, ...] = ()


class LogStep(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry, with every record that it changed."""

    entry: Entry
    changes: Changes


class TableDocument(Struct, frozen=True, forbid_unknown_fields=True):
    """A table as one JSON document. `head` is the last step that is not undone."""

    format: int
    game: str
    seed: str
    head: int = 0
    records: dict[str, JsonObject | None] = {}
    rows: tuple[tuple[int, str, str, Row], ...] = ()
    steps: tuple[LogStep, ...] = ()
