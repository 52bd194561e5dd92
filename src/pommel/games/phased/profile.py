"""A profile: all that the chapter leaves to other pages."""

from enum import StrEnum

from msgspec import Struct

from pommel.games.phased.traits import Effect
from pommel.kernel import Catalog, Referee
from pommel.kernel.game import SAMPLE_PROFILE
from pommel.parsing.documents import key_of


class When(StrEnum):
    USED = "used"
    WIELDED = "wielded"
    TWO_HANDED = "two-handed"


class CriticalRule(StrEnum):
    DICE = "dice"
    TOTAL = "total"
    MAXIMUM = "maximum"
    EXTRA_DIE = "extra-die"


class ProtectionRule(StrEnum):
    ORDINARY_HIT = "ordinary-hit"
    ROLL = "roll"
    REDUCE = "reduce"


class Definition(Struct, frozen=True, eq=False):
    """What a property or feature does. `level` unlocks it, and is 0 for a property."""

    effects: dict[Effect, int] = {}
    level: int = 0
    when: When = When.USED
    stacks: bool = False
    text: str = ""


class Critical(Struct, frozen=True):
    natural: int
    rule: CriticalRule
    multiplier: int


class Protection(Struct, frozen=True):
    rule: ProtectionRule
    amount: int


class Phase(Struct, frozen=True, order=True):
    number: int
    name: str

    def __str__(self) -> str:
        return f"phase {self.number} ({self.name})"


class Profile(Struct, frozen=True, kw_only=True, eq=False):
    """Names are keyed by `slug`. `phases` gives the highest Speed Factor of each, in order."""

    actions_per_turn: int
    attack_actions: int
    long_range_penalty: int
    damage_dice: tuple[int, ...]
    groups: dict[str, str]
    cross_training: dict[str, frozenset[str]]
    phases: dict[Phase, int]
    critical: Critical
    protection: Protection
    properties: dict[str, Definition]
    features: dict[str, Definition]

    @property
    def highest_level(self) -> int:
        return len(self.damage_dice)

    def phase(self, speed: int) -> Phase:
        return next((phase for phase, slowest in self.phases.items() if speed <= slowest), max(self.phases))


def slug(name: str) -> str:
    """A name in any letter case, with spaces, hyphens or underscores."""
    return key_of(name).replace("_", "-")


def profile_in(catalog: Catalog, referee: Referee) -> Profile:
    """The profile in use. The result says so if it is the sample."""
    if not catalog.own_profile:
        referee.stand_in("profile", SAMPLE_PROFILE)
    profile: Profile = catalog.profile
    return profile
