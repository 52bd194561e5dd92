"""What weapons weigh, in EP."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from pommel.games.phased.equipment.weapon import Weapon
from pommel.kernel import Amount, Finding, Referee, shown


def encumbrance_of(referee: Referee, weapon: Weapon, count: int) -> Amount:
    if weapon.ep is None:
        referee.assume(f"ep of {weapon.name}", f"{weapon.name} has no EP in the catalog, and counts as 0")
        return 0
    bundles = Fraction(count, weapon.ep.bundle)
    return weapon.ep.points * referee.decide("part-bundles", whole=Fraction(ceil(bundles)), share=bundles)


def burden(referee: Referee, carried: Mapping[Weapon, int], limit: int | None) -> Finding:
    points = sum(encumbrance_of(referee, weapon, count) for weapon, count in carried.items())
    fits = limit is None or points <= limit
    against = "" if limit is None else f", {'within' if fits else 'over'} the limit of {limit}"
    names = ", ".join(weapon.name for weapon in carried)
    return Finding("encumbrance", f"The load of {names} is {shown(points)} EP{against}.", allowed=fits)
