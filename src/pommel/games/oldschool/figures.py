"""The stand-in tables other than weapons, and looking things up in them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from pommel.errors import BadInput, MissingFigures, quoted
from pommel.games.oldschool.scale import AVERAGE, Score, read_strength
from pommel.kernel import Catalog, Referee
from pommel.parsing import cells, tables
from pommel.parsing.tables import Cells, Column, DataTable

UNARMORED = 10
MAX_ITERATIVES = 5


class Strength(Struct, frozen=True):
    key: str
    start: Score
    attack: int
    damage: int
    major_check_pct: int


class Dexterity(Struct, frozen=True):
    key: str
    start: Score
    missile: int
    ac: int
    save: int


class ByLevel(Struct, frozen=True):
    """A class's numbers from level `start` on, by column."""

    key: str
    start: int
    of_class: str
    numbers: dict[str, int]


class Pace(Struct, frozen=True):
    """A class's iterative attacks a round, from level `start` on."""

    key: str
    start: int
    of_class: str
    iteratives: Fraction


class Schooling(Struct, frozen=True):
    name: str
    slots: int
    slot_levels: tuple[int, ...]
    penalty: int


class Make(StrEnum):
    BARE = "bare"
    SOFT = "soft"
    METAL = "metal"
    PLATE = "plate"


class Armor(Struct, frozen=True):
    name: str
    type: int
    make: Make

    @property
    def metal(self) -> bool:
        return self.make in (Make.METAL, Make.PLATE)


class ItemSaves(Struct, frozen=True):
    crushing_blow: int
    normal_blow: int | None


class Ammunition(Struct, frozen=True):
    name: str
    price_gp: Fraction | None


def _wholes(row: Cells, *columns: str) -> list[int]:
    return [row.need(column, cells.whole, "0") for column in columns]


def _by_level(name: str, *columns: Column) -> DataTable[ByLevel]:
    def read(row: Cells) -> ByLevel:
        numbers = {column.name: row.need(column.name, cells.whole, "20") for column in columns}
        key = f"{row.text('class')} {row.text('level')}"
        return ByLevel(key, row.need("level", cells.whole, "1"), row.text("class").lower(), numbers)

    return DataTable(name, (_CLASS, _LEVEL, *columns), read, key=2, stand_in=True)


def _pace(row: Cells) -> Pace:
    iteratives = Fraction(row.need("attacks_in_two_rounds", cells.whole, "2"), 2) - 1
    if not 0 <= iteratives <= MAX_ITERATIVES:
        raise BadInput(f"attacks_in_two_rounds needs a number from 2 to {2 + 2 * MAX_ITERATIVES}")
    key = f"{row.text('class')} {row.text('level')}"
    return Pace(key, row.need("level", cells.whole, "1"), row.text("class").lower(), iteratives)


def _schooling(row: Cells) -> Schooling:
    levels = tuple(map(int, re.findall(r"[0-9]{1,3}", row.text("slot_levels"))))
    slots, penalty = _wholes(row, "slots", "penalty")
    return Schooling(row.text("class").lower(), slots, levels, -abs(penalty))


def _armor(row: Cells) -> Armor:
    type, make = row.need("armor_class", cells.whole, "10"), row.need("make", cells.plain, "soft")
    if not 0 <= type <= UNARMORED or make not in list(Make):
        raise BadInput(f"armor needs an armor_class from 0 to 10, and a make from {', '.join(Make)}")
    return Armor(row.text("name").lower(), type, Make(make))


_CLASS = Column("class", "The character class.")
_LEVEL = Column("level", "The first level at which the row applies.")
ATTACK = _by_level("attack", Column("aac0", "The roll that hits armor class 0.", "thac0"))
MULTI_ATTACK = DataTable(
    "multi_attack",
    (_CLASS, _LEVEL, Column("attacks_in_two_rounds", "Melee attacks in two rounds: 3 for a rate of 3/2.")),
    _pace,
    key=2,
    stand_in=True,
)
SAVES = _by_level("saves", *(Column(name, f"The save against {name}.") for name in ("breath", "poison", "petrify")))
PROFICIENCY = DataTable(
    "proficiency",
    (
        _CLASS,
        Column("slots", "Slots at 1st level."),
        Column("slot_levels", "The levels that each bring one more."),
        Column("penalty", "The non-proficiency penalty."),
    ),
    _schooling,
    stand_in=True,
)
STRENGTH = DataTable(
    "strength",
    (
        Column("strength", "The lowest score to which the row applies."),
        Column("attack", "Adjustment to melee and thrown attacks, and to Strength saves."),
        Column("extra_damage", "Adjustment to their damage."),
        Column("major_check", "Percent chance of a major Strength check."),
    ),
    lambda row: Strength(
        row.text("strength"),
        row.need("strength", read_strength, "3"),
        *_wholes(row, "attack", "extra_damage", "major_check"),
    ),
    stand_in=True,
)
DEXTERITY = DataTable(
    "dexterity",
    (
        Column("dexterity", "The lowest score to which the row applies."),
        Column("missile", "Adjustment to missile attacks."),
        Column("ac_adjustment", "Added to descending armor class."),
        Column("save", "Adjustment to Dexterity saves."),
    ),
    lambda row: Dexterity(
        row.text("dexterity"),
        Score(row.need("dexterity", cells.whole, "3")),
        *_wholes(row, "missile", "ac_adjustment", "save"),
    ),
    stand_in=True,
)
ARMOR = DataTable(
    "armor",
    (
        tables.NAME,
        Column("armor_class", "Its armor class, which is also its type for armor defense.", "ac"),
        Column("make", "bare, soft, metal or plate."),
    ),
    _armor,
    stand_in=True,
)
ITEM_SAVES = DataTable(
    "item_saves",
    (
        Column("material", "What a line is made of."),
        Column("crushing_blow", "Its save against a Crushing Blow."),
        Column("normal_blow", "Its save against a Normal Blow. If blank, the GM is asked."),
    ),
    lambda row: ItemSaves(row.need("crushing_blow", cells.whole, "10"), row.get("normal_blow", cells.whole)),
    stand_in=True,
)
AMMUNITION = DataTable(
    "ammunition",
    (tables.NAME, Column("price_each", "The price of one piece.")),
    lambda row: Ammunition(row.text("name"), row.get("price_each", cells.price_gp)),
    stand_in=True,
    titled="ammunition",
)
TABLES = (ATTACK, MULTI_ATTACK, SAVES, PROFICIENCY, STRENGTH, DEXTERITY, ARMOR, ITEM_SAVES, AMMUNITION)


class _Band(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def start(self) -> Any: ...


Band = TypeVar("Band", bound=_Band)


def _band(rows: Iterable[Band], score: Score | int) -> Band | None:
    """The last row that starts at or below the score, or else the first."""
    ordered = sorted(rows, key=lambda row: row.start)
    return next((row for row in reversed(ordered) if row.start <= score), ordered[0] if ordered else None)


def ability(referee: Referee, catalog: Catalog, table: DataTable[Band], score: Score | int) -> Band:
    """An average score adjusts nothing in any edition, so only other scores name the stand-in."""
    score = Score(score) if isinstance(score, int) else score
    row = _band(catalog.values(table), score)
    if row is None:
        raise MissingFigures(f"The {table.name} table is empty.")
    return row if score == AVERAGE else catalog.find(table, row.key, referee)


def by_level(referee: Referee, catalog: Catalog, table: DataTable[ByLevel], name: str, level: int) -> ByLevel:
    row = _band((row for row in catalog.values(table) if row.of_class == name), level)
    if row is None:
        raise MissingFigures(f"The {table.name} table has no row for the class {quoted(name)}.")
    return catalog.find(table, row.key, referee)


def armor_named(referee: Referee, catalog: Catalog, text: str) -> Armor | None:
    """By name, with or without `mail`, or by type. None if the text is empty."""
    name = {"none": "unarmored", "shield": "9"}.get(text.lower(), text)
    if not re.fullmatch(r"[-+]?[0-9]*", name):
        return catalog.get(ARMOR, f"{name} mail", referee) or catalog.find(ARMOR, name, referee)
    if not name:
        return None
    if name not in map(str, range(UNARMORED + 1)):
        raise BadInput(f"{quoted(text)} is not an armor type; give 0 to 10, or a name.", field="armor")
    type = int(name)
    make = Make.PLATE if type <= 3 else Make.METAL if type <= 6 else Make.SOFT if type <= 8 else Make.BARE
    return Armor(f"armor type {type}", type, make)
