"""A weapon, its type, and the names of its ammunition."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import Any

from msgspec import Struct

from pommel.dice.pool import Formula
from pommel.games.starfinder.harm import Types, abbreviated
from pommel.games.starfinder.properties import Form
from pommel.kernel import ListedTrait
from pommel.parsing import cells
from pommel.parsing.cells import Rider

CHARGES, GRENADES, MISSILES = "charges", "grenades", "missiles"
SOLAR_WEAPON = "solar weapon"


class Kind(StrEnum):
    """A weapon type."""

    BASIC = "basic melee"
    ADVANCED = "advanced melee"
    SMALL_ARM = "small arm"
    LONGARM = "longarm"
    HEAVY = "heavy"
    SNIPER = "sniper"
    GRENADE = "grenade"
    SPECIAL = "special"
    CRYSTAL = "solarian crystal"

    @property
    def melee(self) -> bool:
        return self in (Kind.BASIC, Kind.ADVANCED, Kind.CRYSTAL)


class Weapon(Struct, frozen=True, kw_only=True, eq=False):
    """`types` are its choices of damage types. `properties` and `criticals` have each implemented trait's
    figure by id, and `listed` has all of them as written. A capacity of 0 means that nothing is loaded."""

    name: str
    kind: Kind
    category: str
    level: int
    price: Fraction | None
    hands: int
    dice: Formula | None
    types: tuple[Types, ...]
    riders: tuple[Rider, ...]
    range_ft: int
    capacity: int
    usage: int
    ammunition: str
    bulk: str
    worn: bool
    critical: str
    properties: dict[str, Any]
    criticals: dict[str, Any]
    listed: tuple[ListedTrait, ...]
    form: Form

    @property
    def damage(self) -> str:
        """As a table prints it."""
        if self.dice is None:
            return f"by {self.ammunition.removesuffix('s')}" if self.launcher else ""
        own = f"{self.dice} {' or '.join(map(abbreviated, self.types))}".rstrip()
        return " plus ".join([own, *map(str, self.riders)])

    @property
    def launcher(self) -> bool:
        return self.ammunition in (GRENADES, MISSILES)

    @property
    def throwable(self) -> bool:
        return self.form.throwable or self.kind is Kind.GRENADE

    @property
    def unarmed(self) -> bool:
        return self.name.lower() == "unarmed strike"


_KINDS = {
    "crystal|solarian": Kind.CRYSTAL,
    "grenade": Kind.GRENADE,
    "small ?arm|pistol|handgun": Kind.SMALL_ARM,
    "sniper": Kind.SNIPER,
    "long ?arm|rifle": Kind.LONGARM,
    "heavy": Kind.HEAVY,
    "advanced|martial melee": Kind.ADVANCED,
    "basic|melee": Kind.BASIC,
    "special|ranged": Kind.SPECIAL,
}
_AMMUNITION = {
    "charge|batter": CHARGES,
    "grenade": GRENADES,
    "missile": MISSILES,
    "petrol|fuel": "petrol",
    "dart": "darts",
    "arrow|bolt": "arrows",
    "flare": "flares",
    "rocket": "mini-rockets",
    "shell": "scattergun shells",
    "small arm": "small arm rounds",
    "longarm|sniper": "longarm and sniper rounds",
    "heavy": "heavy rounds",
}
_ROUNDS = {Kind.SMALL_ARM: "small arm rounds", Kind.HEAVY: "heavy rounds"}


def kind_named(text: str) -> Kind | None:
    words = cells.plain(text).replace("-", " ")
    return next((kind for pattern, kind in _KINDS.items() if re.search(pattern, words)), None)


def ammunition_named(text: str, kind: Kind | None = None) -> str:
    """The standard name of a kind of ammunition. Plain rounds are those of the weapon's type."""
    words = cells.plain(text)
    if kind and re.match(r"round|bullet|cartridge|box|cyl|int\b|mag", words):
        return _ROUNDS.get(kind, "longarm and sniper rounds")
    return next((name for pattern, name in _AMMUNITION.items() if re.search(pattern, words)), words)
