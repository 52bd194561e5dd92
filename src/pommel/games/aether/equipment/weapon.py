"""A weapon as the catalog has it."""

from enum import StrEnum
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.dice.pool import Formula
from pommel.games.aether.equipment.sizes import Size
from pommel.games.aether.equipment.units import Range, Ticks
from pommel.games.aether.options import AttackMode, Score, Situation
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits.hooks import Features, Trait
from pommel.parsing.cells import Rider
from pommel.toolkit.traits import WeaponTraits

MECHANICS_DR = 14
WEAPON_SKILLS = ("archery", "firearm", "large", "medium", "polearm", "small", "throwing", "unarmed")
_INNATE_SIZES = {"small": Size.SMALL, "medium": Size.MEDIUM, "large": Size.BIG}


class Category(StrEnum):
    NORMAL = "normal"
    EXOTIC = "exotic"
    MECHANICAL = "mechanical"
    ADDITIONAL = "additional"


class ListedAttack(Struct, frozen=True):
    """The figures for melee, a throw or a shot. With no `score` of its own it follows the DEX property."""

    mode: AttackMode
    skill: str
    dice: Formula | None
    time: Ticks
    score: Score | None = None


class Borrowing(Struct, frozen=True):
    """The weapons that a row takes its figures from, and those that it gives itself: fields of its usual attack
    and of its second, and a damage type."""

    names: tuple[str, ...]
    usual: dict[str, Any]
    second: dict[str, Any]
    type: str


class Weapon(Struct, frozen=True, kw_only=True, eq=False):
    """`attacks` starts with the usual one. One that is `like` others has no figures until it is completed, and
    then has `parts`: the weapon that it is in each mode."""

    name: str
    category: Category
    price: Fraction | None
    weight_lb: Fraction | None
    attacks: dict[AttackMode, ListedAttack]
    type: str
    riders: tuple[Rider, ...]
    range: Range | None
    traits: WeaponTraits[Trait]
    features: Features
    like: Borrowing | None = None
    parts: "dict[AttackMode, Weapon]" = {}

    def with_traits(self, traits: WeaponTraits[Trait]) -> "Weapon":
        return replace(self, traits=traits, features=features_of(traits))

    def part(self, mode: AttackMode) -> "Weapon":
        return self.parts.get(mode, self)

    @property
    def usual(self) -> ListedAttack:
        return next(iter(self.attacks.values()))

    @property
    def modes(self) -> dict[AttackMode, ListedAttack]:
        """Each that it can attack in, with the figures that it starts from. The usual one is first."""
        modes = dict(self.attacks)
        for mode in [way for trait, _ in self.traits for way in trait.permits if isinstance(way, AttackMode)]:
            fires = self.features.gun_blade and mode in (AttackMode.WOUND, AttackMode.BEHIND)
            if base := self.attacks.get(AttackMode.SHOT if fires else AttackMode.MELEE):
                modes[mode] = base
        return modes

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
        return AttackMode.THROWN in self.attacks and AttackMode.SHOT not in self.attacks

    @property
    def single_use(self) -> bool:
        return self.usual.mode is AttackMode.THROWN and bool(self.range and self.range.area)


def features_of(traits: WeaponTraits[Trait]) -> Features:
    features = Features()
    for trait, argument in traits:
        features = trait.features(features, argument) if trait.features else features
    return features


Arm = kernel.Arm[Weapon, Situation]
Setup = kernel.Setup[Weapon, Situation]
Combatant = kernel.Combatant[Weapon, Situation, Fighter]
