"""Attacks played for what they do besides damage, so that their odds say how likely that is."""

from msgspec.structs import replace

from pommel import kernel
from pommel.games.oldschool.combat.attack import begin_attack
from pommel.games.oldschool.combat.classes import WARRIORS, classes_of
from pommel.games.oldschool.combat.prepare import ready
from pommel.games.oldschool.combat.turn import Matchup
from pommel.games.oldschool.combat.two_weapons import take_up
from pommel.games.oldschool.conditions import CONDITIONS
from pommel.games.oldschool.equipment.weapon import Setup, Weapon
from pommel.games.oldschool.procedures.entangling.struggle import Judged
from pommel.games.oldschool.procedures.garrote import armed_with, garrote
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.traits import TRAITS
from pommel.games.oldschool.traits.hooks import Way
from pommel.kernel import Play
from pommel.messages import Message
from pommel.toolkit.procedures import procedure, report


def _under(setup: Setup, **options: object) -> Setup:
    return setup.under(replace(setup.situation, **options))


def _in_turn(play: Play, setup: Setup) -> Setup:
    if setup.situation.opportunity:
        play.forbid("reactions", Message("Only a plain attack can have {opportunity:True}."))
    return setup


def _attack(matchup: Matchup, scene: Scene, play: Play) -> Scene:
    """Its verdict names any condition that it inflicts."""
    CONDITIONS.need(scene.target)
    for landing in matchup.strike(matchup.chosen(scene), scene, play):
        play.verdict(landing.outcome, landing.at)
    return landing.scene


@procedure("Attack, for the chance of a trip, a dismount or a knock-out.", "guisarme --ac 6", targeted=True)
def strike(setup: Setup, scene: Scene, play: Play) -> Scene:
    if setup.main.weapon.garrote:
        return garrote.run(setup, scene, play)
    matchup = Matchup(_in_turn(play, setup), play)
    return _attack(matchup, matchup.open(scene), play)


@procedure("Catch a target with a bola, chain, harpoon, lasso or whip.", "lasso --ac 8 --distance 20", targeted=True)
def snag(setup: Setup, scene: Scene, play: Play) -> Scene:
    TRAITS.require(play, Way.SNAGGING, setup.main.weapon.traits, setup.main.id)
    return strike.run(_under(setup, thrown=True), scene, play)


@procedure("Throw a net.", "--contact-ac 9 --distance 20", weapon="optional", targeted=True)
def envelop(setup: Setup, scene: Scene, play: Play) -> Scene:
    setup = armed_with(setup, "net")
    TRAITS.require(play, Way.ENVELOPING, setup.main.weapon.traits, setup.main.id)
    return strike.run(setup, scene, play)


@procedure("Strike to subdue, with a fist or a pommel.", "--str 17 --ac 8", weapon="optional", targeted=True)
def pummel(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Every blow of the round, since the chance of a knock-out builds over them."""
    matchup = Matchup(_under(armed_with(_in_turn(play, setup), "fist"), pummel=True), play)
    first = scene = _attack(matchup, matchup.open(scene), play)
    while not scene.target.senseless and matchup.next_weapon(scene):
        scene = _attack(matchup, scene, play)
    if scene is not first and not scene.target.senseless:
        play.begin("After the round")
        play.verdict("still conscious")
    return scene


@procedure("Try to disarm.", "ranseur --result success", targeted=True)
def disarm(setup: kernel.Setup[Weapon, Judged], scene: Scene, play: Play) -> Scene:
    situation, id = setup.situation, setup.main.id
    readied = ready(play, setup.main, setup.catalog, situation.grip)
    barring = readied.weapon.barred_by(Way.DISARMING)
    if barring or not (readied.melee and readied.weapon.traits.permit(Way.DISARMING)):
        play.forbid(barring.id if barring else "disarm", f"{id} cannot be used to disarm.")
    if WARRIORS.isdisjoint(classes_of(setup.catalog, situation)):
        why = Message("Only a fighter, paladin or ranger can disarm, and {class} is {}.", situation.classes)
        play.forbid("disarm", why)
    if not readied.training.proficient:
        play.forbid("non-proficient", f"Disarming takes proficiency with {id}.")
    actor = take_up(readied.supply.opened(scene.actor), readied)
    scene = scene.with_actor(begin_attack(play, readied, _in_turn(play, setup).situation, actor, scene.target))
    if not situation.succeeded(play, "By the rules for disarming, does the attempt succeed?"):
        report(play, f"Disarm with {id}", "disarm", "The target keeps its weapon.", "not disarmed")
        return scene
    lost = scene.target.held[0] if scene.target.held else "its weapon"
    report(play, f"Disarm with {id}", "disarm", f"The target drops {lost}.", "disarmed")
    return scene.with_target(scene.target.disarmed())
