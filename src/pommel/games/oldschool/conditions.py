"""The old-school game's conditions. The weapon rules name them and give no numbers, so every number is a stand-in."""

from enum import IntEnum
from math import inf

from msgspec.structs import replace

from pommel.kernel import Condition
from pommel.kernel.state import C
from pommel.toolkit import conditions
from pommel.toolkit.conditions import Conditions, Stacking


class Span(IntEnum):
    """How long a condition lasts where no one's turns measure that. It is kept as the condition's `count`."""

    ROUND = 1
    FIGHT = 2
    FALLEN = 3
    """While its bearer is out of hit points."""
    GARROTE = 4
    """While the garrote is on, and then for some rounds that are still to be rolled."""


def _longer(old: Condition, new: Condition) -> Condition:
    return max(old, new, key=lambda each: each.rounds or inf)


class ConditionType(conditions.ConditionType, frozen=True, eq=False):
    """`defense` is added to the number that hits its bearer. `rule` has its words, if that is not its own id."""

    stacking: Stacking = _longer
    rule: str = ""
    inert: bool = False
    """It can do nothing."""
    senseless: bool = False
    defenseless: bool = False
    """Every attack hits it for the most damage, and it fails Strength and Dexterity saves."""
    no_dexterity: bool = False
    """It has no Dexterity bonus to its armor class, or to a save."""
    no_shield: bool = False
    rooted: bool = False
    """It cannot move."""
    leashed: bool = False
    """It cannot move away."""
    slowed: bool = False
    """It moves at half speed."""

    @property
    def cited(self) -> str:
        return self.rule or self.id

    def lasting(self, span: Span) -> Condition:
        return self.of(1 if span is Span.ROUND else None, count=int(span))

    def for_the_round(self, creature: C, name: str = "") -> C:
        """Give the bearer's `name` unless it is the wielder, or the wielder's next turn would end it early."""
        return self.inflict(creature, replace(self.lasting(Span.ROUND), source=name))


def without_span(creature: C, span: Span) -> C:
    ended = [each.name for each in creature.conditions if each.count == span]
    return creature.without_condition(*ended) if ended else creature


CHOKING = ConditionType("choking")
DEAD = ConditionType("dead", rule="dying", inert=True, senseless=True, down=True)
DISARMED = ConditionType("disarmed")
DISMOUNTED = ConditionType("dismounted")
DYING = ConditionType("dying", inert=True, senseless=True, down=True)
ENTANGLED = ConditionType("entangled", defense=-2, slowed=True)
HELD = ConditionType("held", rooted=True)
HELPLESS = ConditionType("helpless", rule="unconscious", inert=True, defenseless=True)
HINDERED = ConditionType("hindered", attack=-2)
IMMOBILE = ConditionType("immobile", no_dexterity=True, rooted=True)
OUTPACED = ConditionType("outpaced", stacking=conditions.newest)
"""Its source has blows to make before it may strike."""
PRONE = ConditionType("prone", defense=-4, no_dexterity=True, no_shield=True, rooted=True, shaken_off=True)
RESTRAINED = ConditionType("restrained", leashed=True)
SHIELD_LOWERED = ConditionType("shield lowered", rule="shield", no_shield=True)
SURPRISED = ConditionType("surprised", rule="surprise", inert=True, shaken_off=True)
UNCONSCIOUS = ConditionType("unconscious", inert=True, senseless=True, defenseless=True, down=True)

CONDITIONS = Conditions(
    *(CHOKING, DEAD, DISARMED, DISMOUNTED, DYING, ENTANGLED, HELD, HELPLESS, HINDERED),
    *(IMMOBILE, OUTPACED, PRONE, RESTRAINED, SHIELD_LOWERED, SURPRISED, UNCONSCIOUS),
)
INERT = CONDITIONS.where(lambda each: each.inert)
SENSELESS = CONDITIONS.where(lambda each: each.senseless)
HAMPERING = CONDITIONS.where(lambda each: each.attack)
EXPOSING = CONDITIONS.where(lambda each: each.defense or each.defenseless or each.no_dexterity or each.no_shield)

Exposure = tuple[ConditionType, ...]
"""Those of a creature's conditions that make it easier to harm."""


def is_defenseless(exposed: Exposure) -> bool:
    return any(each.defenseless for each in exposed)
