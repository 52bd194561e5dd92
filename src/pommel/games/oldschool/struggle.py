"""What a garroted target can do about it."""

from enum import StrEnum
from typing import Annotated

from pommel.games.oldschool import bonds
from pommel.games.oldschool.escape import arms_of, small_blade, target_blow
from pommel.games.oldschool.figures import STRENGTH, ability
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Bond, Scene, Tie, Wear
from pommel.games.oldschool.traits import percent_chance
from pommel.games.oldschool.use import Setup
from pommel.games.oldschool.weapon import Weapon
from pommel.kernel import ACTOR, Play, Step
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option
from pommel.kernel.options import wielder

SMALL_BLADE_PCT = 15


class Result(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"


class Judged(Situation, frozen=True, kw_only=True):
    result: Annotated[Result | None, option("How the attempt came out, by the GM's rules.", common=True)] = None


class StrikingBack(Situation, frozen=True, kw_only=True):
    wielder_ac: Annotated[int, wielder("The strangler's armor class.", -30, 30, True, key="defense")] = 10


def _struggling(play: Play, setup: Setup, scene: Scene, activity: str) -> tuple[Scene, Bond]:
    scene, bond = bonds.find(play, setup, scene, "garrote-surprise", Tie.GARROTE)
    if setup.situation.helpless or scene.target.has("helpless"):
        play.forbid("garrote-helpless", "The target is helpless, and cannot struggle.")
    return scene.with_target(scene.target.busy(play, "garrote-surprise", "target", activity)), bond


def break_free(setup: kernel.Setup[Weapon, Judged], scene: Scene, play: Play) -> Scene:
    scene, bond = _struggling(play, setup, scene, "struggling")
    if setup.situation.result is None:
        play.ask("result", "By the grappling rules, does the target break free?", tuple(map(str, Result)))
    free = setup.situation.result is Result.SUCCESS
    play.begin(f"Break free of {bond.item}")
    play.effect("garrote-surprise", "The target twists out of the hold." if free else "The hold is kept.")
    play.verdict("free" if free else "still held")
    return bonds.ended(play, scene, bond) if free else scene


def break_garrote(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = _struggling(play, setup, scene, "tearing at a garrote")
    row = ability(play, setup.catalog, STRENGTH, setup.situation.target_str)
    chance = setup.catalog.find(STRENGTH, row.key, play).major_check_pct
    armed = setup.situation.blade or scene.target.held
    play.begin(f"Break {bond.item}")
    if armed and any(map(small_blade, arms_of(play, setup, scene.target))):
        play.effect("garrote-surprise", f"A small slashing weapon adds {SMALL_BLADE_PCT}%.")
        chance += SMALL_BLADE_PCT
    if not play.part(percent_chance, "garrote-surprise", "major Strength check", chance):
        play.verdict("still held")
        return scene
    play.effect("garrote-surprise", f"{bond.item} parts, and the target is free.")
    play.verdict("garrote broken")
    return bonds.ended(play, scene, bond, Wear.DESTROYED)


def strike_back(setup: kernel.Setup[Weapon, StrikingBack], scene: Scene, play: Play) -> Scene:
    scene, bond = _struggling(play, setup, scene, "attacking")
    arms, ac = arms_of(play, setup, scene.target), setup.situation.wielder_ac
    if not arms:
        play.forbid("garrote-surprise", "The target has no weapon in hand, and cannot grapple someone behind it.")
    arm = arms[0] if arms else setup.target_arm("fist")
    behind = Step("garrote-surprise", "the wielder is behind it", -2 * bond.behind)
    check, damage = target_blow(play, setup, arm, Step("attack-roll", f"AC {ac}", -ac), behind)
    play.begin(f"Strike back with {arm.id}")
    if hit := play.check(check).succeeds():
        play.deal(damage, ACTOR)
    play.verdict("wielder hit" if hit else "miss")
    return scene
