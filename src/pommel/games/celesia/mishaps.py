"""Misfires, explosions and a poor weapon's natural 1."""

from msgspec.structs import replace

from pommel.games.celesia.blow import damages
from pommel.games.celesia.defenses import defenses, own_defenses
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Setup
from pommel.games.celesia.saves import saves
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Item, Wear
from pommel.games.celesia.strike import Circumstances, strike_of
from pommel.games.celesia.use import Use, ready
from pommel.kernel.damage import HALF, Damage, Scale
from pommel.kernel.play import Dealt, Play
from pommel.kernel.referee import Referee
from pommel.kernel.setup import Catalog
from pommel.kernel.steps import ACTOR

EXPLOSION_DC = 12


def misfire(play: Play, item: Item, use: Use, setup: Setup, bearer: int = ACTOR) -> Item:
    """`bearer` is who holds the gun: the attacker, or a target whose powder has gone off."""
    if item.wear is Wear.SOUND:
        play.effect("misfire", f"{item.id} misfires and is broken.")
        return replace(item, wear=Wear.BROKEN)
    weapon, situation, printed = use.arm.weapon, use.arm.situation, use.arm.printed
    if not weapon.muzzle_loaded:
        play.effect("misfire", f"{item.id} misfires, and stays broken.")
        return item
    wear = Wear.WRECKED if situation.potency or (printed and printed.enhancement) else Wear.DESTROYED
    burst = f"Everyone in a {weapon.burst_ft} ft. burst is hit; Reflex DC {EXPLOSION_DC} halves."
    play.effect("explosion", f"{item.id} explodes and is {wear}. {burst}", EXPLOSION_DC)
    _burst(play, use, setup, bearer)
    if item.loaded:
        play.spend(item.loaded, 0)
    return replace(item, wear=wear, loaded=0)


def in_burst(use: Use, target: Situation) -> bool:
    return target.distance is not None and target.distance <= use.arm.weapon.burst_ft


def _burst(play: Play, use: Use, setup: Setup, bearer: int) -> None:
    """One roll of a broken gun's damage, to its bearer and to each target known to be in the burst."""
    caught = [(ACTOR, setup.situation)] * (bearer == ACTOR)
    for index, other in enumerate((setup.situation, *setup.others)):
        if index == bearer or in_burst(use, other):
            caught.append((index, other))
    rolled: dict[int, Dealt] = {}
    for index, who in caught:
        name, reflex = ("the wielder", who.wielder_reflex) if index == ACTOR else (who.target_name, who.reflex)
        halved = (Scale("explosion", "halved by the save", HALF),) * saves(
            play, "explosion", "Reflex", reflex, EXPLOSION_DC
        )
        for at, damage in enumerate(play.recall(_point_blank, use, setup.catalog)):
            floor, qualities = ((), frozenset([damage.type])) if at else (use.numbers.floor, use.qualities)
            if index == ACTOR:
                stages = own_defenses(play, who, qualities)
            else:
                stages = defenses(play, who, setup.catalog, qualities, True)
            taken = replace(damage, stages=floor + halved + stages, title=f"{damage.title} to {name}")
            rolled.setdefault(at, play.deal(taken, index, same_roll_as=rolled.get(at)))


def _point_blank(referee: Referee, use: Use, catalog: Catalog) -> tuple[Damage, ...]:
    """A hit from the broken gun, before pellets have spread."""
    if use.increments > 1:
        arm = replace(use.arm, situation=replace(use.arm.situation, distance=0))
        use = ready(referee, arm, catalog, use.hold.grip)
    hit = strike_of(referee, use.numbers, Circumstances(broken=True)).hit
    return damages(referee, replace(hit, rule="explosion"), in_words(use.types), 0)


def fumble(play: Play, item: Item) -> Item:
    """A natural 1 with a poor weapon."""
    wear = Wear.BROKEN if item.wear is Wear.SOUND else Wear.DESTROYED
    play.effect("poor-quality", f"A natural 1 with a poor weapon: {item.id} is {wear}.")
    return replace(item, wear=wear)
