"""The old-school game's conditions. The weapon rules give most of them no numbers, and leave those to the GM."""

from pommel.toolkit import conditions
from pommel.toolkit.conditions import Conditions


class ConditionType(conditions.ConditionType, frozen=True, eq=False):
    """The `senseless` cannot act."""

    senseless: bool = False


CHOKING = ConditionType("choking")
DEAD = ConditionType("dead", senseless=True)
DISARMED = ConditionType("disarmed")
DISMOUNTED = ConditionType("dismounted")
ENTANGLED = ConditionType("entangled")
HELPLESS = ConditionType("helpless")
HINDERED = ConditionType("hindered")
IMMOBILE = ConditionType("immobile")
PRONE = ConditionType("prone", shaken_off=True)
RESTRAINED = ConditionType("restrained")
SHIELD_LOWERED = ConditionType("shield lowered", defense=-1)
SURPRISED = ConditionType("surprised", shaken_off=True)
UNCONSCIOUS = ConditionType("unconscious", senseless=True)

CONDITIONS = Conditions(
    *(CHOKING, DEAD, DISARMED, DISMOUNTED, ENTANGLED, HELPLESS, HINDERED),
    *(IMMOBILE, PRONE, RESTRAINED, SHIELD_LOWERED, SURPRISED, UNCONSCIOUS),
)
SENSELESS = CONDITIONS.where(lambda each: each.senseless)
