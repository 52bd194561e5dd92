"""Lingering damage: how bleeds and burns build up, and what conditions deal as the victim's turn starts."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.games.starfinder.foes import Foe, foe_of
from pommel.games.starfinder.harm import Impact, defenses
from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import Fighter
from pommel.kernel import Condition, Damage, Play, Step, plain_damage
from pommel.toolkit.conditions import ConditionType, deals_dice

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
    return victim.with_condition(Condition("bleeding", dice=str(dice)))


def burning(victim: Fighter, name: str, dice: Formula) -> Fighter:
    old = victim.condition(name)
    if old is None:
        return victim.with_condition(Condition(name, dice=str(dice)))
    return victim.with_condition(replace(old, dice=str(formula(old.dice or USUAL_DICE) + dice)))


def _tick(play: Play, situation: Situation, condition: Condition) -> Condition | None:
    name, foe = condition.name, foe_of(situation)
    play.begin(name.capitalize())
    if not condition.dice:
        play.assume("lingering", f"{name} was given no dice, so it deals {USUAL_DICE}")
    dice = formula(condition.dice or USUAL_DICE)
    if name == "bleeding":
        play.deal(plain_damage("bleed", name, dice))
        return condition
    if play.part(_burn, foe, name, dice, condition.count):
        play.effect(BURNS[name][0], f"{foe.name} is no longer {name}.")
        return None
    enough = max((BURN_DC + dice.maximum - foe.save_bonus(play, "Reflex")) // TRY_BONUS, 0) + _SURE_TRIES
    return replace(condition, count=min(condition.count + 1, enough))


def _counted(play: Play, situation: Situation, condition: Condition) -> Condition | None:
    """A repeated wound shows its count where the dice would be, and that is not damage."""
    return condition if condition.dice == str(condition.count) else deals_dice()(play, situation, condition)


def condition_type(name: str) -> ConditionType:
    if name == "bleeding" or name in BURNS:
        return ConditionType(name, tick=_tick)
    return ConditionType(name, tick=_counted if name.startswith(("lost", "constitution")) else None)


def _burn(play: Play, foe: Foe, name: str, dice: Formula, tries: int) -> bool:
    """Deal the burn, and say whether the save puts it out.

    From some roll up only a natural 20 saves, so the odds need not tell those rolls apart. Nearly all of a
    stacked burn's rolls are such, and that bound is rounded up to a ten so that several tries share the work.
    """
    rule, type = BURNS[name]
    hopeless = 20 + foe.save_bonus(play, "Reflex") + TRY_BONUS * tries - BURN_DC
    if play.narrating:
        rolled = _scorch(play, foe, name, dice, dice.maximum)
    elif dice.count + dice.flat >= hopeless:
        rolled = hopeless
        play.deal(plain_damage(rule, type, dice, defenses(play, (type,), foe.guard, Impact()), type))
    else:
        rolled = play.part(_scorch, foe, name, dice, (hopeless // 10 + 1) * 10)
    return play.part(_put_out, foe, rule, rolled, tries)


def _put_out(play: Play, foe: Foe, rule: str, rolled: int, tries: int) -> bool:
    return foe.saves(play, rule, "Reflex", BURN_DC + rolled, Step(rule, "failed tries", TRY_BONUS * tries))


def _scorch(play: Play, foe: Foe, name: str, dice: Formula, most: int) -> int:
    """Roll the burn and deal it. The roll is returned, or `most` if that is less."""
    rolled = dice.flat + sum([play.roll(BURNS[name][0], name, pool) for pool in dice.pools])
    play.part(_scorched, foe, name, rolled)
    return min(rolled, most)


def _scorched(play: Play, foe: Foe, name: str, rolled: int) -> None:
    rule, type = BURNS[name]
    play.deal(Damage((), (Step(rule, type, rolled),), defenses(play, (type,), foe.guard, Impact()), type))
