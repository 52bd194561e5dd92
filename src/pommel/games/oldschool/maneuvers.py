"""Attacks played for what they do besides damage, so that their odds say how likely that is."""

from msgspec.structs import replace

from pommel.games.oldschool import supply
from pommel.games.oldschool.attack import refusals
from pommel.games.oldschool.bout import Matchup
from pommel.games.oldschool.classes import WARRIORS, classes_of
from pommel.games.oldschool.garrote import garrote, with_weapon
from pommel.games.oldschool.rounds import open_slot, taking
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.struggle import Judged, Result
from pommel.games.oldschool.use import Mode, Setup, ready
from pommel.games.oldschool.weapon import Weapon
from pommel.kernel import Condition, Play
from pommel.kernel import setup as kernel


def _changed(setup: Setup, **options: object) -> Setup:
    return setup.under(replace(setup.situation, **options))


def strike(setup: Setup, scene: Scene, play: Play) -> Scene:
    if setup.main.weapon.garrote:
        return garrote(setup, scene, play)
    bout = Matchup(setup, play, thorough=True)
    return bout.attack(bout.open(scene), play)


def snag(setup: Setup, scene: Scene, play: Play) -> Scene:
    if "snag" not in setup.main.weapon.traits:
        play.forbid("snag", f"{setup.main.id} does not snag. A bola, chain, harpoon, lasso or whip does.")
    return strike(_changed(setup, thrown=True), scene, play)


def envelop(setup: Setup, scene: Scene, play: Play) -> Scene:
    setup = setup if setup.arm else with_weapon(setup, "net")
    if "envelop" not in setup.main.weapon.traits:
        play.forbid("envelop", f"{setup.main.id} does not envelop. A net does.")
    return strike(setup, scene, play)


def pummel(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Every blow of the round, since the chance of a knock-out builds over them."""
    bout = Matchup(_changed(setup if setup.arm else with_weapon(setup, "fist"), pummel=True), play, thorough=True)
    first = scene = bout.attack(bout.open(scene), play)
    while not scene.target.senseless and (action := bout.next_action(scene)):
        scene = action.run(scene, play)
    if scene is not first and not scene.target.senseless:
        play.begin("After the round")
        play.verdict("still conscious")
    return scene


def disarm(setup: kernel.Setup[Weapon, Judged], scene: Scene, play: Play) -> Scene:
    situation = setup.situation
    use = ready(play, setup.main, setup.catalog, situation.grip)
    actor = supply.opened(use, scene.actor)
    if "disarm" not in use.weapon.traits or use.mode is not Mode.MELEE:
        rule = "versatile" if "versatile" in use.weapon.traits else "disarm"
        play.forbid(rule, f"{use.id} cannot be used to disarm.")
    if WARRIORS.isdisjoint(classes_of(setup.catalog, situation)):
        play.forbid("disarm", f"Only a fighter, paladin or ranger can disarm, and --class is {situation.classes}.")
    if not use.training.proficient:
        play.forbid("non-proficient", f"Disarming takes proficiency with {use.id}.")
    for refusal in refusals(use, actor):
        play.forbid(*refusal)
    if situation.result is None:
        play.ask("result", "By the rules for disarming, does the attempt succeed?", tuple(map(str, Result)))
    scene = scene.with_actor(taking(open_slot(use, actor), use, actor))
    play.begin(f"Disarm with {use.id}")
    if situation.result is Result.FAILURE:
        play.effect("disarm", "The target keeps its weapon.")
        play.verdict("not disarmed")
        return scene
    target = scene.target.with_condition(Condition("disarmed"))
    lost = target.held[0] if target.held else ""
    play.effect("disarm", f"The target drops {lost or 'its weapon'}.")
    play.verdict("disarmed")
    return scene.with_target(target.altering(lost, dropped=True).dropping(lost) if lost else target)
