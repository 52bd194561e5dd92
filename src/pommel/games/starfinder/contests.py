"""Procedures that befall the target: maneuvers, escapes, first aid, rest, and harm from outside."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from pommel.games.starfinder.bout import placed
from pommel.games.starfinder.cost import PLAIN, farthest
from pommel.games.starfinder.damage import Portion
from pommel.games.starfinder.foes import foe_of
from pommel.games.starfinder.hands import taken_up
from pommel.games.starfinder.harm import Impact, damage_types, defenses, spelt
from pommel.games.starfinder.notes import note_base_attack
from pommel.games.starfinder.properties import STRENGTH_ESCAPE
from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import Act, Scene
from pommel.games.starfinder.strike import armor_steps, is_concealed, modifiers, outcome_of, volley_of
from pommel.games.starfinder.use import ready
from pommel.games.starfinder.weapon import Weapon
from pommel.kernel import HALF, Check, Condition, DamageStage, Outcome, Play, Scale, Setup, Step, counted, total
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import GivenDamage, read_amount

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


class Harm(Situation, frozen=True, kw_only=True):
    amount: Annotated[
        GivenDamage | None, option("The damage before defenses: 12, or 3d6.", common=True, parse=read_amount)
    ] = None
    harm_type: Annotated[str, option("Its type or types: fire, 'B & F'.", common=True, parse=spelt)] = ""
    dc: Annotated[int | None, option("The DC of a Reflex save for half.", 0, 100, True)] = None
    nonlethal: Annotated[bool, option("The damage is nonlethal.")] = False


def maneuver(setup: Setup[Weapon, Maneuvering], scene: Scene, play: Play) -> Scene:
    use, name = ready(play, setup), setup.situation.maneuver
    scene = placed(scene, use)
    foe, victim, id = use.foes[0], scene.target, use.arm.id
    if not use.melee or foe.distance_ft > farthest(use, PLAIN)[1]:
        play.forbid(name, f"A {name} is a melee attack, and {id} does not reach the target in melee.")
    note_base_attack(play, use)
    actor, drawn = taken_up(play, scene.actor, id, use.arm.weapon, setup.situation.hands)
    actor = actor.acting(play, Act.STANDARD, f"A {name}")
    volley = volley_of(play, use, PLAIN, actor)
    armor = (*armor_steps(play, volley, foe, victim, "KAC"), Step(name, "maneuver", MANEUVER_AC))
    bonus = use.weapon.form.trip if name is Maneuver.TRIP else use.weapon.form.disarm
    steps = modifiers(volley, foe)[0] + counted(Step(name, f"{name} weapon", bonus))
    play.begin(f"{name.capitalize()} with {id}")
    if drawn:
        play.effect("changing-grip", drawn)
    check = Check(name, name, steps, int(total(armor)), "KAC + 8,", armor, fails_to=1, passes_from=20)
    if outcome_of(play, play.check(check), is_concealed(volley, foe, victim), False) is Outcome.MISS:
        play.verdict("failure")
        return scene.with_actor(actor)
    play.verdict("success")
    if name is Maneuver.TRIP:
        play.effect(name, f"{foe.name} is knocked prone.")
        victim = victim.with_condition(Condition("prone"))
    else:
        play.effect(name, f"{foe.name} drops {victim.held[0] if victim.held else 'what it holds'}.")
        victim = victim.dropping(victim.held[0]) if victim.held else victim
    return scene.with_actor(actor).with_target(victim)


def _attempt(scene: Scene, play: Play, condition: str, check: Check, success: str) -> Scene:
    passed = play.check(check).succeeds()
    play.verdict(success if passed else f"still {condition}")
    return scene.with_target(scene.target.without_condition(condition)) if passed else scene


def escape(setup: Setup[Weapon, Escaping], scene: Scene, play: Play) -> Scene:
    situation, tangle = setup.situation, scene.target.condition("entangled")
    if tangle is None and situation.dc is None:
        play.forbid("entangle", f"{foe_of(situation).name} is not entangled. Give --dc to roll the escape anyway.")
    dc = situation.dc if situation.dc is not None else tangle.count if tangle and tangle.count else None
    if dc is None:
        play.ask("dc", "What is the Acrobatics DC to escape?")
    scene = scene.with_target(scene.target.acting(play, Act.MOVE, "Escaping"))
    skill, dc = situation.skill.capitalize(), dc + STRENGTH_ESCAPE * (situation.skill is Skill.STRENGTH)
    play.begin("Escape")
    check = Check("entangle", skill, counted(Step("entangle", skill, situation.modifier)), dc)
    return _attempt(scene, play, "entangled", check, "free")


def first_aid(setup: Setup[Weapon, Trying], scene: Scene, play: Play) -> Scene:
    if scene.target.condition("bleeding") is None:
        play.forbid("bleed", f"{foe_of(setup.situation).name} is not bleeding, so there is nothing to stanch.")
    scene = scene.with_actor(scene.actor.acting(play, Act.STANDARD, "First aid"))
    play.begin("First aid")
    steps = counted(Step("bleed", "Medicine", setup.situation.modifier))
    return _attempt(scene, play, "bleeding", Check("bleed", "Medicine", steps, MEDICINE_DC), "stanched")


def rest(setup: Setup[Weapon, Situation], scene: Scene, play: Play) -> Scene:
    stamina = max(setup.situation.stamina, scene.target.stamina)
    play.begin("Rest")
    play.effect("hit-points", f"Stamina goes from {scene.target.stamina} to {stamina}.")
    play.verdict("rested")
    return scene.with_target(replace(scene.target, stamina=stamina))


def damage(setup: Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    situation, foe = setup.situation, foe_of(setup.situation)
    if situation.amount is None:
        play.ask("amount", "How much damage is it?")
    play.begin("Damage")
    given = situation.amount.damage("hit-points", situation.harm_type or "untyped", type=situation.harm_type)
    portion = Portion(damage_types(situation.harm_type), given.dice, given.bonuses)
    if situation.dc is not None and play.narrating:
        portion = portion.thrown(play).once()
    saved = situation.dc is not None and foe.saves(play, "save-dc", "Reflex", situation.dc)
    impact = Impact(situation.material, 0, situation.odd_point)
    stages: tuple[DamageStage, ...] = (Scale("save-dc", "halved by the save", HALF),) * saved
    stages += defenses(play, portion.types, foe.guard, impact)
    play.deal(
        replace(given, dice=portion.dice, bonuses=portion.bonuses, stages=stages, lethal=int(not situation.nonlethal))
    )
    play.verdict("harmed")
    return scene
