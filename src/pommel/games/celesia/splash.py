"""Where a splash weapon lands, and whom it catches."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.celesia.defenses import defenses
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Setup
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Fighter, Scene
from pommel.games.celesia.strike import Landing
from pommel.games.celesia.use import SQUARE_FT, Use
from pommel.kernel.damage import plain_damage
from pommel.kernel.play import Play
from pommel.kernel.state import Condition
from pommel.kernel.steps import TARGET, Outcome

FIRE_DC = 15
"""To put out a fire that has no DC of its own."""

_DIRECTIONS = (
    ("short", -1, 0),
    ("short and left", -1, 1),
    ("to the left", 0, 1),
    ("long and left", 1, 1),
    ("long", 1, 0),
    ("long and right", 1, 1),
    ("to the right", 0, 1),
    ("short and right", -1, 1),
)
"""For each face of the d8: the words, and a step's squares along the line of the throw and off it."""

_Caught = list[tuple[int, Situation]]


def splash_dc(listed: int, bab: int) -> int:
    return listed + 2 * (bab // 4)


def splash(play: Play, scene: Scene, use: Use, setup: Setup, landing: Landing) -> Scene:
    weapon, situation = use.arm.weapon, use.arm.situation
    amount = weapon.splash * (1 + landing.margin)
    everyone = "Each undead or evil outsider" if weapon.unholy_only else "Everyone"
    if landing.outcome is Outcome.MISS:
        rule = "splash-miss"
        caught = _astray(play, use, setup, f"{everyone} in or beside that square takes {amount}.")
    else:
        rule = "splash-square" if situation.square else "splash-margin"
        place = "in or beside the square" if situation.square else "beside the target"
        play.effect(rule, f"{everyone} {place} takes {amount}.")
        caught = [(TARGET, situation)] * situation.square
        caught += [(index, who) for index, who in enumerate(setup.others, 1) if use.is_beside_target(who)]
        if weapon.burn and not (situation.square or use.numbers.harmless):
            scene = scene.with_target(_set_alight(play, use, scene.target))
    for index, who in caught:
        if who.unholy or not weapon.unholy_only:
            stages = defenses(play, who, setup.catalog, use.qualities, False)
            label = f"splash on {who.target_name}"
            damage = plain_damage(rule, label, Formula(flat=amount), stages, in_words(use.types))
            play.deal(replace(damage, lethal=int(use.numbers.lethal)), index)
    return scene


def _astray(play: Play, use: Use, setup: Setup, consequence: str) -> _Caught:
    """Whom a miss catches. Further targets nearer or farther than the first stand on the line of the throw.
    One level with it may be on either side, which only the GM knows."""
    situation, squares = use.arm.situation, use.increments
    caught = [(TARGET, situation)] * (squares == 1)
    if not (play.narrating or setup.others):
        return caught
    way, along, aside = _DIRECTIONS[play.roll("splash-miss", "direction", Pool(1, 8)) - 1]
    play.effect("splash-miss", f"It lands {squares} square{'s' * (squares > 1)} from the target, {way}. {consequence}")
    if situation.distance is not None and aside * squares <= 1:
        landed_ft = situation.distance + along * squares * SQUARE_FT
        for index, who in enumerate(setup.others, 1):
            if who.distance != situation.distance and abs((who.distance or 0) - landed_ft) <= SQUARE_FT:
                caught.append((index, who))
    return caught


def _set_alight(play: Play, use: Use, target: Fighter) -> Fighter:
    """The condition's `count` is its DC, which also tells a flask's fire from one that the GM gives."""
    weapon, before = use.arm.weapon, target.condition("burning")
    if before and before.dice and not before.count:
        play.effect("splash-dc", f"The target is already {before}.")
        return target
    dc = splash_dc(weapon.dc, use.arm.situation.bab) if weapon.dc else FIRE_DC
    play.effect("splash-dc", f"The target takes {weapon.burn} more next round, unless Reflex DC {dc} puts it out.", dc)
    return target.with_condition(Condition("burning", dice=str(weapon.burn), count=dc))
