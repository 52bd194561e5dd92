"""Iron & Aether's conditions."""

from pommel.dice.pool import formula
from pommel.games.aether.equipment.damage_types import BURN, scales
from pommel.games.aether.equipment.units import lean
from pommel.games.aether.options import Situation
from pommel.kernel import Condition, Play, Reduce, plain_damage, shown
from pommel.toolkit import conditions
from pommel.toolkit.conditions import Conditions

_FLAMES = "1d6"


class ConditionType(conditions.ConditionType, frozen=True, eq=False):
    """Its bearer's attacks have so much advantage, its `edge`; with the skill that it `steadies` they have 1 instead.
    Attacks on its bearer have so much `in_melee`, `point_blank` at melee range, and `from_afar`.

    One that `stops` its bearer allows no action or reaction, and a `helpless` one leaves no Dodge and fails saves.
    """

    rule: str = ""
    edge: int = 0
    steadies: str = ""
    in_melee: int = 0
    point_blank: int = 0
    from_afar: int = 0
    halves_speed: bool = False
    stops: bool = False
    helpless: bool = False


def _burn(play: Play, situation: Situation, burning: Condition) -> Condition:
    hide = lean(situation.natural_armor)
    resisted = scales(play, situation.resistance, situation.vulnerability, BURN)
    stages = Reduce("burning", f"natural armor {shown(hide)}", hide), *resisted
    play.begin("Burning")
    play.deal(plain_damage("burning", "burning", formula(burning.dice or _FLAMES), stages, BURN))
    return burning


PRONE = ConditionType(
    "prone", rule="prone", edge=-1, steadies="firearm", in_melee=1, from_afar=-1, halves_speed=True, shaken_off=True
)
BURNING = ConditionType("burning", tick=_burn, twice=True)
SURPRISED = ConditionType("surprised", rule="surprise", stops=True, in_melee=1, point_blank=1, from_afar=1)
DISENGAGED = ConditionType("disengaged")
"""No one may react to it."""
UNCONSCIOUS = ConditionType(
    "unconscious", rule="unconscious", stops=True, helpless=True, in_melee=1, point_blank=1, from_afar=1, down=True
)
ENDURING = ConditionType("enduring", rule="enduring", stops=True, down=True)
STABLE = ConditionType("stable", rule="enduring", stops=True, down=True)
DEAD = ConditionType("dead", rule="enduring", stops=True, down=True)

CONDITIONS = Conditions(PRONE, BURNING, SURPRISED, DISENGAGED, UNCONSCIOUS, ENDURING, STABLE, DEAD)
HINDERING = CONDITIONS.where(lambda each: each.edge)
EXPOSING = CONDITIONS.where(lambda each: each.in_melee or each.point_blank or each.from_afar)
SLOWING = CONDITIONS.where(lambda each: each.halves_speed)
STOPPING = CONDITIONS.where(lambda each: each.stops)
HELPLESS = CONDITIONS.where(lambda each: each.helpless)
