"""A game's declarations, and its catalog a page at a time, for a front end that builds its own forms."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct

from pommel.app.prepared import procedures
from pommel.catalog.library import Library
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, PommelError, quoted
from pommel.kernel.book import Ruling
from pommel.kernel.game import AnyGame
from pommel.kernel.options import Field, Side, Situation, fields
from pommel.kernel.sheets import Facts
from pommel.kernel.steps import Amount
from pommel.parsing import cells

PAGE = 100


class Declared(Struct, frozen=True):
    name: str
    key: str
    kind: str
    many: bool
    choices: tuple[str, ...]
    default: str | bool | None
    low: Amount | None
    high: Amount | None
    help: str
    side: Side
    common: bool
    opening: bool
    displaces: tuple[str, ...]


class Offered(Struct, frozen=True):
    """A procedure, with the options that it adds to the game's."""

    name: str
    summary: str
    weapon: str
    targeted: bool
    by_target: bool
    options: tuple[Declared, ...]


class Described(Struct, frozen=True):
    id: str
    title: str
    money: str
    example: str
    sweep: str
    conditions: tuple[str, ...]
    options: tuple[Declared, ...]
    procedures: tuple[Offered, ...]
    rulings: tuple[Ruling, ...]


def _declared(field: Field) -> Declared:
    option, default = field.option, field.default
    shown = default if default is None or field.kind == "flag" else field.text(default)
    about = option.low, option.high, option.help, option.side, option.common, option.opening, option.displaces
    return Declared(field.name, field.key, field.kind, field.many, tuple(field.choices), shown, *about)


def describe(game: AnyGame) -> Described:
    situation: type[Situation] = game.situation
    own = fields(situation)
    offered = [
        Offered(
            each.name,
            each.summary,
            each.weapon,
            each.targeted,
            each.by_target,
            tuple(_declared(field) for name, field in fields(each.options).items() if name not in own),
        )
        for each in procedures(game).values()
    ]
    example, sweep = game.example.partition(" --")[0].strip("'\""), f"{game.sweep[0]}..{game.sweep[-1]}"
    options = tuple(map(_declared, own.values()))
    return Described(
        game.id,
        game.title,
        game.money,
        example,
        sweep,
        game.conditions.names,
        options,
        tuple(offered),
        tuple(game.rulings),
    )


class Shelf(Struct, frozen=True):
    """One page of the weapons that match, out of `total`; and every type and trait that there is to filter by."""

    total: int
    weapons: tuple[Facts, ...]
    types: tuple[str, ...]
    traits: tuple[str, ...]


def _mean_damage(facts: Facts) -> Fraction:
    try:
        return cells.damage(facts.damage).dice.mean
    except PommelError:
        return Fraction(0)


@lru_cache(maxsize=16)
def _sorted(library: Library, sort: str) -> list[tuple[str, Facts]]:
    def figure(facts: Facts) -> Any:
        if sort in ("name", "type", "critical"):
            return getattr(facts, sort).casefold()
        return float(
            _mean_damage(facts)
            if sort == "damage"
            else facts.merits.get(sort, 0)
            if sort == "range"
            else getattr(facts, sort) or 0
        )

    if sort not in ("", "name", "type", "critical", "damage", "range", "price", "level", "hands"):
        raise BadInput(f"Weapons cannot be sorted by {quoted(sort)}.", field="sort")
    return sorted(library.facts.items(), key=lambda each: figure(each[1])) if sort else list(library.facts.items())


@lru_cache(maxsize=16)
def _words(library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    every = library.facts.values()
    types = {word for facts in every for word in (facts.type, *facts.tags) if word}
    return tuple(sorted(types)[:200]), tuple(
        sorted({each.rule for facts in every for each in facts.traits if each.rule})
    )


def shelf(library: Library, search: str, type: str, trait: str, sort: str, offset: int) -> Shelf:
    """`sort` is a column's name, with `-` before it for falling order."""
    found = _sorted(library, sort.removeprefix("-"))[:: -1 if sort.startswith("-") else 1]
    for word in name_key(search).split():
        found = [(key, facts) for key, facts in found if word in key]
    if type:
        found = [(key, facts) for key, facts in found if type == facts.type or type in facts.tags]
    if trait:
        found = [(key, facts) for key, facts in found if any(each.rule == trait for each in facts.traits)]
    return Shelf(len(found), tuple(facts for _, facts in found[offset : offset + PAGE]), *_words(library))
