"""What becomes of those who reach 0 hit points. Only a character with Resolve lingers."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.games.starfinder.combat.confusion import threatened
from pommel.games.starfinder.conditions import DEAD, DYING, FALLEN
from pommel.games.starfinder.equipment.weapon import Combatant
from pommel.games.starfinder.state import Fighter
from pommel.kernel import DamageTaken, Play, Status, shown


def status(who: Combatant) -> Status:
    """The round stops for one of the fallen only while it has the Resolve to do something about it."""
    creature = who.creature
    if DEAD.on(creature):
        return Status.OUT
    if not creature.down:
        return Status.ACTIVE
    if who.situation.full_resolve is None:
        return Status.OUT
    needed = who.situation.resolve_to_stabilize if DYING.on(creature) else 1
    return Status.ACTIVE if creature.resolve_left(who.situation) >= needed else Status.PASSED_OVER


def wounded(play: Play, who: Combatant, before: Fighter, taken: DamageTaken) -> Fighter:
    creature = threatened(play, who.creature, who.name)
    if not creature.down or DEAD.on(before):
        return creature
    if taken.nonlethal == taken.amount:
        if not before.down:
            play.effect("dying", f"{who.name} is knocked out, and stable.")
        return creature
    if who.situation.full_resolve is None:
        play.effect("dying", f"{who.name} is dead.")
        return creature.fallen(DEAD)
    left_over, most = taken.amount - (before.endurance() or 0), _full_hit_points(who)
    if left_over >= most:
        play.effect("massive-damage", f"{who.name} dies: {shown(left_over)} damage is left, of {shown(most)} needed.")
        return creature.slain()
    creature = creature.fallen(DYING)
    if before.down:
        return _hurt_again(play, replace(who, creature=creature), heavily=2 * taken.amount > most)
    play.effect("dying", f"{who.name} is dying, with {creature.resolve_left(who.situation)} Resolve.")
    return creature.with_turn(fell=True)


def _full_hit_points(who: Combatant) -> Fraction:
    return Fraction((who.situation.full_hp or 0) - who.creature.drained)


def _hurt_again(play: Play, who: Combatant, *, heavily: bool) -> Fighter:
    if who.creature.hurt_while_down and not heavily:
        return who.creature
    return replace(_lose_resolve(play, who, "damage-while-dying"), hurt_while_down=True)


def turn_ends(play: Play, who: Combatant) -> Fighter:
    creature = who.creature
    ebbs = DYING.on(creature) and not creature.turn.fell and who.situation.full_resolve is not None
    return _lose_resolve(play, who, "dying") if ebbs else creature


def _lose_resolve(play: Play, who: Combatant, rule: str) -> Fighter:
    if not (left := who.creature.resolve_left(who.situation)):
        play.effect(rule, f"{who.name} has no Resolve to lose, and dies.")
        return who.creature.slain()
    play.effect(rule, f"{who.name} is dying, and loses 1 Resolve: {left - 1} left.")
    return who.creature.spending_resolve(1)


def hit_points_set(who: Combatant) -> Fighter:
    creature = who.creature
    if not creature.down:
        return creature.fallen(None)
    return creature if FALLEN.on(creature) else creature.fallen(DEAD if who.situation.full_resolve is None else DYING)
