"""A weapon's entry, and its traits as a profile defines them."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.dice.pool import Formula
from pommel.errors import suggestion
from pommel.games.phased.equipment.profile import Profile
from pommel.games.phased.options import Situation
from pommel.games.phased.state import Fighter
from pommel.games.phased.traits.hooks import UNDEFINED, Features, Trait
from pommel.kernel import ListedTrait
from pommel.parsing.cells import Rider
from pommel.toolkit.traits import WeaponTraits


class Encumbrance(Struct, frozen=True):
    """`points` for every `bundle` of them."""

    points: int
    bundle: int = 1

    def __str__(self) -> str:
        return f"{self.points} per {self.bundle}" if self.bundled else str(self.points)

    @property
    def bundled(self) -> bool:
        return self.bundle > 1


class Range(Struct, frozen=True):
    normal_ft: int
    long_ft: int

    def __str__(self) -> str:
        return f"{self.normal_ft}/{self.long_ft} ft."


class Listed(Struct, frozen=True):
    """A property or feature as an entry names it. `level` is the entry's own for a feature, if it has one."""

    name: str
    key: str
    is_feature: bool = False
    level: int | None = None

    @property
    def rule(self) -> str:
        return "proficiency-features" if self.is_feature else "properties"


class Weapon(Struct, frozen=True, kw_only=True):
    """`types` are the choices of damage type, each of one or more at once."""

    name: str
    group: str
    exotic: bool
    melee: bool
    cost_gp: Fraction | None
    ep: Encumbrance | None
    dice: Formula | None
    types: tuple[tuple[str, ...], ...]
    riders: tuple[Rider, ...]
    speed: int
    reach_ft: int
    range: Range | None
    ammunition: str
    critical: tuple[int, int] | None
    listed: tuple[Listed, ...]
    features: Features

    @property
    def stock(self) -> str:
        """What an attack at range uses up, if anything."""
        return self.name if self.melee and self.range else self.ammunition


Arm = kernel.Arm[Weapon, Situation]
Setup = kernel.Setup[Weapon, Situation]
Combatant = kernel.Combatant[Weapon, Situation, Fighter]


def traits_of(weapon: Weapon, profile: Profile) -> WeaponTraits[Trait]:
    """Each one's argument is its `Listed`."""
    held = []
    for listed in weapon.listed:
        trait = (profile.features if listed.is_feature else profile.properties).get(listed.key, UNDEFINED)
        held.append((replace(trait, level=listed.level) if listed.level else trait, listed))
    return WeaponTraits(tuple(held), tuple([ListedTrait(listed.name, trait.id or None) for trait, listed in held]))


def likely_slip(listed: Listed, profile: Profile) -> str:
    """Why the profile has nothing under this name, if it looks misspelt or put in the wrong list."""
    lists = {"properties": profile.properties, "features": profile.features}
    own, other = reversed(lists) if listed.is_feature else lists
    if listed.key in lists[own] or "(" in listed.key:
        return ""
    if listed.key in lists[other]:
        return f"{listed.name} is listed under {own}, and belongs under {other}."
    hint = suggestion(listed.name.title(), [each.replace("-", " ").title() for each in lists[own]])
    return hint and f"{listed.name} is not among the profile's {own}.{hint}"
