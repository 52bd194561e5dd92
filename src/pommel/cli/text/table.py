"""A table and its log for the terminal."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

from pommel.app.attack import Result
from pommel.app.campaign.current import Tables
from pommel.app.campaign.views import CharacterView, Log, PoolView, TableView, WeaponView
from pommel.cli.text.actions import action_lines, event_lines
from pommel.cli.text.layout import Line, columns, footnotes, leading_notes
from pommel.kernel.state import weapon_of
from pommel.kernel.steps import shown
from pommel.render.text import wrapped
from pommel.storage.records import Entry


def table_lines(table: TableView, *, in_full: bool = False) -> Iterator[Line]:
    round = f"round {table.round}" if table.round else "surprise round"
    yield f"{table.game}, {round}" + f", {table.turn}'s turn" * bool(table.turn), "strong"
    if not table.characters:
        yield "No one is here yet. Add someone with `pommel table add`."
    elif in_full:
        for character in table.characters:
            yield from _character(character, character.name == table.turn)
    else:
        yield from _rows(table)
    settings = [f"{id}={choice}" for id, choice in table.rulings.items()] + [
        f"imported {name}" for name in table.imports
    ]
    if settings:
        yield f"Settings: {', '.join(settings)}", "dim"


def _rows(table: TableView) -> Iterator[Line]:
    orders = sorted([[pool.name for pool in each.points] for each in table.characters], key=len, reverse=True)
    pools = list(dict.fromkeys([name for names in orders for name in names]))
    defenses = list(dict.fromkeys([name for each in table.characters for name in each.armor_class]))
    header = ["", "Init", "Name", "Side", *["HP" if each == "hp" else each.title() for each in pools], *defenses]
    rows = [
        [
            "▶" * (each.name == table.turn),
            ", ".join(dict.fromkeys(each.initiative)),
            each.name,
            each.side,
            *[next((_points(pool) for pool in each.points if pool.name == name), "") for name in pools],
            *[shown(each.armor_class[name]) if name in each.armor_class else "" for name in defenses],
            next((_weapon(weapon) for weapon in each.weapons if weapon.id == each.weapon), ""),
            _spares(each),
            ", ".join(_hurts(each)),
        ]
        for each in table.characters
    ]
    heading, *lines = columns([*header, "Weapon", "Stock", "Conditions"], rows, right=range(4, len(header)))
    yield heading
    for each, line in zip(table.characters, lines, strict=True):
        yield str(line), "dim" if each.down else "strong" if each.name == table.turn else ""


def _points(pool: PoolView) -> str:
    return shown(pool.present) + ("" if pool.full is None else f"/{shown(pool.full)}")


def _weapon(weapon: WeaponView) -> str:
    return weapon.id + f" ({', '.join(weapon.status)})" * bool(weapon.status)


def _spares(each: CharacterView) -> str:
    """A weapon that could be thrown, and has no second, is left out."""
    own = {weapon_of(weapon.id) for weapon in each.weapons}
    stocks = [
        f"{count} {name.partition(',')[0].lower()}"
        for name, count in each.ammunition.items()
        if count or name not in own
    ]
    return ", ".join(stocks)


def _hurts(each: CharacterView) -> list[str]:
    return ["down"] * each.down + [f"{shown(each.nonlethal)} nonlethal"] * bool(each.nonlethal) + list(each.conditions)


def _character(each: CharacterView, has_turn: bool) -> Iterator[Line]:
    figures = [f"{_points(pool)} {pool.name}" for pool in each.points]
    figures += [f"{name} {shown(value)}" for name, value in each.armor_class.items()]
    yield [
        "▶ " if has_turn else "  ",
        (each.name, "dim" if each.down else "strong"),
        f" ({each.side})" * bool(each.side) + f"  {', '.join(figures)}",
        (f"  {', '.join(_hurts(each))}", "warn"),
    ]
    stocks = [f"{name}: {count}" for name, count in each.ammunition.items()]
    options = [f"{key} {text}" for key, text in each.options.items()]
    for parts in list(map(_weapon, each.weapons)), ["Spare " + "; ".join(stocks)] * bool(stocks), each.status, options:
        if parts:
            yield from wrapped("; ".join(parts), "    ", "      ")


def played_lines(result: Result, entry: Entry, *, explain: bool) -> Iterator[Line]:
    """One combatant's action is explained in full. A group's is as the log has it, unless it is to be explained."""
    doers = {event.by for event in result.events}
    if result.summary and (len(doers) > 1 or doers == {""}):
        if explain:
            yield from event_lines(result)
            yield ""
        yield entry.text, "strong"
        yield from (f"  {text}" for text in entry.details)
        yield from leading_notes([note for note in result.notes if note.id != "amount"])
        yield from footnotes(result.notes)
        return
    told = {effect.text for effect in result.effects} | {note.text for note in result.notes}
    yield from action_lines(result)
    yield ""
    yield from ((text, "dim") for text in entry.details if text.strip() not in told)
    yield entry.text, "strong"


def tables_lines(known: Tables) -> Iterator[Line]:
    if not known.tables:
        yield "There are no tables yet. Make one with `pommel table new FILE --game GAME`."
        return
    rows = [
        [
            "▶" * each.current,
            _near(each.path),
            each.game,
            *[str(number) * bool(each.game) for number in (each.round, each.seated)],
            each.fault or shorten(each.last, 60, placeholder="…"),
        ]
        for each in known.tables
    ]
    yield from columns(["", "Table", "Game", "Round", "Seated", "Last action"], rows, right=(3, 4))


def _near(path: str) -> str:
    return Path(path).name if Path(path).parent == Path.cwd() else path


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
