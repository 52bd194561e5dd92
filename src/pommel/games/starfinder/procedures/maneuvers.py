"""Checks other than an attack: maneuvers, escapes and first aid."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.games.starfinder.combat.manners import PLAIN, farthest
from pommel.games.starfinder.combat.prepare import ready
from pommel.games.starfinder.combat.targets import foe_of
from pommel.games.starfinder.combat.to_hit import armor_steps, hits, is_concealed, modifiers, strike_of
from pommel.games.starfinder.combat.unused_options import note_base_attack
from pommel.games.starfinder.combat.wielding import taken_up
from pommel.games.starfinder.conditions import BLEEDING, ENTANGLED, PRONE, ConditionType
from pommel.games.starfinder.equipment.weapon import Weapon
from pommel.games.starfinder.options import Situation
from pommel.games.starfinder.state import Act, Scene
from pommel.games.starfinder.traits.hits import STRENGTH_ESCAPE
from pommel.kernel import Check, Play, Step, counted, whole_total
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.d20 import d20_check
from pommel.toolkit.procedures import procedure

MANEUVER_AC = 8
MEDICINE_DC = 15


class Maneuver(StrEnum):
    TRIP = "trip"
    DISARM = "disarm"


class Skill(StrEnum):
    ACROBATICS = "acrobatics"
    STRENGTH = "strength"


class Maneuvering(Situation, frozen=True, kw_only=True):
    maneuver: Annotated[Maneuver, option("The maneuver.", common=True)] = Maneuver.TRIP


class Trying(Situation, frozen=True, kw_only=True):
    modifier: Annotated[int, option("The bonus to the check.", -20, 100, True)] = 0


class Escaping(Trying, frozen=True, kw_only=True):
    skill: Annotated[Skill, option("How it escapes.", common=True)] = Skill.ACROBATICS
    dc: Annotated[int | None, option("The Acrobatics DC, if no attack has set it.", 0, 100)] = None


@procedure("Trip or disarm.", "'standard taclash' --maneuver trip --bab 3 --str 3 --cr 2", targeted=True)
def maneuver(setup: kernel.Setup[Weapon, Maneuvering], scene: Scene, play: Play) -> Scene:
    readied, name = ready(play, setup), setup.situation.maneuver
    scene = readied.placed(scene)
    foe, victim, id = readied.foes[0], scene.target, readied.arm.id
    if not readied.melee or foe.distance_ft > farthest(readied, PLAIN)[1]:
        play.forbid(name, f"A {name} is a melee attack, and {id} does not reach the target in melee.")
    note_base_attack(play, readied)
    actor, drawn = taken_up(play, scene.actor, id, readied.arm.weapon, setup.situation.hands)
    actor = actor.acting(play, Act.STANDARD, f"A {name}")
    strike = strike_of(play, readied, PLAIN, actor)
    armor = (*armor_steps(play, strike, foe, victim, "KAC"), Step(name, "maneuver", MANEUVER_AC))
    bonus = sum([trait.checks.get(name, 0) for trait in readied.weapon.traits.definitions])
    steps = modifiers(strike, foe)[0] + counted(Step(name, f"{name} weapon", bonus))
    play.begin(f"{name.capitalize()} with {id}")
    if drawn:
        play.effect("changing-grip", drawn)
    check = replace(d20_check(name, name, steps, whole_total(armor), "KAC + 8,"), against_steps=armor)
    if not hits(play, play.check(check), is_concealed(strike, foe, victim)):
        play.verdict("failure")
        return scene.with_actor(actor)
    play.verdict("success")
    if name is Maneuver.TRIP:
        play.effect(name, f"{foe.name} is knocked prone.")
        victim = PRONE.inflict(victim)
    else:
        play.effect(name, f"{foe.name} drops {victim.held[0] if victim.held else 'what it holds'}.")
        victim = victim.dropping(victim.held[0]) if victim.held else victim
    return scene.with_actor(actor).with_target(victim)


def _attempt(scene: Scene, play: Play, kind: ConditionType, check: Check, success: str) -> Scene:
    passed = play.check(check).succeeds()
    play.verdict(success if passed else f"still {kind.id}")
    return scene.with_target(kind.end(scene.target)) if passed else scene


@procedure("Get out of a net or a stickybomb.", "--dc 15 --modifier 6", weapon="none", by_target=True, follows=True)
def escape(setup: kernel.Setup[Weapon, Escaping], scene: Scene, play: Play) -> Scene:
    situation, tangle = setup.situation, ENTANGLED.on(scene.target)
    if tangle is None and situation.dc is None:
        play.forbid(
            "entangle", Message("{} is not entangled. Give {dc} to roll the escape anyway.", foe_of(situation).name)
        )
    dc = situation.dc if situation.dc is not None else tangle.count if tangle and tangle.count else None
    if dc is None:
        play.ask("dc", "What is the Acrobatics DC to escape?")
    scene = scene.with_target(scene.target.acting(play, Act.MOVE, "Escaping"))
    skill, dc = situation.skill.capitalize(), dc + STRENGTH_ESCAPE * (situation.skill is Skill.STRENGTH)
    play.begin("Escape")
    check = Check("entangle", skill, counted(Step("entangle", skill, situation.modifier)), dc)
    return _attempt(scene, play, ENTANGLED, check, "free")


@procedure(
    "Stop the target's bleeding with Medicine.",
    "--modifier 5 --state fight.json",
    weapon="none",
    targeted=True,
    follows=True,
    lead_in="attack starfinder fangblade --dice 20,5,5 --state fight.json",
)
def first_aid(setup: kernel.Setup[Weapon, Trying], scene: Scene, play: Play) -> Scene:
    if not BLEEDING.on(scene.target):
        play.forbid("bleed", f"{foe_of(setup.situation).name} is not bleeding, so there is nothing to stanch.")
    scene = scene.with_actor(scene.actor.acting(play, Act.STANDARD, "First aid"))
    play.begin("First aid")
    steps = counted(Step("bleed", "Medicine", setup.situation.modifier))
    return _attempt(scene, play, BLEEDING, Check("bleed", "Medicine", steps, MEDICINE_DC), "stanched")
