"""A weapon as the catalog has it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from pommel import kernel
from pommel.dice.pool import Formula
from pommel.errors import BadInput
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Fighter
from pommel.games.celesia.traits.hooks import Features, Trait
from pommel.parsing.cells import Rider
from pommel.toolkit.sizes import Size
from pommel.toolkit.traits import WeaponTraits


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
    """`features` are what its `traits` make of it."""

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
    traits: WeaponTraits[Trait]
    features: Features
    splash: int
    burn: Formula | None
    dc: int | None
    unholy_only: bool

    @property
    def unarmed(self) -> bool:
        return self.name.lower() == "unarmed strike"

    @property
    def bodily(self) -> bool:
        return self.kind is Kind.NATURAL or self.unarmed

    @property
    def throws(self) -> bool:
        return self.features.thrown_ft is not None or self.kind is Kind.SPLASH

    @property
    def muzzle_loaded(self) -> bool:
        return self.kind is Kind.FIREARM and self.category is Category.SIMPLE

    @property
    def shoots(self) -> bool:
        return self.kind is Kind.FIREARM or (self.kind is Kind.RANGED and self.features.thrown_ft is None)


def features_of(traits: WeaponTraits[Trait]) -> Features:
    features = Features()
    for trait, argument in traits:
        features = trait.features(features, argument) if trait.features else features
    return features


Arm = kernel.Arm[Weapon, Situation]
Setup = kernel.Setup[Weapon, Situation]
Combatant = kernel.Combatant[Weapon, Situation, Fighter]


def arms_of(resolve: Callable[[str], Arm], ids: list[str]) -> Iterator[Arm]:
    """Less any that was only lent by a stat line, whose figures are not kept."""
    for id in ids:
        with suppress(BadInput):
            yield resolve(id)
