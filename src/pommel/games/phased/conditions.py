"""The chapter has no conditions, so these two are stand-ins. Any other that the GM gives only deals its dice."""

from pommel.toolkit.conditions import Conditions, ConditionType

PRONE = ConditionType("prone", shaken_off=True)
"""It cannot move until it stands."""
SURPRISED = ConditionType("surprised", shaken_off=True)
"""It has no Actions and no Reaction."""
FOR_ROUND_1 = SURPRISED.of(count=1)
"""As a fight gives it. It ends with the round."""

CONDITIONS = Conditions(PRONE, SURPRISED)
