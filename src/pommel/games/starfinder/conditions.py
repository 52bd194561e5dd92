"""Starfinder's conditions, and the damage that some of them deal as their bearer's turn starts."""

from typing import Any

from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.games.starfinder.combat.defenses import Impact, defenses
from pommel.games.starfinder.combat.targets import foe_of
from pommel.games.starfinder.options import Situation
from pommel.kernel import Condition, Creature, Play, Referee, Step, plain_damage
from pommel.toolkit import conditions
from pommel.toolkit.conditions import Conditions, added_dice, deals_dice

USUAL_DICE = "1d6"
BURN_DC = 10
TRY_BONUS = 2
# Fourteen natural 1s in a row have a chance under 1e-18, so counting tries past that would only add states.
_SURE_TRIES = 14


class ConditionType(conditions.ConditionType, frozen=True, eq=False):
    """`melee_attack` is added to `attack` in melee. One that leaves its bearer `off_guard` counts as flat-footed.
    One that `burns` has a rule and a damage type, and its `count` is of the saves failed so far."""

    melee_attack: int = 0
    off_guard: bool = False
    burns: tuple[str, str] = ("", "")


def _dice(referee: Referee, condition: Condition) -> Formula:
    if not condition.dice:
        referee.assume("lingering", f"{condition.name} was given no dice, so it deals {USUAL_DICE}")
    return formula(condition.dice or USUAL_DICE)


def _worst(old: Condition, new: Condition) -> Condition:
    return old if formula(old.dice or USUAL_DICE).mean >= formula(new.dice).mean else new


def _bleed(play: Play, _: Situation, bleeding: Condition) -> Condition:
    play.begin("Bleeding")
    play.deal(plain_damage("bleed", bleeding.name, _dice(play, bleeding)))
    return bleeding


def _burning(id: str, rule: str, type: str) -> ConditionType:
    def stack(old: Condition, new: Condition) -> Condition:
        return added_dice(replace(old, dice=old.dice or USUAL_DICE), new)

    def tick(play: Play, situation: Situation, burn: Condition) -> Condition | None:
        play.begin(id.capitalize())
        foe, dice = foe_of(situation), _dice(play, burn)
        rolled = plain_damage(rule, type, dice, defenses(play, (type,), foe.guard, Impact()), type)
        thrown = tuple([play.throw(term, id) for term in rolled.dice])
        dealt = play.deal(replace(rolled, dice=thrown, title="damage"))
        tries = Step(rule, "failed tries", TRY_BONUS * burn.count)
        if play.resist(foe.save(play, rule, "Reflex", BURN_DC + dice.flat, tries), dealt):
            play.effect(rule, f"{foe.name} is no longer {id}.")
            return None
        enough = max((BURN_DC + dice.maximum - foe.save_bonus(play, "Reflex")) // TRY_BONUS, 0) + _SURE_TRIES
        return replace(burn, count=min(burn.count + 1, enough))

    return ConditionType(id, stacking=stack, tick=tick, burns=(rule, type))


class Injury(ConditionType, frozen=True, eq=False):
    """A lasting wound, which adds up. It shows its `count` where dice would be, as in `lost arm 2`."""

    def times(self, count: int) -> Condition:
        return self.of(count=count, dice=str(count) * (count > 1))


def _injury(id: str) -> Injury:
    def tick(play: Play, situation: Situation, wound: Condition) -> Condition | None:
        """Only one that the GM gives has no count, and so real dice."""
        return wound if wound.count else deals_dice()(play, situation, wound)

    injury: Injury = Injury(id, stacking=lambda old, new: injury.times(old.count + new.count), tick=tick)
    return injury


BLEEDING = ConditionType("bleeding", stacking=_worst, tick=_bleed, ends_on_healing=True)
BLINDED = ConditionType("blinded", off_guard=True)
BLOCKED = ConditionType("blocked")
BURNING = _burning("burning", "burn", "fire")
CONSTITUTION_DAMAGE = _injury("constitution damage")
CORRODING = _burning("corroding", "corrode", "acid")
DEAFENED = ConditionType("deafened")
DOSED = ConditionType("dosed")
DYING = ConditionType("dying", ends_on_healing=True)
ENTANGLED = ConditionType("entangled", attack=-2, defense=-2)
FLAT_FOOTED = ConditionType("flat-footed", off_guard=True)
LIT = ConditionType("lit")
LOST_ARM, LOST_EYE, LOST_LEG = map(_injury, ("lost arm", "lost eye", "lost leg"))
PRONE = ConditionType("prone", melee_attack=-4, shaken_off=True)
STAGGERED = ConditionType("staggered")
STUNNED = ConditionType("stunned", off_guard=True)
UNCONSCIOUS = ConditionType("unconscious", ends_on_healing=True)

CONDITIONS = Conditions(
    *(BLEEDING, BLINDED, BLOCKED, BURNING, CONSTITUTION_DAMAGE, CORRODING, DEAFENED, DOSED, DYING, ENTANGLED),
    *(FLAT_FOOTED, LIT, LOST_ARM, LOST_EYE, LOST_LEG, PRONE, STAGGERED, STUNNED, UNCONSCIOUS),
)
# An injury that a weapon inflicts never deals damage, so the odds have no cause to follow one.
CONDITIONS.lingering -= {each.id for each in CONDITIONS if isinstance(each, Injury)}
BURNS = CONDITIONS.where(lambda each: all(each.burns))
ON_DEFENSE = Conditions(PRONE, FLAT_FOOTED)
"""Those that always change an attack against their bearer."""
HAMPERING = Conditions(BLINDED, ENTANGLED, STUNNED)
"""Those that do so only by a ruling."""


def hampering(referee: Referee, creature: Creature[Any]) -> tuple[ConditionType, ...]:
    """Under the usual ruling none is read. A result still names the ruling, if there is one to pass over."""
    if _shows(creature, HAMPERING.names):
        referee.ruling("condition-penalties")
    return HAMPERING.on(creature) if referee.house.choice("condition-penalties") == "automatic" else ()


def stays_down(referee: Referee, creature: Creature[Any]) -> bool:
    return _shows(creature, (PRONE.id,)) and referee.ruling("standing-up") == "stays"


def _shows(creature: Creature[Any], ids: tuple[str, ...]) -> bool:
    """This does not make the odds follow them, so it may decide only a note, or that one of them lasts."""
    return any(each.name in ids for each in creature.conditions)
