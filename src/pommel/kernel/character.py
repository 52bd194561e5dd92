"""A character or monster as people write one: options by key, weapons and ammunition."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from pommel.errors import BadInput, TooLarge, quoted, suggestion
from pommel.kernel.options import MAX_ENTRIES, MAX_TEXT, Field, Side, Situation, field_named, fields, key_of
from pommel.parsing import cells

MAX_STOCK = 100_000


class Carried(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon's name or stat line, and its own options as text. `id` keys its state once it is known."""

    weapon: str
    options: dict[str, str] = {}
    id: str = ""


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    options: dict[str, str] = {}
    weapons: tuple[Carried, ...] = ()
    ammunition: dict[str, int] = {}

    def options_as(self, side: Side, situation: type[Situation]) -> dict[str, str]:
        """Its options, by flag name, when it is the wielder or the target."""
        own = {
            field.name: self.options[field.key]
            for field in fields(situation).values()
            if field.option.side is side and field.key in self.options
        }
        return own | {"target_name": self.name} if side is Side.TARGET else own


@cache
def character_keys(situation: type[Situation]) -> dict[str, Field]:
    """Each key of a character file, with an option that reads it."""
    return {field.key: field for field in reversed(_personal(situation))}


def _personal(situation: type[Situation]) -> list[Field]:
    sides = Side.WIELDER, Side.TARGET
    return [field for field in fields(situation).values() if field.option.side in sides and field.key != "name"]


def read_character(situation: type[Situation], game: str, document: Mapping[str, Any], name: str) -> Character:
    """Check a parsed character file. `name` is used if it gives none."""
    entries = _keyed(document)
    written_for = str(entries.pop("game", game))
    if written_for.strip().lower() != game:
        raise BadInput(f"This character is for {quoted(written_for)}, not {game}.")
    weapons = entries.pop("weapons", None) or entries.pop("weapon", [])
    weapons = weapons if isinstance(weapons, list) else [weapons]
    ammunition = entries.pop("ammunition", {})
    if not isinstance(ammunition, Mapping):
        raise BadInput("ammunition should be a table of names and counts, under [ammunition].")
    if max(len(weapons), len(ammunition)) > MAX_ENTRIES:
        raise TooLarge(f"A character carries {MAX_ENTRIES} weapons, and as many kinds of ammunition, at most.")
    return Character(
        checked_name(entries.pop("name", name)),
        personal_options(situation, entries),
        tuple(_carried(situation, entry) for entry in weapons),
        {str(kind): _stock(kind, count) for kind, count in ammunition.items()},
    )


def checked_name(name: object) -> str:
    text = " ".join(str(name).split())
    if not text or len(text) > MAX_TEXT or not text.isprintable():
        raise BadInput(f"{quoted(name)} cannot be a name: give 1 to {MAX_TEXT} printable characters.", field="name")
    return text


def personal_options(situation: type[Situation], given: Mapping[str, object]) -> dict[str, str]:
    known, personal, options = character_keys(situation), _personal(situation), {}
    for key, value in _keyed(given).items():
        field = known.get(key) or next((each for each in personal if key in (each.name, *each.option.aliases)), None)
        if field is None:
            misplaced = " It belongs under a [[weapons]] entry." if key in fields(situation) else ""
            hint = misplaced or suggestion(key, [*known, "name", "game", "weapons", "ammunition"])
            raise BadInput(f"A character has no key {quoted(key)}.{hint}", field=key)
        options[field.key] = _as_text(field, key, value)
    return options


def _keyed(table: Mapping[str, Any]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for name, value in table.items():
        key = key_of(name)
        if isinstance(value, list) and isinstance(entries.get(key), list):
            value = entries[key] + value
        elif key in entries:
            raise BadInput(f"The key {quoted(key)} is given twice.")
        entries[key] = value
    return entries


def _as_text(field: Field, key: str, value: object) -> str:
    """A high modifier keeps the sign that tells it from a score."""
    text = field.text(field.read(value, key))
    return f"+{text}" if field.seeming_score(text) and not field.seeming_score(value) else text


def _carried(situation: type[Situation], entry: object) -> Carried:
    entries = _keyed(entry) if isinstance(entry, Mapping) else {"name": entry}
    name = entries.pop("name", None)
    if not isinstance(name, str):
        raise BadInput('Each weapon needs a name, as in name = "dagger".')
    declared = {key: field_named(situation, key) for key in entries}
    return Carried(name, {field.name: _as_text(field, key, entries[key]) for key, field in declared.items()})


def _stock(kind: str, count: object) -> int:
    try:
        if 0 <= (number := cells.whole(str(count))) <= MAX_STOCK:
            return number
    except BadInput:
        pass
    raise BadInput(f"The ammunition {quoted(kind)} needs a count from 0 to {MAX_STOCK:,}, not {quoted(count)}.")
