"""The tables beside the weapons: ammunition and solarian crystals."""

from fractions import Fraction
from functools import partial

from msgspec import Struct

from pommel.games.starfinder.bursts import Burst, read_burst
from pommel.games.starfinder.weapon import (
    CRITICAL,
    LEVEL,
    Kind,
    ammunition_named,
    count,
    credits,
    read_weapon,
)
from pommel.kernel import tables
from pommel.kernel.tables import Cells, Column, Table


class Ammunition(Struct, frozen=True):
    """A pack of `count`, or a battery of that size. `stand_in` names a figure that is not the book's."""

    name: str
    loads: str
    level: int
    price: Fraction | None
    count: int
    burst: Burst | None
    stand_in: str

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
        row.text("stand_in"),
    )


AMMUNITION = Table(
    "ammunition",
    (
        Column("name", "The ammunition's name.", "ammunition, ammo, standard ammunition, special ammunition"),
        Column("loads", "What a weapon calls it: charges, darts, heavy rounds, missiles."),
        LEVEL,
        tables.PRICE,
        Column("count", "How many come in a pack, or a battery's charges.", "charges/cartridges, quantity"),
        Column("explode", "A missile's damage and radius: 6d8 B & P; 30 ft."),
        Column("stand_in", "Which of the row's figures is not the book's, if any."),
    ),
    _read,
    titled="ammunition",
)

CRYSTALS = Table(
    "crystals",
    (Column("name", "The crystal's name.", "crystal"), LEVEL, tables.PRICE, tables.DAMAGE, CRITICAL),
    partial(read_weapon, kind=Kind.CRYSTAL),
    titled="crystal",
)
