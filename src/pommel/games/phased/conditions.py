"""The chapter has no conditions. One that the GM gives deals its dice, and changes nothing else."""

from pommel.toolkit.conditions import Conditions, ConditionType

CONDITIONS = Conditions[ConditionType]()
