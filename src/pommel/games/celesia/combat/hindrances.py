"""What stops a weapon attacking now, whatever the acts left."""

from pommel.games.celesia.combat.prepare import ReadiedWeapon
from pommel.games.celesia.conditions import GRAPPLED, HELD, PRONE
from pommel.games.celesia.equipment.weapon import Kind
from pommel.games.celesia.options import AttackMode
from pommel.games.celesia.state import Fighter, Item, Wear
from pommel.games.celesia.traits.hooks import Way

Hindrance = tuple[str, str] | None
"""A rule, and why."""


def hindrance(readied: ReadiedWeapon, item: Item, actor: Fighter) -> Hindrance:
    situation = readied.arm.situation
    if found := _unready(readied, item, actor):
        return found
    if afflictions := actor.afflictions(situation):
        if GRAPPLED in afflictions and (found := _in_grapple(readied, actor)):
            return found
        if PRONE in afflictions and not (readied.wielding.mode is AttackMode.MELEE or shoots_prone(readied)):
            return "prone", f"One who is prone shoots only crossbows and firearms, and not {item.id}. Stand first."
    may_repeat = situation.opportunity or (situation.haste and not actor.turn.hasted)
    if readied.limit and used_up(readied, actor) and not may_repeat:
        return "natural-attacks", f"{item.id} has been used this turn."
    if readied.end and actor.turn.end not in ("", readied.end):
        return "double", f"{item.id} was wielded another way this round, and only one way is allowed."
    return None


def used_up(readied: ReadiedWeapon, actor: Fighter) -> bool:
    return actor.turn.swings.count(readied.arm.id) >= readied.limit


def shoots_prone(readied: ReadiedWeapon) -> bool:
    weapon = readied.arm.weapon
    is_crossbow = weapon.group == "bow" and weapon.capacity > 0
    return readied.wielding.mode is AttackMode.PROJECTILE and (is_crossbow or weapon.kind is Kind.FIREARM)


def busy_holding(actor: Fighter, target_name: str) -> Hindrance:
    """A hold that a weapon keeps leaves its wielder nothing to do but move or damage the one held."""
    if actor.hold_weapon and (grapple := GRAPPLED.on(actor)) and grapple.source != target_name:
        return (
            "grapple",
            f"While {actor.hold_weapon} holds {grapple.source}, no one else can be attacked. Let go first.",
        )
    return None


def _unready(readied: ReadiedWeapon, item: Item, actor: Fighter) -> Hindrance:
    supply = readied.supply
    if item.wear is not Wear.SOUND and item.ruined:
        return "explosion" if readied.arm.weapon.muzzle_loaded else "poor-quality", f"{item.id} is {item.wear}."
    if item.dropped:
        return item.out_of_reach
    if supply is None:
        if item.loaded == 0:
            return "thrown", f"{item.id} has been thrown. Recover it, or reload to draw another."
    elif readied.wielding.mode is not AttackMode.MELEE:
        if not supply.shots_ready(actor, item):
            if not supply.capacity:
                return "ammunition", f"There is no {supply.stock} left."
            return supply.rule, f"{item.id} is {'not in hand' if supply.thrown else 'not loaded'}. Reload first."
        if item.loaded and item.ammo not in ("", supply.stock):
            return "ammunition", f"{item.id} is loaded with {item.ammo}, not {supply.stock}."
    return None


def _in_grapple(readied: ReadiedWeapon, actor: Fighter) -> Hindrance:
    arm, grapple = readied.arm, GRAPPLED.on(actor)
    if found := busy_holding(actor, arm.situation.target_name):
        return found
    if arm.weapon.traits.permit(Way.GRAPPLED) and not (grapple and grapple.count == HELD):
        return None
    if not readied.wielding.light:
        return "light-weapon", f"Only a light weapon can be used in a grapple, and {arm.id} is not."
    if readied.wielding.hands > 1:
        return "grappled", f"One who is grappled cannot use two hands on {arm.id}."
    return None
