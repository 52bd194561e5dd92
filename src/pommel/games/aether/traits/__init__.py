"""Weapon properties, and the behaviour of each weapon that the chapter describes, which homebrew can borrow."""

from collections.abc import Iterable
from typing import Any

from pommel.games.aether.traits.exotic import EXOTIC
from pommel.games.aether.traits.hooks import Trait
from pommel.games.aether.traits.mechanical import MECHANICAL
from pommel.games.aether.traits.normal import NORMAL
from pommel.games.aether.traits.properties import PROPERTIES
from pommel.kernel import ListedTrait
from pommel.toolkit.traits import Traits, WeaponTraits

TRAITS = Traits(
    {"Properties": PROPERTIES, "Normal weapons": NORMAL, "Exotic weapons": EXOTIC, "Mechanical weapons": MECHANICAL}
)


def in_order(held: Iterable[tuple[Trait, Any]], listed: Iterable[ListedTrait] = ()) -> WeaponTraits[Trait]:
    """Each once, as it was last given, and in the order above: a description has the last word over a property."""
    last = {trait.id: (trait, argument) for trait, argument in held}
    ordered = [last[trait.id] for trait in TRAITS if trait.id in last]
    return WeaponTraits(tuple(ordered), tuple([each for each in listed if each.rule is None or each.rule in last]))
