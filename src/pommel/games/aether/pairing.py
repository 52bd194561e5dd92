"""Dual-wielding: a second weapon gives Armor, and no second attack."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether import hold
from pommel.games.aether.handling import Handling, handle, kit_of
from pommel.games.aether.situation import Situation, Use
from pommel.games.aether.state import Fighter
from pommel.games.aether.weapon import Arm, Setup
from pommel.kernel import Referee, weapon_of
from pommel.kernel.options import fields_by_attribute

_OF_THE_PAIR = {"proficiency", "proficiencies", "strength", "size", "made_for", "grip"}
"""What a second weapon's own options can change: the Armor that it gives, and whether it can be held."""


class Pair(Struct, frozen=True):
    ids: tuple[str, ...]
    guard: int


def guard_of(*arms: Arm) -> int:
    """The Armor that wielding these together gives."""
    skills = [(arm.situation, arm.weapon.ways.get(Use.MELEE, arm.weapon.usual).skill) for arm in arms]
    return max(hold.proficiency(situation, skill, Use.MELEE)[0] for situation, skill in skills)


def pair_of(referee: Referee, setup: Setup, handling: Handling) -> Pair | None:
    arm, named = handling.kit.arm, setup.situation.off_hand
    if not named:
        return Pair((arm.id,), guard_of(arm)) if handling.form.guards else None
    other = setup.other_arm(weapon_of(arm.id) if named.lower() == "same" else named)
    nearby = replace(other.situation, distance=None, blunt=False)
    kit = kit_of(referee, replace(other, situation=nearby), setup.catalog)
    other = kit.arm
    for each in arm, other:
        if not hold.pairs(each.weapon):
            referee.forbid(
                "dual-wielding",
                f"{each.id} cannot be dual-wielded: that takes Small or Medium melee weapons, or exotic ones "
                "made for it. Leave out --off-hand.",
            )
    if other.weapon.usual.dice is not None:
        handle(referee, kit, other.weapon.usual.use)
    for attribute in sorted(other.own.keys() - _OF_THE_PAIR):
        flag = fields_by_attribute(Situation)[attribute].flag
        referee.not_applied("off_hand", f"{flag}, for {other.id}: a weapon in the off hand gives Armor, and no attack")
    return Pair((arm.id, other.id), guard_of(arm, other))


def paired(referee: Referee, actor: Fighter, handling: Handling, pair: Pair | None) -> Fighter:
    """The actor as it takes up a weapon: on guard with a pair, or off it if this breaks the pair up."""
    if pair is None:
        kept = not actor.paired or (handling.kit.arm.id in actor.paired and handling.hands == 1)
        return actor if kept else actor.unpaired()
    for id in pair.ids[1:]:
        if (item := actor.item(id)) and item.stowed:
            referee.forbid("equipped-slots", f"{id} is not equipped. Wield it first.")
    if len(pair.ids) == 1 and (actor.shield or handling.kit.item(actor).lacks_blade):
        return actor
    return replace(actor, paired=pair.ids, guard=pair.guard)
