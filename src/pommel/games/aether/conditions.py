"""Iron & Aether's conditions."""

from pommel.toolkit import conditions
from pommel.toolkit.conditions import Conditions


class ConditionType(conditions.ConditionType, frozen=True, eq=False):
    """Its bearer has advantage with weapons of the skill that it `steadies`."""

    steadies: str = ""


PRONE = ConditionType("prone", steadies="firearm")

CONDITIONS = Conditions(PRONE)
