"""What becomes of a character at 0 hit points. A creature without a class is simply out of the fight."""

from msgspec.structs import replace

from pommel.games.oldschool.combat.classes import has_class
from pommel.games.oldschool.conditions import DEAD, DYING, UNCONSCIOUS, Span, without_span
from pommel.games.oldschool.equipment.weapon import Combatant
from pommel.games.oldschool.state import Fighter
from pommel.kernel import DamageTaken, Play, shown

DEAD_AT = -10


def can_be_dying(who: Combatant) -> bool:
    """As a target it has no class unless its sheet gives one."""
    return has_class(who.situation.target_class)


def fallen(who: Combatant) -> Fighter:
    """With the conditions that its hit points call for."""
    creature = who.creature
    if creature.hp is None or not creature.down or DEAD.on(creature) or not can_be_dying(who):
        return creature
    if creature.hp <= DEAD_AT:
        return _dead(creature)
    creature = UNCONSCIOUS.inflict(creature, UNCONSCIOUS.lasting(Span.FALLEN))
    return DYING.inflict(creature, DYING.lasting(Span.FALLEN)) if (creature.hp or 0) <= 0 else creature


def _dead(creature: Fighter) -> Fighter:
    return DEAD.inflict(without_span(DYING.end(creature), Span.FALLEN), DEAD.lasting(Span.FALLEN))


def wounded(play: Play, who: Combatant, before: Fighter, taken: DamageTaken) -> Fighter:
    if not who.creature.down or DEAD.on(who.creature) or not can_be_dying(who):
        return who.creature
    after = _dead(who.creature) if (before.hp or 0) <= 0 else fallen(who)
    if DEAD.on(after):
        play.effect("dying", f"{who.name} is dead.")
    elif DYING.on(after):
        play.effect("dying", f"{who.name} is unconscious, and loses 1 hit point a round until it dies at {DEAD_AT}.")
    elif not before.down:
        play.effect("nonlethal-damage", f"{who.name} is beaten unconscious, and does not bleed.")
    return after


def bleed(play: Play, who: Combatant) -> Fighter:
    """The point is lost and not dealt, since any damage would kill."""
    creature = who.creature
    if creature.hp is None or not DYING.on(creature):
        return creature
    after = replace(creature, hp=creature.hp - 1)
    dies = creature.hp - 1 <= DEAD_AT
    play.effect("dying", f"{who.name} bleeds to {shown(creature.hp - 1)} hp{', and dies' * dies}.")
    return _dead(after) if dies else after


def hit_points_set(who: Combatant) -> Fighter:
    return fallen(replace(who, creature=without_span(who.creature, Span.FALLEN).come_round()))
