"""Damage besides the weapon's own dice: a stat line's `plus 1d6 fire`, sneak attack, the GM's extra dice."""

from pommel.games.celesia.defenses import defenses
from pommel.games.celesia.harm import ENERGY
from pommel.games.celesia.hold import Arm
from pommel.kernel.damage import Damage, terms
from pommel.kernel.referee import Referee
from pommel.kernel.setup import Catalog
from pommel.kernel.steps import Step, counted


def riders(referee: Referee, arm: Arm, catalog: Catalog, rule: str, lethal: bool) -> tuple[Damage, ...]:
    """Energy has a `type` and is dealt by itself, as is what alone is nonlethal. The rest joins the weapon's damage."""
    found = []
    for rider in arm.weapon.riders + (arm.printed.riders if arm.printed else ()) + arm.situation.damage_dice:
        label = f"extra {rider.words}".rstrip()
        energy = next((word for word in rider.words.split() if word in ENERGY), "")
        stages = defenses(referee, arm.situation, catalog, frozenset([energy]), False) if energy else ()
        dice, flat = terms(rule, label, rider.dice), counted(Step(rule, label, rider.dice.flat))
        softer = lethal and "nonlethal" in rider.words.split()
        type = energy or "nonlethal" * softer
        found.append(Damage(dice, flat, stages, type, int(lethal and not softer), f"{type} damage"))
    return tuple(found)
