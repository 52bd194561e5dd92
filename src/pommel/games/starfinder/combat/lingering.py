"""The damage that bleeding and burning deal as their bearer's turn starts."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.games.starfinder.combat.defenses import Impact, defenses
from pommel.games.starfinder.combat.targets import foe_of
from pommel.games.starfinder.options import Save, Situation
from pommel.kernel import Condition, Play, Referee, Step, plain_damage, whole_total
from pommel.toolkit.conditions import added_dice

USUAL_DICE = "1d6"
BURN_DC = 10
TRY_BONUS = 2
# Fourteen natural 1s in a row have a chance under 1e-18, so counting tries past that would only add states.
_SURE_TRIES = 14


class Bearer(Struct, frozen=True):
    """Whoever has a lingering condition: its options as a target, and what its conditions do to a save."""

    situation: Situation
    save_steps: Callable[[Save], tuple[Step, ...]]


def _dice(referee: Referee, condition: Condition) -> Formula:
    if not condition.dice:
        referee.assume("lingering", f"{condition.name} was given no dice, so it deals {USUAL_DICE}")
    return formula(condition.dice or USUAL_DICE)


def worst_bleed(old: Condition, new: Condition) -> Condition:
    return old if formula(old.dice or USUAL_DICE).mean >= formula(new.dice).mean else new


def added_burns(old: Condition, new: Condition) -> Condition:
    return added_dice(replace(old, dice=old.dice or USUAL_DICE), new)


def bleed(play: Play, _: Bearer, bleeding: Condition) -> Condition:
    play.begin("Bleeding")
    play.deal(plain_damage("bleed", bleeding.name, _dice(play, bleeding)))
    return bleeding


def burn(rule: str, type: str, play: Play, bearer: Bearer, burning: Condition) -> Condition | None:
    play.begin(burning.name.capitalize())
    foe, dice = foe_of(bearer.situation), _dice(play, burning)
    rolled = plain_damage(rule, type, dice, defenses(play, (type,), foe.guard, Impact()), type)
    thrown = tuple([play.throw(term, burning.name) for term in rolled.dice])
    dealt = play.deal(replace(rolled, dice=thrown, title="damage"))
    tries = Step(rule, "failed tries", TRY_BONUS * burning.count)
    save = foe.save(play, rule, Save.REFLEX, BURN_DC + dice.flat, (*bearer.save_steps(Save.REFLEX), tries))
    if play.resist(save, dealt):
        play.effect(rule, f"{foe.name} is no longer {burning.name}.")
        return None
    bonus = whole_total(save.modifiers) - TRY_BONUS * burning.count
    enough = max((BURN_DC + dice.maximum - bonus) // TRY_BONUS, 0) + _SURE_TRIES
    return replace(burning, count=min(burning.count + 1, enough))
