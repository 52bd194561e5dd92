"""Dual-wielding: a second weapon gives Armor, and no second attack."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.combat.prepare import ReadiedWeapon, own, ready
from pommel.games.aether.combat.wielding import not_in_hand, proficiency
from pommel.games.aether.equipment.weapon import Arm, Setup, Weapon
from pommel.games.aether.options import AttackMode, Situation
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits.hooks import Way
from pommel.kernel import Play, Referee, weapon_of
from pommel.kernel.options import fields_by_attribute
from pommel.messages import Mention, Message

_OF_THE_PAIR = {"proficiency", "proficiencies", "strength", "size", "made_for", "grip"}
"""What a second weapon's own options can change: the Armor that it gives, and whether it can be held."""


class Pair(Struct, frozen=True):
    ids: tuple[str, ...]
    guard: int


def can_pair(weapon: Weapon) -> bool:
    usual = weapon.usual
    plain = usual.mode is AttackMode.MELEE and usual.skill in ("small", "medium") and not weapon.features.two_handed
    return plain or weapon.traits.permit(Way.DUAL_WIELDED)


def guard_of(*arms: Arm) -> int:
    """The Armor that wielding these together gives."""
    skills = [(arm.situation, arm.weapon.attacks.get(AttackMode.MELEE, arm.weapon.usual).skill) for arm in arms]
    return max(proficiency(situation, skill, AttackMode.MELEE)[0] for situation, skill in skills)


def pair_of(referee: Referee, setup: Setup, readied: ReadiedWeapon) -> Pair | None:
    arm, named = readied.arm, readied.arm.situation.off_hand
    if not named:
        return Pair((arm.id,), guard_of(arm)) if readied.form.guards else None
    given = setup.other_arm(weapon_of(arm.id) if named.lower() == "same" else named)
    off = own(referee, replace(given, situation=replace(given.situation, distance=None, blunt=False)), setup.catalog)
    for each in arm, off.arm:
        if not can_pair(each.weapon):
            why = "that takes Small or Medium melee weapons, or exotic ones made for it"
            referee.forbid(
                "dual-wielding", Message("{} cannot be dual-wielded: {}. Leave out {off_hand}.", each.id, why)
            )
    if off.arm.weapon.usual.dice is not None:
        ready(referee, off, off.arm.weapon.usual.mode)
    for attribute in sorted(given.own.keys() - _OF_THE_PAIR):
        option = Mention(fields_by_attribute(Situation)[attribute].name)
        idle = Message("{}, for {}: a weapon in the off hand gives Armor, and no attack", option, given.id)
        referee.not_applied("off_hand", idle)
    return Pair((arm.id, given.id), guard_of(arm, off.arm))


def take_up(referee: Referee, actor: Fighter, readied: ReadiedWeapon, pair: Pair | None) -> Fighter:
    """The actor on guard with a pair, or off it if this weapon breaks the pair up."""
    if pair is None:
        kept = not actor.paired or (readied.arm.id in actor.paired and readied.hands == 1)
        return actor if kept else actor.unpaired()
    for id in pair.ids[1:]:
        if (item := actor.item(id)) and item.stowed:
            referee.forbid("equipped-slots", f"{id} is not equipped. Wield it first.")
        if item and any(not_in_hand(item)):
            referee.not_applied("off_hand", Message("{off_hand}: {} has left the hand, and gives no Armor", id))
            return actor.unpaired()
    if len(pair.ids) == 1 and (actor.shield or readied.item(actor).lacks_blade):
        return actor
    return replace(actor, paired=pair.ids, guard=pair.guard)


def tell_guard(play: Play, actor: Fighter) -> None:
    if actor.paired:
        play.effect("dual-wielding", f"Dual-wielding adds {actor.guard} to the wielder's Armor.")
