"""Ammunition, armor and creature sizes."""

from fractions import Fraction

from msgspec import Struct

from pommel.games.aether.equipment.units import read_halves, read_price
from pommel.kernel import Amount
from pommel.parsing import cells, tables
from pommel.parsing.tables import Cells, Column, DataTable

PRICE = Column("price", "The price in Aeons.", f"{tables.PRICE.aliases}, cost aeons, aeons")
WEIGHT = Column("weight", tables.WEIGHT.help, f"{tables.WEIGHT.aliases}, weight lb")


class Ammunition(Struct, frozen=True):
    """`price` is for one shot, or one ounce."""

    name: str
    price: Fraction | None = None
    pack: int = 1


class SizeFigures(Struct, frozen=True):
    """What a creature's size does to its defense, and its speed in metres a second."""

    dodge_penalty: Amount
    ranged_bonus: Amount
    base_speed: Amount | None


def _ammunition(row: Cells) -> Ammunition:
    price, pack = row.get("price", read_price), max(row.get("count", cells.whole, 1), 1)
    return Ammunition(row.text("name"), price and price / pack, pack)


AMMUNITION = DataTable(
    "ammunition",
    (tables.NAME, PRICE, Column("count", "Shots or ounces in a pack, which the price is for."), WEIGHT),
    _ammunition,
    titled="ammunition",
)
ARMOR = DataTable(
    "armor",
    (tables.NAME, Column("armor_bonus", "What an armor or a shield adds to Armor."), PRICE, WEIGHT),
    lambda row: row.need("armor_bonus", read_halves, "0"),
)
SIZES = DataTable(
    "sizes",
    (
        Column("size", "Tiny to Colossal."),
        Column("dodge_penalty", "What the size adds to Dodge: 0 or less."),
        Column("ranged_bonus", "What it adds to defense against ranged attacks.", "ranged def bonus"),
        Column("base_speed", "Metres a second, before AGI.", "base speed m s, speed"),
    ),
    lambda row: SizeFigures(
        row.need("dodge_penalty", read_halves, "0"),
        row.need("ranged_bonus", read_halves, "0"),
        row.get("base_speed", read_halves),
    ),
)
