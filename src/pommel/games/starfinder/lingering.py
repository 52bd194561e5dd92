"""Bleeding, burning and corroding: how they build up, and what they deal as the victim's turn starts."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.games.starfinder.foes import Foe
from pommel.games.starfinder.harm import Impact, defenses
from pommel.games.starfinder.state import Fighter
from pommel.kernel.damage import Damage, plain_damage
from pommel.kernel.play import Play
from pommel.kernel.state import Condition
from pommel.kernel.steps import Step

BURNS = {"burning": ("burn", "fire"), "corroding": ("corrode", "acid")}
"""Each condition's rule and damage type."""
USUAL_DICE = "1d6"
BURN_DC = 10
TRY_BONUS = 2
# Fourteen natural 1s in a row have a chance under 1e-18, so counting tries past that would only add states.
_SURE_TRIES = 14


def bleeding(victim: Fighter, dice: Formula) -> Fighter:
    old = victim.condition("bleeding")
    if old and formula(old.dice or USUAL_DICE).mean >= dice.mean:
        return victim
    return victim.suffering(Condition("bleeding", dice=str(dice)))


def burning(victim: Fighter, name: str, dice: Formula) -> Fighter:
    old = victim.condition(name)
    if old is None:
        return victim.suffering(Condition(name, dice=str(dice)))
    return victim.suffering(replace(old, dice=str(formula(old.dice or USUAL_DICE) + dice)))


def linger(play: Play, foe: Foe, victim: Fighter) -> Fighter:
    for condition in victim.conditions:
        name = condition.name
        if name != "bleeding" and name not in BURNS:
            continue
        play.begin(name.capitalize())
        if not condition.dice:
            play.assume("lingering", f"{name} was given no dice, so it deals {USUAL_DICE}")
        dice = formula(condition.dice or USUAL_DICE)
        if name == "bleeding":
            play.deal(plain_damage("bleed", name, dice))
        elif play.part(_burn, foe, name, dice, condition.count):
            play.effect(BURNS[name][0], f"{foe.name} is no longer {name}.")
            victim = victim.rid_of(name)
        else:
            enough = max((BURN_DC + dice.maximum - (foe.situation.reflex or 0)) // TRY_BONUS, 0) + _SURE_TRIES
            victim = victim.suffering(replace(condition, count=min(condition.count + 1, enough)))
    return victim


def _burn(play: Play, foe: Foe, name: str, dice: Formula, tries: int) -> bool:
    """Deal the burn, and say whether the save puts it out."""
    rule = BURNS[name][0]
    rolled = dice.flat + sum([play.roll(rule, name, pool) for pool in dice.pools])
    play.part(_scorch, foe, name, rolled)
    return foe.saves(play, rule, "Reflex", BURN_DC + rolled, Step(rule, "failed tries", TRY_BONUS * tries))


def _scorch(play: Play, foe: Foe, name: str, rolled: int) -> None:
    rule, type = BURNS[name]
    play.deal(Damage((), (Step(rule, type, rolled),), defenses(play, (type,), foe.guard, Impact()), type))
