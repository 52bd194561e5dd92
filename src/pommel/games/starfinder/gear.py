"""The tables beside the weapons: ammunition, missiles' radii and solarian crystals."""

from fractions import Fraction
from functools import partial

from msgspec import Struct

from pommel.games.starfinder.bursts import Burst, read_burst
from pommel.games.starfinder.rows import CRITICAL, LEVEL, count, credits, read_weapon
from pommel.games.starfinder.weapon import Kind, ammunition_named
from pommel.parsing import cells, tables
from pommel.parsing.tables import Cells, Column, DataTable


class Ammunition(Struct, frozen=True):
    """A pack of `count`, or a battery of that size."""

    name: str
    loads: str
    level: int
    price: Fraction | None
    count: int
    burst: Burst | None

    @property
    def unit_price(self) -> Fraction | None:
        return None if self.price is None else self.price / self.count


def _read(row: Cells) -> Ammunition:
    return Ammunition(
        row.text("name"),
        row.need("loads", ammunition_named, ammunition_named(row.text("name"))),
        row.need("level", count, "1"),
        row.get("price", credits),
        row.need("count", count, "1") or 1,
        row.get("explode", read_burst),
    )


AMMUNITION = DataTable(
    "ammunition",
    (
        Column("name", "The ammunition's name.", "ammunition, ammo, standard ammunition, special ammunition"),
        Column("loads", "What a weapon calls it: charges, darts, heavy rounds, missiles."),
        LEVEL,
        tables.PRICE,
        Column("count", "How many come in a pack, or a battery's charges.", "charges/cartridges, quantity"),
        Column("explode", "A missile's damage and radius: 6d8 B & P; 30 ft."),
    ),
    _read,
    titled="ammunition",
)

MISSILE_RADII = DataTable(
    "missile_radii",
    (
        Column("name", "A missile whose own row gives no radius.", "missile"),
        Column("radius", "The radius of its explosion."),
    ),
    lambda row: row.need("radius", cells.distance_ft, "30 ft."),
    stand_in=True,
)

CRYSTALS = DataTable(
    "crystals",
    (Column("name", "The crystal's name.", "crystal"), LEVEL, tables.PRICE, tables.DAMAGE, CRITICAL),
    partial(read_weapon, kind=Kind.CRYSTAL),
    titled="crystal",
)
