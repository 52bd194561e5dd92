"""A weapon, and how its row is read."""

import re
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import Any, TypeVar

from msgspec import Struct

from pommel.dice.pool import Formula, formula
from pommel.errors import BadInput, quoted
from pommel.games.celesia.harm import damage_types
from pommel.games.celesia.scale import Size
from pommel.games.celesia.traits import read_trait
from pommel.kernel import cells, tables
from pommel.kernel.cells import Rider
from pommel.kernel.sheets import Trait
from pommel.kernel.tables import Cells, Column, Table

T = TypeVar("T")


class Kind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    FIREARM = "firearm"
    NATURAL = "natural"
    SPLASH = "splash"


class Category(StrEnum):
    SIMPLE = "simple"
    MARTIAL = "martial"
    EXOTIC = "exotic"


class Weapon(Struct, frozen=True, kw_only=True, eq=False):
    """`traits` has each implemented trait's arguments by id; `listed` has all of them as written."""

    name: str
    category: Category
    kind: Kind
    size: Size
    price_gp: Fraction | None
    weight_lb: Fraction | None
    dice: Formula | None
    types: tuple[tuple[str, ...], ...]
    riders: tuple[Rider, ...]
    threat: int
    multiplier: int
    range_ft: int
    misfire_value: int
    burst_ft: int
    capacity: int
    load_acts: int
    ammunition: str
    group: str
    traits: dict[str, tuple[Any, ...]]
    listed: tuple[Trait, ...]
    splash: int
    burn: Formula | None
    dc: int | None
    unholy_only: bool

    @property
    def unarmed(self) -> bool:
        return self.name.lower() == "unarmed strike"

    @property
    def muzzle_loaded(self) -> bool:
        return self.kind is Kind.FIREARM and self.category is Category.SIMPLE

    @property
    def shoots(self) -> bool:
        return self.kind is Kind.FIREARM or (self.kind is Kind.RANGED and "thrown" not in self.traits)


def _one_of(members: dict[str, T]) -> Callable[[str], T]:
    def read(text: str) -> T:
        word = cells.plain(text).partition(" ")[0].rstrip(".")
        matches = [member for name, member in members.items() if name.startswith(word)]
        if len(matches) != 1:
            raise BadInput(f"{quoted(text)} is not one of {', '.join(members)}")
        return matches[0]

    return read


_SIZES = {size.name.lower(): size for size in Size}
_size = _one_of(_SIZES)
_kind = _one_of({kind.value: kind for kind in Kind})
_category = _one_of({category.value: category for category in Category})


def _count(text: str) -> int:
    """A leading count, as in `15 box`."""
    value, _ = cells.quantity(text)
    if value.denominator != 1 or not 0 <= value <= 1_000:
        raise BadInput(f"{quoted(text)} is not a whole number from 0 to 1,000")
    return int(value)


def _misfire(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(?:1 ?- ?)?(1?[0-9])(?: ?\(([0-9]{1,3})[a-z. ']*\))?", cells.plain(text))
    if found is None:
        raise BadInput(f"{quoted(text)} is not a misfire value; write it like 2 or 1-2 (5 ft.)")
    return int(found[1]), int(found[2] or 0)


def _read(row: Cells) -> Weapon:
    traits: dict[str, tuple[Any, ...]] = {}
    listed: list[Trait] = []
    for text in cells.listed(row.text("traits")):
        id, argument = read_trait(text, listed[-1].rule if listed else None)
        listed.append(Trait(text, id))
        if id:
            traits[id] = (*traits.get(id, ()), argument)
    damage = row.get("damage", cells.damage)
    written, *riders = re.split(r"(?:^| )plus ", damage.words) if damage else [""]
    if written.startswith("/"):
        listed.append(Trait(f"second damage {written[1:]}", None))
        written = ""
    kind = row.need("kind", _kind, _likely_kind(row, traits))
    ranged = kind in (Kind.RANGED, Kind.FIREARM, Kind.SPLASH)
    range_ft = row.get("range", cells.distance_ft, 0)
    if ranged and damage and not range_ft:
        row.assume("range 10 ft.")
        range_ft = 10
    if kind is Kind.MELEE and range_ft and not traits.get("thrown", (None,))[0]:
        if "thrown" not in traits:
            listed.append(Trait(f"thrown {range_ft} ft.", "thrown"))
        traits["thrown"] = (range_ft,)
    misfire, burst_ft = row.get("misfire", _misfire, (0, 0))
    threat, multiplier = row.need("critical", cells.critical, "x2") if damage else (20, 2)
    is_gun = kind is Kind.FIREARM
    return Weapon(
        name=row.text("name"),
        category=row.need("category", _category, "martial"),
        kind=kind,
        size=row.need("size", _size, "medium"),
        price_gp=row.get("price", cells.price_gp),
        weight_lb=row.get("weight", cells.weight_lb),
        dice=damage.dice if damage else None,
        types=row.get("damage_type", damage_types) or damage_types(written),
        riders=tuple(map(cells.damage, riders)),
        threat=threat,
        multiplier=multiplier,
        range_ft=range_ft,
        misfire_value=misfire,
        burst_ft=row.get("burst", cells.distance_ft, burst_ft),
        capacity=(row.need("capacity", _count, "1") or 1)
        if is_gun and damage
        else row.get("capacity", _count, 0),
        load_acts=row.get("load_acts", _count, 1),
        ammunition=cells.plain(row.text("ammunition")),
        group=cells.plain(row.text("group")) or ("firearm" if is_gun else ""),
        traits=traits,
        listed=tuple(listed),
        splash=row.get("splash", _count, 1),
        burn=row.get("burn", formula),
        dc=row.get("dc", _count),
        unholy_only=row.get("unholy_only", cells.yes, False),
    )


def _likely_kind(row: Cells, traits: dict[str, Any]) -> str:
    if row.text("misfire"):
        return "firearm"
    return "ranged" if row.text("range") and "thrown" not in traits else "melee"


def _tidy(row: dict[str, str]) -> None:
    """A book gives size, kind and category in its headings, and a spreadsheet may have them under Type."""
    said = cells.plain(row.pop("type", ""))
    if said and not re.search("melee|ranged|firearm|simple|martial|exotic|natural|splash", said):
        row.setdefault("damage_type", said)
    extra = cells.plain(row.get("kind", ""))
    if extra and not re.match("mel|ran|fir|nat|spl", extra):
        row.setdefault("group", row.pop("kind"))
    context = (
        f"{cells.plain(row.get(tables.TITLE, ''))} > {cells.plain(row.get(tables.HEADING, ''))} > {said}"
    )
    for column, words in ("kind", Kind), ("category", Category), ("size", _SIZES):
        if cells.is_blank(row.get(column, "")) and (
            found := re.findall(rf"\b({'|'.join(words)})s?\b", context)
        ):
            row[column] = found[-1]


WEAPONS = Table(
    "weapons",
    (
        tables.NAME,
        Column("category", "simple, martial or exotic.", "proficiency"),
        Column("kind", "melee, ranged, firearm, natural or splash.", "weapon type"),
        Column("size", "The weapon's own size, fine to colossal.", "weapon size"),
        tables.PRICE,
        tables.DAMAGE,
        tables.DAMAGE_TYPE,
        Column("critical", "Threat range and multiplier: 19-20/x2.", "crit, crit range, critical hit"),
        tables.RANGE,
        Column("misfire", "A firearm's misfire value: 1-2."),
        Column("burst", "How far an exploding firearm reaches, in feet."),
        Column("capacity", "Shots held; blank if loading is free.", "magazine, shots"),
        Column("load_acts", "Acts to load a weapon that is not a firearm."),
        Column(
            "ammunition", "What it shoots: bolt, arrow, sling bullet, ball, revolver, rifle, shotgun.", "ammo"
        ),
        tables.WEIGHT,
        Column("group", "Its weapon group: sword, axe, knife and so on.", "weapon group"),
        tables.TRAITS,
        Column("splash", "A splash weapon's damage to those nearby."),
        Column("burn", "A splash weapon's damage in the next round."),
        Column("dc", "A splash weapon's save DC."),
        Column("unholy_only", "yes if it harms only undead and evil outsiders."),
    ),
    _read,
    tidy=_tidy,
    loose=(Column("type", "Kind, category or damage type."),),
)
