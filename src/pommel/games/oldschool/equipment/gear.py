"""Armor, ammunition, and what lines are made of. All are stand-ins."""

import re
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from pommel.errors import BadInput, quoted
from pommel.kernel import Catalog, Referee
from pommel.parsing import cells, tables
from pommel.parsing.tables import Cells, Column, DataTable

UNARMORED = 10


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


def _armor(row: Cells) -> Armor:
    type, make = row.need("armor_class", cells.whole, "10"), row.need("make", cells.plain, "soft")
    if not 0 <= type <= UNARMORED or make not in list(Make):
        raise BadInput(f"armor needs an armor_class from 0 to 10, and a make from {', '.join(Make)}")
    return Armor(row.text("name").lower(), type, Make(make))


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
