"""The stand-in tables of classes and ability scores, and looking things up in them."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec import Struct

from pommel.errors import BadInput, MissingFigures, quoted
from pommel.kernel import Catalog, Referee, reused
from pommel.parsing import cells
from pommel.parsing.tables import Cells, Column, DataTable

MAX_ITERATIVES = 5


class Save(StrEnum):
    BREATH = "breath"
    POISON = "poison"
    PETRIFY = "petrify"
    WAND = "wand"
    SPELL = "spell"


class Score(Struct, frozen=True, order=True):
    """An ability score. Only an exceptional Strength of 18 has a `percentile`, and 100 is written 00."""

    points: int
    percentile: int = 0

    def __str__(self) -> str:
        return f"{self.points}/{self.percentile % 100:02}" if self.percentile else str(self.points)


AVERAGE = Score(10)


def read_strength(text: str) -> Score:
    """A spreadsheet may have made 18.5 of 18/50."""
    found = re.fullmatch(r"([0-9]{1,2})|18(?:/([0-9]{2})|\.([0-9]{1,2}))", cells.plain(text))
    if found is None or not 3 <= int(found[1] or 18) <= 25:
        raise BadInput(f"{quoted(text)} is not a Strength score; give 3 to 25, or 18/01 to 18/00")
    if found[1]:
        return Score(int(found[1]))
    return Score(18, int(found[3].ljust(2, "0")) if found[3] else int(found[2]) or 100)


class Band(Struct, frozen=True):
    """A row's numbers by column, which apply from the score or the level `start` on."""

    key: str
    start: Score
    numbers: dict[str, int]
    of_class: str = ""


class Schooling(Struct, frozen=True):
    name: str
    slots: int
    slot_levels: tuple[int, ...]
    penalty: int


_CLASS = Column("class", "The character class.")
_LEVEL = Column("level", "The first level at which the row applies.")


def _by_level(
    name: str,
    *columns: Column,
    parse: Callable[[str], int] = cells.whole,
    blank: str = "20",
    optional: Sequence[Column] = (),
) -> DataTable[Band]:
    def read(row: Cells) -> Band:
        numbers = {column.name: row.need(column.name, parse, blank) for column in columns}
        numbers |= {each.name: number for each in optional if (number := row.get(each.name, parse)) is not None}
        start = Score(row.need("level", cells.whole, "1"))
        return Band(f"{row.text('class')} {row.text('level')}", start, numbers, row.text("class").lower())

    return DataTable(name, (_CLASS, _LEVEL, *columns, *optional), read, key=2, stand_in=True)


def _by_score(name: str, parse: Callable[[str], Score], *columns: Column) -> DataTable[Band]:
    def read(row: Cells) -> Band:
        start = row.need(name, parse, "3")
        return Band(row.text(name), start, {column.name: row.need(column.name, cells.whole, "0") for column in columns})

    return DataTable(name, (Column(name, "The lowest score to which the row applies."), *columns), read, stand_in=True)


def _attacks(text: str) -> int:
    if not 2 <= (attacks := cells.whole(text)) <= 2 + 2 * MAX_ITERATIVES:
        raise BadInput(f"{quoted(text)} is not a number from 2 to {2 + 2 * MAX_ITERATIVES}")
    return attacks


def _schooling(row: Cells) -> Schooling:
    levels = tuple(map(int, re.findall(r"[0-9]{1,3}", row.text("slot_levels"))))
    slots, penalty = (row.need(column, cells.whole, "0") for column in ("slots", "penalty"))
    return Schooling(row.text("class").lower(), slots, levels, -abs(penalty))


ATTACK = _by_level("attack", Column("aac0", "The roll that hits armor class 0.", "thac0"))
MULTI_ATTACK = _by_level(
    "multi_attack",
    Column("attacks_in_two_rounds", "Melee attacks in two rounds: 3 for a rate of 3/2."),
    parse=_attacks,
    blank="2",
)
_SAVES = [Column(each.value, f"The save against {each}.") for each in Save]
SAVES = _by_level("saves", *_SAVES[:3], optional=_SAVES[3:])
_MONSTER_COLUMNS = (
    Column("aac0", "The roll that hits armor class 0.", "thac0"),
    *_SAVES,
    *[Column(f"mindless_{each}", f"A mindless monster's save against {each}.") for each in Save],
)
MONSTERS = DataTable(
    "monsters",
    (
        Column("hit_dice", "The number of hit dice; 0 for less than 1-1."),
        Column("extra", "minus, even or plus: what is added to them."),
        *_MONSTER_COLUMNS,
    ),
    lambda row: {column.name: row.need(column.name, cells.whole, "20") for column in _MONSTER_COLUMNS},
    key=2,
    stand_in=True,
)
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
STRENGTH = _by_score(
    "strength",
    read_strength,
    Column("attack", "Adjustment to melee and thrown attacks, and to Strength saves."),
    Column("extra_damage", "Adjustment to their damage."),
    Column("major_check", "Percent chance of a major Strength check."),
)
DEXTERITY = _by_score(
    "dexterity",
    lambda text: Score(cells.whole(text)),
    Column("missile", "Adjustment to missile attacks."),
    Column("ac_adjustment", "Added to descending armor class."),
    Column("save", "Adjustment to Dexterity saves."),
)


@reused
def band(_: Referee, catalog: Catalog, table: DataTable[Band], score: Score, of_class: str) -> Band | None:
    """The last row that starts at or below the score, or else the first."""
    rows = sorted([row for row in catalog.values(table) if row.of_class == of_class], key=lambda row: row.start)
    return next((row for row in reversed(rows) if row.start <= score), rows[0] if rows else None)


def ability(referee: Referee, catalog: Catalog, table: DataTable[Band], score: Score | int) -> Band:
    """An average score adjusts nothing in any edition, so only other scores name the stand-in."""
    score = Score(score) if isinstance(score, int) else score
    row = band(referee, catalog, table, score, "")
    if row is None:
        raise MissingFigures(f"The {table.name} table is empty.")
    return row if score == AVERAGE else catalog.find(table, row.key, referee)


def by_level(referee: Referee, catalog: Catalog, table: DataTable[Band], name: str, level: int) -> Band:
    row = band(referee, catalog, table, Score(level), name)
    if row is None:
        raise MissingFigures(f"The {table.name} table has no row for the class {quoted(name)}.")
    return catalog.find(table, row.key, referee)
