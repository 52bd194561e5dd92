"""Where a splash weapon lands, and whom it catches."""

from pommel.dice.pool import Formula, Pool
from pommel.games.celesia.defenses import defenses
from pommel.games.celesia.harm import in_words
from pommel.games.celesia.hold import Setup
from pommel.games.celesia.state import Scene
from pommel.games.celesia.strike import Landing
from pommel.games.celesia.use import Use
from pommel.kernel.damage import plain_damage
from pommel.kernel.play import Play
from pommel.kernel.state import Condition
from pommel.kernel.steps import Outcome

_DIRECTIONS = (
    "short",
    "short and left",
    "to the left",
    "long and left",
    "long",
    "long and right",
    "to the right",
    "short and right",
)


def splash_dc(listed: int, bab: int) -> int:
    return listed + 2 * (bab // 4)


def splash(play: Play, scene: Scene, use: Use, setup: Setup, landing: Landing) -> Scene:
    weapon, situation = use.arm.weapon, use.arm.situation
    amount = weapon.splash * (1 + landing.margin)
    caught = list(enumerate((situation, *setup.others)))
    everyone = "Each undead or evil outsider" if weapon.unholy_only else "Everyone"
    if landing.outcome is Outcome.MISS:
        rule, squares = "splash-miss", use.increments
        if play.narrating:
            way = _DIRECTIONS[play.roll(rule, "direction", Pool(1, 8)) - 1]
            place = f"{squares} square{'s' * (squares > 1)} from the target, {way}"
            play.effect(rule, f"It lands {place}. {everyone} in or beside that square takes {amount}.")
        caught = caught[:1] if squares == 1 else []
    else:
        rule = "splash-square" if situation.square else "splash-margin"
        place = "in or beside the square" if situation.square else "beside the target"
        play.effect(rule, f"{everyone} {place} takes {amount}.")
        caught = caught if situation.square else caught[1:]
        if weapon.burn and not situation.square:
            dc = weapon.dc and splash_dc(weapon.dc, situation.bab)
            douse = f", unless Reflex DC {dc} puts it out" if dc else ""
            play.effect("splash-dc", f"The target takes {weapon.burn} more next round{douse}.", dc)
            scene = scene.with_target(
                scene.target.suffering(Condition("burning", dice=str(weapon.burn), count=dc or 0))
            )
    for index, who in caught:
        if who.unholy or not weapon.unholy_only:
            stages = defenses(play, who, setup.figures, use.qualities, False)
            label = f"splash on {who.target_name}"
            play.deal(plain_damage(rule, label, Formula(flat=amount), stages, in_words(use.types)), index)
    return scene
