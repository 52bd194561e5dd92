"""Weapon attributes. Each is one definition, in the file of its family."""

from pommel.games.oldschool.traits import charges, entangling, handling, missiles, wounds
from pommel.toolkit.traits import Traits

_ALL = (*charges.FAMILY, *entangling.FAMILY, *handling.FAMILY, *missiles.FAMILY, *wounds.FAMILY)
TRAITS = Traits({"Weapon attributes": sorted(_ALL, key=lambda trait: trait.id)})
