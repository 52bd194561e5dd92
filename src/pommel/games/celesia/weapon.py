"""A weapon as the catalog has it."""

from enum import StrEnum
from fractions import Fraction
from typing import Any

from msgspec import Struct

from pommel.dice.pool import Formula
from pommel.games.celesia.scale import Size
from pommel.kernel.sheets import Trait
from pommel.parsing.cells import Rider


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
    """`traits` has each implemented trait's arguments by id; `listed` has all of them as written.

    `without` is a trait taken off to weigh it. Options that call for that trait are then idle, not refused.
    """

    name: str
    category: Category
    kind: Kind
    size: Size
    price_gp: Fraction | None
    pack: int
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
    without: str = ""

    @property
    def unarmed(self) -> bool:
        return self.name.lower() == "unarmed strike"

    @property
    def bodily(self) -> bool:
        return self.kind is Kind.NATURAL or self.unarmed

    @property
    def throws(self) -> bool:
        return "thrown" in self.traits or self.kind is Kind.SPLASH

    @property
    def muzzle_loaded(self) -> bool:
        return self.kind is Kind.FIREARM and self.category is Category.SIMPLE

    @property
    def shoots(self) -> bool:
        return self.kind is Kind.FIREARM or (self.kind is Kind.RANGED and "thrown" not in self.traits)
