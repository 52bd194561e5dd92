"""Misfires, explosions and a poor weapon's natural 1."""

from msgspec.structs import replace

from pommel.games.celesia.defenses import defenses, reduction_stages
from pommel.games.celesia.harm import MINIMUM
from pommel.games.celesia.hold import Setup
from pommel.games.celesia.saves import saves
from pommel.games.celesia.state import Item, Wear
from pommel.games.celesia.use import Use
from pommel.kernel.damage import HALF, Damage, Scale, terms
from pommel.kernel.play import Play
from pommel.kernel.steps import ACTOR, Step, counted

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


def _burst(play: Play, use: Use, setup: Setup, bearer: int) -> None:
    """One roll of a broken gun's damage, to its bearer and to each target known to be in the burst."""
    situation, numbers = setup.situation, use.numbers
    caught = []
    if bearer == ACTOR:
        stages = reduction_stages(0, situation.wielder_dr, use.qualities)
        caught.append((ACTOR, "the wielder", situation.wielder_reflex, stages))
    for index, other in enumerate((situation, *setup.others)):
        if index == bearer or (other.distance is not None and other.distance <= use.arm.weapon.burst_ft):
            stages = defenses(play, other, setup.figures, use.qualities, True)
            caught.append((index, other.target_name, other.reflex, stages))
    broken = Step("broken", "broken", play.decide("broken", pathfinder=-2, nothing=0))
    bonuses = counted(Step("explosion", "weapon", numbers.dice.flat), *numbers.damage, broken)
    blast = Damage(terms("explosion", "weapon", numbers.dice), bonuses, lethal=int(numbers.lethal))
    first = None
    for index, name, reflex, stages in caught:
        if saves(play, "explosion", "Reflex", reflex, EXPLOSION_DC):
            stages = (Scale("explosion", "halved by the save", HALF), *stages)
        own = replace(blast, stages=(MINIMUM, *stages), title=f"damage to {name}")
        dealt = play.deal(own, index, same_roll_as=first)
        first = first or dealt


def fumble(play: Play, item: Item) -> Item:
    """A natural 1 with a poor weapon."""
    wear = Wear.BROKEN if item.wear is Wear.SOUND else Wear.DESTROYED
    play.effect("poor-quality", f"A natural 1 with a poor weapon: {item.id} is {wear}.")
    return replace(item, wear=wear)
