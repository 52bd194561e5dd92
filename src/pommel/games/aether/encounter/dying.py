"""Enduring: what becomes of a character at 0 Health whose sheet has a Fortitude or a Willpower."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.games.aether.combat.saves import save_dice, save_score, saves, wound_edges
from pommel.games.aether.conditions import DEAD, ENDURING, PRONE, STABLE, UNCONSCIOUS
from pommel.games.aether.equipment.weapon import Combatant
from pommel.games.aether.options import Save
from pommel.games.aether.state import DR_STEP, Fighter, Ordeal
from pommel.kernel import Condition, DamageTaken, Play, Referee

STABILIZING_DR = 25
LAST_FAILURE = 2


def wounded(play: Play, who: Combatant, before: Fighter, taken: DamageTaken) -> Fighter:
    creature, full = who.creature, who.situation.hp
    if DEAD.on(creature) or not creature.down or not (_saves_of(who) or creature.ordeal):
        return creature
    if full and (creature.hp or 0) <= -full / 2:
        play.effect("enduring", f"{who.name} is brought to minus half its full Health, and dies.")
        return _dead(creature)
    creature = replace(creature, hp=Fraction(0))
    if creature.ordeal is None:
        play.effect("enduring", f"{who.name} falls unconscious, and is Enduring.")
        return _enduring(creature, Ordeal())
    return _struck(play, who, creature, creature.ordeal)


def endure(play: Play, who: Combatant) -> Fighter:
    """The save of each of its turns."""
    creature, ordeal = who.creature, who.creature.ordeal
    if not (ordeal and ENDURING.on(creature)):
        return creature
    if not _holds_on(play, who, ordeal):
        return _failed(play, who.name, creature, ordeal)
    if ordeal.dr < STABILIZING_DR:
        return replace(creature, ordeal=replace(ordeal, dr=ordeal.dr + DR_STEP))
    if ordeal.struck:
        play.effect("enduring", f"{who.name} has been hit, so only help can stabilize it.")
        return creature
    play.effect("enduring", f"{who.name} is stable.")
    return creature.stabilized()


def give_condition(referee: Referee, who: Combatant, condition: Condition) -> Fighter:
    """One that comes of falling brings the rest of the fall with it."""
    creature = who.creature
    if condition.name == UNCONSCIOUS.id:
        creature = _unconscious(creature)
    elif condition.name == DEAD.id:
        creature = _dead(replace(creature, hp=creature.hp and min(creature.hp, Fraction(0))))
    elif condition.name in (ENDURING.id, STABLE.id):
        ordeal = creature.ordeal if creature.ordeal and creature.ordeal.failures < LAST_FAILURE else Ordeal()
        creature = _enduring(replace(DEAD.end(creature), hp=creature.hp and Fraction(0)), ordeal)
        creature = creature.stabilized() if condition.name == STABLE.id else creature
    return creature.with_condition(condition)


def health_set(who: Combatant) -> Fighter:
    creature = who.creature
    if not creature.down:
        return creature.revived() if creature.ordeal or DEAD.on(creature) else creature
    if DEAD.on(creature) or not _saves_of(who):
        return creature
    creature = replace(creature, hp=Fraction(0))
    return creature if creature.ordeal else _enduring(creature, Ordeal())


def _saves_of(who: Combatant) -> list[Save]:
    return [save for save in (Save.FORTITUDE, Save.WILLPOWER) if getattr(who.situation, save)]


def _holds_on(play: Play, who: Combatant, ordeal: Ordeal) -> bool:
    """It makes whichever save rolls higher on average."""

    def mean(save: Save) -> Fraction:
        score = save_score(play, who.situation, save)
        return Fraction(save_dice(score).mean) + score.bonus

    play.begin("Enduring")
    edges = play.decide("enduring-saves", hindered=wound_edges(who.situation, who.creature), plain=[])
    return saves(play, who.situation, max(_saves_of(who) or [Save.FORTITUDE], key=mean), ordeal.dr, edges)


def _struck(play: Play, who: Combatant, creature: Fighter, ordeal: Ordeal) -> Fighter:
    if ordeal.failures >= LAST_FAILURE:
        return creature
    play.effect("enduring", f"{who.name} is hit while it is down, which counts as a failure.")
    ordeal = replace(ordeal, dr=STABILIZING_DR if ordeal.dr < STABILIZING_DR else ordeal.dr + DR_STEP, struck=True)
    creature = _failed(play, who.name, creature, ordeal)
    if creature.ordeal and ENDURING.on(creature) and not _holds_on(play, who, ordeal):
        return _failed(play, who.name, creature, creature.ordeal)
    return creature


def _failed(play: Play, name: str, creature: Fighter, ordeal: Ordeal) -> Fighter:
    creature = _enduring(creature, ordeal := replace(ordeal, failures=ordeal.failures + 1))
    if ordeal.failures < LAST_FAILURE:
        return creature
    if play.ruling("second-failure") == "death":
        play.effect("enduring", f"{name} has failed twice, and dies.")
        return _dead(creature)
    play.effect("enduring", f"{name} has failed twice, and is out for 8 hours.")
    return ENDURING.end(creature)


def _unconscious(creature: Fighter) -> Fighter:
    idle = replace(creature.unpaired(), task=None, lodged=None, engaged="")
    return UNCONSCIOUS.inflict(PRONE.inflict(idle))


def _enduring(creature: Fighter, ordeal: Ordeal) -> Fighter:
    return ENDURING.inflict(STABLE.end(replace(_unconscious(creature), ordeal=ordeal)))


def _dead(creature: Fighter) -> Fighter:
    return DEAD.inflict(_unconscious(creature).revived())
