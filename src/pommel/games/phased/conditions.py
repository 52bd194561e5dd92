"""The chapter has no conditions, so these two are stand-ins. Any other that the GM gives only deals its dice."""

from pommel.toolkit.conditions import Conditions, ConditionType

PRONE = ConditionType("prone", shaken_off=True)
"""It cannot move until it stands."""
SURPRISED = ConditionType("surprised", shaken_off=True)
"""It has no Actions and no Reaction."""

CONDITIONS = Conditions(PRONE, SURPRISED)
