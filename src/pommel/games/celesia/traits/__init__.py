"""Weapon traits. Each is one definition, in the file of its family."""

from pommel.games.celesia.traits import bonuses, forms, handling, maneuvers, stances
from pommel.toolkit.traits import Traits

_ALL = (*bonuses.FAMILY, *forms.FAMILY, *handling.FAMILY, *maneuvers.FAMILY, *stances.FAMILY)

TRAITS = Traits({"Traits": sorted(_ALL, key=lambda trait: trait.id)})
