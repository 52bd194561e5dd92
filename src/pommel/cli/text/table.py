"""A table and its log for the terminal."""

from collections.abc import Iterator

from pommel.app.campaign.views import CharacterView, Log, TableView
from pommel.cli.text.layout import Line
from pommel.kernel.steps import shown
from pommel.render.text import wrapped
from pommel.storage.records import Entry


def table_lines(table: TableView) -> Iterator[Line]:
    yield f"{table.game}, round {table.round}" + f", {table.turn}'s turn" * bool(table.turn), "strong"
    if not table.characters:
        yield "No one is here yet. Add someone with `pommel table add`."
    for character in table.characters:
        yield from _character(character, character.name == table.turn)
    settings = [f"{id}={choice}" for id, choice in table.rulings.items()] + [
        f"imported {name}" for name in table.imports
    ]
    if settings:
        yield f"Settings: {', '.join(settings)}", "dim"


def _character(each: CharacterView, has_turn: bool) -> Iterator[Line]:
    hp = "" if each.hp is None else f"  {shown(each.hp)}/{shown(each.max_hp or 0)} hp"
    hurts = ["down"] * each.down + [f"{shown(each.nonlethal)} nonlethal"] * bool(each.nonlethal) + list(each.conditions)
    yield [
        "▶ " if has_turn else "  ",
        (each.name, "dim" if each.down else "strong"),
        hp,
        (f"  {', '.join(hurts)}", "warn"),
    ]
    weapons = [weapon.id + f" ({', '.join(weapon.status)})" * bool(weapon.status) for weapon in each.weapons]
    stocks = [f"{name}: {count}" for name, count in each.ammunition.items()]
    for parts in weapons, ["Spare " + "; ".join(stocks)] * bool(stocks), each.status:
        if parts:
            yield from wrapped("; ".join(parts), "    ", "      ")


def entry_lines(entry: Entry, prefix: str = "") -> Iterator[Line]:
    yield prefix + entry.text
    indent = " " * (len(prefix) + 2)
    yield from ((f"{indent}Overruled by the GM, {text}", "warn") for text in entry.overruled)
    yield from ((indent + text, "dim") for text in entry.details)


def log_lines(log: Log) -> Iterator[Line]:
    if not log.entries:
        yield "The log is empty."
    for entry in log.entries:
        yield from entry_lines(entry, f"{entry.number:>4}  ")
