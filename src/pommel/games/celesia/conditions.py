"""Celesia's conditions."""

from msgspec import Struct

from pommel.kernel import Condition, Play
from pommel.toolkit import conditions
from pommel.toolkit.conditions import LINGERING_RULE, Conditions, deals_dice, worst_dice


class Edge(Struct, frozen=True):
    """Advantage, or below zero disadvantage, for those who attack a condition's bearer."""

    why: str
    melee: int
    ranged: int = 0


class ConditionType(conditions.ConditionType, frozen=True, eq=False):
    """Its `attack` and `damage` count only where Strength does, and its `defense` may be a `shield` bonus."""

    edge: Edge | None = None
    shield: bool = False


def _burn(play: Play, situation: object, burning: Condition) -> Condition | None:
    """A flask's fire has its DC as `count`, and burns once. One that the GM gives goes on."""
    deals_dice("splash-dc" if burning.count else LINGERING_RULE)(play, situation, burning)
    return None if burning.count else burning


_HELPLESS = Edge("target helpless", 1)

BLEEDING = ConditionType("bleeding", stacking=worst_dice, tick=deals_dice("conditions"), ends_on_healing=True)
BLOCKING = ConditionType("blocking", defense=1, shield=True)
BRACED = ConditionType("braced")
BURNING = ConditionType("burning", tick=_burn)
DEAD = ConditionType("dead", down=True)
ENFEEBLED = ConditionType("enfeebled", attack=-1, damage=-1)
FLAT_FOOTED = ConditionType("flat-footed")
GRAPPLED = ConditionType("grappled")
HELPLESS = ConditionType("helpless", edge=_HELPLESS)
IMMOBILE = ConditionType("immobile")
PARRY = ConditionType("parry", defense=1)
PRONE = ConditionType("prone", edge=Edge("target prone", 1, -1), shaken_off=True)
SLOWED = ConditionType("slowed", actions=-1)
UNCONSCIOUS = ConditionType("unconscious", edge=_HELPLESS, down=True, ends_on_healing=True)

CONDITIONS = Conditions(
    *(BLEEDING, BLOCKING, BRACED, BURNING, DEAD, ENFEEBLED, FLAT_FOOTED),
    *(GRAPPLED, IMMOBILE, PARRY, PRONE, HELPLESS, SLOWED, UNCONSCIOUS),
)
ON_DEFENSE = CONDITIONS.where(lambda each: each.defense or each.edge)
"""Those that change an attack against their bearer."""
DOWNING = CONDITIONS.where(lambda each: each.down)
SLOWING = CONDITIONS.where(lambda each: each.actions)
