"""Misfires, explosions and a poor weapon's natural 1."""

from msgspec.structs import replace

from pommel.games.celesia.combat.damage import damages
from pommel.games.celesia.combat.defenses import defenses, own_defenses
from pommel.games.celesia.combat.prepare import ReadiedWeapon, ready
from pommel.games.celesia.combat.saves import reflex_saves
from pommel.games.celesia.combat.to_hit import Circumstances, strike_of
from pommel.games.celesia.equipment.weapon import Setup
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Item, Scene, Wear
from pommel.kernel import ACTOR, HALF, Catalog, Damage, Dealt, Play, Referee, Scale, reused
from pommel.toolkit.damage_types import in_words

EXPLOSION_DC = 12


def misfire(play: Play, item: Item, readied: ReadiedWeapon, setup: Setup, scene: Scene, bearer: int = ACTOR) -> Item:
    """`bearer` is who holds the gun: the attacker, or a target whose powder has gone off."""
    if item.wear is Wear.SOUND:
        play.effect("misfire", f"{item.id} misfires and is broken.")
        return replace(item, wear=Wear.BROKEN)
    weapon, situation, printed = readied.arm.weapon, readied.arm.situation, readied.arm.printed
    if not weapon.muzzle_loaded:
        play.effect("misfire", f"{item.id} misfires, and stays broken.")
        return item
    wear = Wear.WRECKED if situation.potency or (printed and printed.enhancement) else Wear.DESTROYED
    burst = f"Everyone in a {weapon.burst_ft} ft. burst is hit; Reflex DC {EXPLOSION_DC} halves."
    play.effect("explosion", f"{item.id} explodes and is {wear}. {burst}", EXPLOSION_DC)
    _burst(play, readied, setup, scene, bearer)
    if item.loaded:
        play.spend(item.loaded, 0)
    return replace(item, wear=wear, loaded=0)


def in_burst(readied: ReadiedWeapon, target: Situation) -> bool:
    return target.distance is not None and target.distance <= readied.arm.weapon.burst_ft


def _burst(play: Play, readied: ReadiedWeapon, setup: Setup, scene: Scene, bearer: int) -> None:
    """One roll of a broken gun's damage, to its bearer and to each target known to be in the burst."""
    caught = [(ACTOR, setup.situation)] * (bearer == ACTOR)
    for index, other in enumerate((setup.situation, *setup.others)):
        if index == bearer or in_burst(readied, other):
            caught.append((index, other))
    rolled: dict[int, Dealt] = {}
    for index, who in caught:
        name, reflex = ("the wielder", who.wielder_reflex) if index == ACTOR else (who.target_name, who.reflex)
        saved = reflex_saves(play, "explosion", EXPLOSION_DC, reflex, scene.who(index))
        halved = (Scale("explosion", "halved by the save", HALF),) * saved
        for at, damage in enumerate(_point_blank(play, readied, setup.catalog)):
            floor, qualities = ((), frozenset([damage.type])) if at else (readied.numbers.floor, readied.qualities)
            if index == ACTOR:
                stages = own_defenses(play, who, qualities)
            else:
                stages = defenses(play, who, setup.catalog, qualities, True)
            taken = replace(damage, stages=floor + halved + stages, title=f"{damage.title} to {name}")
            rolled.setdefault(at, play.deal(taken, index, same_roll_as=rolled.get(at)))


@reused
def _point_blank(referee: Referee, readied: ReadiedWeapon, catalog: Catalog) -> tuple[Damage, ...]:
    """A hit from the broken gun, before pellets have spread."""
    if readied.increments > 1:
        arm = replace(readied.arm, situation=replace(readied.arm.situation, distance=0))
        readied = ready(referee, arm, catalog, readied.wielding.grip)
    hit = strike_of(referee, readied.numbers, Circumstances(broken=True)).hit
    return damages(referee, replace(hit, rule="explosion"), in_words(readied.types), 0)


def fumble(play: Play, item: Item) -> Item:
    """A natural 1 with a poor weapon."""
    wear = Wear.BROKEN if item.wear is Wear.SOUND else Wear.DESTROYED
    play.effect("poor-quality", f"A natural 1 with a poor weapon: {item.id} is {wear}.")
    return replace(item, wear=wear)
