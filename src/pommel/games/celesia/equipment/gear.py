"""Ammunition, armor and shields."""

import re
from fractions import Fraction

from msgspec import Struct

from pommel.games.celesia.equipment.damage_types import Powder
from pommel.kernel import shown
from pommel.parsing import cells, tables
from pommel.parsing.tables import Cells, Column, DataTable
from pommel.toolkit.damage_types import type_choices

BLAST_PRICE_FACTOR = 10


class Ammunition(Struct, frozen=True):
    """`price_gp` is for one shot. `type` is empty where the weapon decides it."""

    name: str
    fits: str = ""
    price_gp: Fraction | None = None
    pack: int = 1
    type: str = ""
    traits: frozenset[str] = frozenset()

    @property
    def spoken(self) -> str:
        """`Bullet, firearm` as it is said: firearm bullet."""
        return " ".join(reversed(self.name.lower().split(", ")))

    def offer(self, powder: Powder) -> str:
        """Its price as a shop gives it."""
        each = self.price_with(powder)
        price = "price unknown" if each is None else f"{shown(each * self.pack)} gp"
        return f"{price} for {self.pack}" if self.pack > 1 else price

    def powder(self, chosen: Powder) -> Powder | None:
        """The powder in it. A metal cartridge has whichever its owner buys."""
        if "metal" in self.traits:
            return chosen
        return next((powder for powder in Powder if powder in self.traits), None)

    def price_with(self, powder: Powder) -> Fraction | None:
        dearer = "metal" in self.traits and powder is Powder.BLAST
        return self.price_gp and self.price_gp * (BLAST_PRICE_FACTOR if dearer else 1)


def _ammunition(row: Cells) -> Ammunition:
    price, pack = row.get("price", cells.price_gp), max(row.get("count", cells.whole, 1), 1)
    types = row.get("damage_type", type_choices, ())
    return Ammunition(
        row.text("name"),
        cells.plain(row.text("fits")),
        price and price / pack,
        pack,
        types[0][0] if len(types) == 1 else "",
        frozenset(cells.listed(cells.plain(row.text("traits")))),
    )


def split_pack(row: dict[str, str]) -> None:
    """A book writes `Arrow (20)` for a price that buys twenty."""
    if pack := re.fullmatch(r"(.+?) ?\(([0-9]+)\)", row.get("name", "")):
        row["name"], row["count"] = pack.groups()


AMMUNITION = DataTable(
    "ammunition",
    (
        tables.NAME,
        Column("fits", "The ammunition column of the weapons that shoot it."),
        Column("price", "The price of a pack.", "cost"),
        Column("count", "Shots in a pack."),
        Column("damage_type", "Blank if the weapon decides it.", "dmg"),
        tables.WEIGHT,
        Column(
            "traits",
            "nonlethal, pellets, cartridge, metal, black, blast, distance, whistling, stabbing, special.",
        ),
    ),
    _ammunition,
    tidy=split_pack,
    titled="ammunition",
)
ARMOR = DataTable(
    "armor",
    (tables.NAME, Column("armor_dr", "The DR/armor that it gives.", "dr armor"), tables.PRICE, tables.WEIGHT),
    lambda row: row.need("armor_dr", cells.whole, "0"),
)
SHIELDS = DataTable(
    "shields",
    (
        tables.NAME,
        Column("shield_dv", "Its bonus to Defense Value.", "dv bonus"),
        tables.PRICE,
        tables.WEIGHT,
    ),
    lambda row: row.need("shield_dv", cells.whole, "0"),
)
