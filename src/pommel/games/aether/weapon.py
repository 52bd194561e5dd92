"""A weapon as the catalog has it."""

from enum import StrEnum
from fractions import Fraction
from typing import Any

from msgspec import Struct

from pommel.dice.pool import Formula
from pommel.games.aether.measures import Size, Ticks
from pommel.games.aether.situation import Situation, Use
from pommel.kernel import Amount, ListedTrait, setup, shown
from pommel.parsing.cells import Rider

WEAPON_SKILLS = ("archery", "firearm", "large", "medium", "polearm", "small", "throwing", "unarmed")
_INNATE_SIZES = {"small": Size.SMALL, "medium": Size.MEDIUM, "large": Size.BIG}


class Category(StrEnum):
    NORMAL = "normal"
    EXOTIC = "exotic"
    MECHANICAL = "mechanical"
    ADDITIONAL = "additional"


class Score(StrEnum):
    """What an attack adds to its dice."""

    STR = "STR"
    DEX = "DEX"
    EITHER = "STR or DEX"
    NONE = "no score"


class Range(Struct, frozen=True):
    """`area` is the shape, such as a cone, that catches further targets. A burst has a `radius_m`."""

    normal_m: Amount
    long_m: Amount
    area: str = ""
    radius_m: Amount = 0

    def __str__(self) -> str:
        both = "/".join(shown(each).replace(",", "") for each in dict.fromkeys((self.normal_m, self.long_m)))
        return f"{both} m{',' * self.area[:1].isdigit()} {self.area}".rstrip()


class Way(Struct, frozen=True):
    """The figures for melee, a throw or a shot. With no `score` of its own it follows the DEX property."""

    use: Use
    skill: str
    dice: Formula | None
    time: Ticks
    score: Score | None = None


class Likeness(Struct, frozen=True):
    """The weapons that a row takes its figures from, and those that it gives itself: fields of its usual way
    and of its second, and a damage type."""

    names: tuple[str, ...]
    usual: dict[str, Any]
    second: dict[str, Any]
    type: str


class Weapon(Struct, frozen=True, kw_only=True, eq=False):
    """`ways` starts with the usual one. `traits` has each implemented trait's argument by id, and `listed`
    has all of them as written. One that is `like` others has no figures until it is completed, and then has
    `parts`: the weapon that it is in each use. `fallbacks` are uses that only make its usual attack."""

    name: str
    category: Category
    price: Fraction | None
    weight_lb: Fraction | None
    ways: dict[Use, Way]
    type: str
    riders: tuple[Rider, ...]
    range: Range | None
    traits: dict[str, Any]
    listed: tuple[ListedTrait, ...]
    like: Likeness | None = None
    parts: "dict[Use, Weapon]" = {}
    fallbacks: tuple[Use, ...] = ()

    def used_for(self, use: Use) -> "Weapon":
        return self.parts.get(use, self)

    @property
    def usual(self) -> Way:
        return next(iter(self.ways.values()))

    @property
    def innate_size(self) -> Size | None:
        """The creature that a Small, Medium or Large weapon is sized for."""
        return _INNATE_SIZES.get(self.usual.skill)

    @property
    def bodily(self) -> bool:
        return self.usual.skill == "unarmed" and self.price is None

    @property
    def has_spares(self) -> bool:
        """Whether another can take its place once it is thrown. One that also shoots is the only one."""
        return Use.THROWN in self.ways and Use.SHOT not in self.ways

    @property
    def single_use(self) -> bool:
        return self.usual.use is Use.THROWN and bool(self.range and self.range.area)


Arm = setup.Arm[Weapon, Situation]
Setup = setup.Setup[Weapon, Situation]
