"""A weapon as the catalog has it."""

import re
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from pommel import kernel
from pommel.dice.pool import Formula
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.state import Fighter
from pommel.games.oldschool.traits.hooks import Features, Trait, Way
from pommel.parsing.cells import Rider
from pommel.toolkit.traits import WeaponTraits

ARMOR_TYPES = range(10, -1, -1)


class Kind(StrEnum):
    """A melee weapon that has a range can be thrown too. A thrown one has no other use."""

    MELEE = "melee"
    THROWN = "thrown"
    LAUNCHED = "launched"
    NATURAL = "natural"


class Weapon(Struct, frozen=True, kw_only=True, eq=False):
    """`ranges_ft` ends each band that it has, short first. Armor defense is by armor type, from 0.
    `features` are what its `traits` make of it."""

    name: str
    kind: Kind
    size: Size
    price_gp: Fraction | None
    weight_lb: Fraction | None
    speed: int | None
    length_ft: Fraction | None
    length_varies: bool
    space_ft: Fraction | None
    dice: Formula | None
    dice_large: Formula | None
    types: tuple[str, ...]
    riders: tuple[Rider, ...]
    fire_rate: Fraction
    ranges_ft: tuple[int, ...]
    ammunition: str
    proficiency: str
    traits: WeaponTraits[Trait]
    features: Features
    armor_defense: tuple[int, ...]
    armor_defense_thrown: tuple[int, ...]
    assigned: str

    @property
    def melee(self) -> bool:
        return self.kind in (Kind.MELEE, Kind.NATURAL)

    @property
    def fist(self) -> bool:
        return self.kind is Kind.NATURAL and self.traits.permit(Way.PUMMELING)

    @property
    def garrote(self) -> bool:
        return self.traits.permit(Way.STRANGLING)

    @property
    def entangles(self) -> bool:
        return self.traits.permit(Way.SNAGGING) or self.traits.permit(Way.ENVELOPING)

    @property
    def leaves_hand(self) -> bool:
        """Whether a throw uses one up. A line is hauled back, and a net gathered in."""
        return bool(self.ranges_ft) and self.kind is not Kind.LAUNCHED and not self.features.hauled_back

    def barred_by(self, way: Way) -> Trait | None:
        return next((trait for trait, _ in self.traits if way in trait.bars), None)


def size_of(weapon: Weapon, situation: Situation) -> Size:
    return weapon.size if situation.weapon_size is None else situation.weapon_size


def features_of(traits: WeaponTraits[Trait]) -> Features:
    features = Features()
    for trait, argument in traits:
        features = trait.features(features, argument) if trait.features else features
    return features


_RUN_TOGETHER = re.compile(r"\b(long|short|broad|battle|hand|pick|pole|morning)(bow|sword|axe|arm|star)\b")
_KEPT_APART = re.compile(r"\b(war|quarter|cross)[ -](hammer|staff|bow)\b")


def as_listed(name: str) -> str:
    """With the catalog's spacing: `long sword`, but `warhammer`."""
    return _KEPT_APART.sub(r"\1\2", _RUN_TOGETHER.sub(r"\1 \2", name.casefold()))


def words(name: str) -> frozenset[str]:
    """A name in any letter case, spacing and word order."""
    return frozenset(re.findall(r"[^\W_]+", as_listed(name)))


Arm = kernel.Arm[Weapon, Situation]
Setup = kernel.Setup[Weapon, Situation]
Combatant = kernel.Combatant[Weapon, Situation, Fighter]
