"""Skill checks: appraising a weapon, working out a mechanical one, and tending the fallen."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.aether.combat.action_costs import refuse, timed, unable
from pommel.games.aether.combat.saves import called_edges, roll_check
from pommel.games.aether.combat.wielding import check_material, check_skills, trained
from pommel.games.aether.combat.wounds import HINDERS_CHECKS, hindrance, wielder_is_under
from pommel.games.aether.conditions import ENDURING
from pommel.games.aether.equipment.sizes import GRADES
from pommel.games.aether.equipment.units import ticks
from pommel.games.aether.equipment.weapon import MECHANICS_DR, Category, Weapon
from pommel.games.aether.options import MAX_SCORE, Situation
from pommel.games.aether.procedures.equipment import finished, taken_up
from pommel.games.aether.state import DR_STEP, Fighter, Ordeal, Scene
from pommel.kernel import Play, Setup, shown
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.procedures import procedure

TENDING = ticks(3)


class Skilled(Situation, frozen=True, kw_only=True):
    skill_proficiency: Annotated[
        int | None, option(Message("Proficiency in the skill; else as {proficiencies} has it."), 0, 10, True)
    ] = None
    score: Annotated[Fraction, option("The score that the check adds.", 0, MAX_SCORE, True)] = Fraction(0)


class Checking(Skilled, frozen=True, kw_only=True):
    dr: Annotated[Fraction | None, option("The difficulty to reach.", 0, 200, True)] = None


class Appraising(Skilled, frozen=True, kw_only=True):
    obvious: Annotated[bool, option("The quality is plain to see.", common=True)] = False


class Puzzling(Skilled, frozen=True, kw_only=True):
    taught: Annotated[bool, option("Someone shows the wielder how it works.", common=True)] = False


def _passes(play: Play, setup: Setup[Weapon, Skilled], actor: Fighter, skill: str, dr: Fraction | int) -> bool:
    situation = setup.situation
    refuse(play, unable(actor))
    check_skills(situation, setup.catalog)
    points = situation.skill_proficiency
    points = trained(situation, skill) if points is None else points
    dice = Formula((Pool(points, 10) if points else Pool(1, 6),))
    edges = called_edges(situation) + [hindrance(HINDERS_CHECKS)] * wielder_is_under(HINDERS_CHECKS, situation, actor)
    total = situation.score + roll_check(play, "skill-check", f"{skill} check", dice, edges)
    play.effect("skill-check", f"With a score of {shown(situation.score)}: {shown(total)} against DR {shown(dr)}.")
    return total >= dr


@procedure(
    "Roll any other skill against a DR.", "--skill-proficiency 2 --score 3 --dr 12", weapon="none", off_turn=True
)
def skill_check(setup: Setup[Weapon, Checking], scene: Scene, play: Play) -> Scene:
    if setup.situation.dr is None:
        play.ask("dr", "What is the check's DR?")
    play.begin("Skill check")
    play.verdict("success" if _passes(play, setup, scene.actor, "skill", setup.situation.dr) else "failure")
    return scene


@procedure(
    "Tell a weapon's quality.", "sword --quality fine --skill-proficiency 2 --score 3", off_turn=True, any_weapon=True
)
def appraisal(setup: Setup[Weapon, Appraising], scene: Scene, play: Play) -> Scene:
    (owned, _, item), situation = taken_up(play, setup, scene), setup.situation
    if item.shifted and (folding := owned.arm.weapon.features.folding) and folding.hides:
        play.forbid(folding.rule, f"{item.id} cannot be detected while it is {item.shifted}. Transform it first.")
    check_material(play, situation)
    play.begin(f"Appraise {item.id}")
    known = situation.obvious or _passes(play, setup, scene.actor, "appraisal", GRADES[situation.quality].appraisal_dr)
    play.effect("appraisal", f"{item.id} is of {situation.quality} quality." if known else "Its quality stays unknown.")
    play.verdict("success" if known else "failure")
    return scene


@procedure("Work out how a mechanical weapon is used.", "gundagger --skill-proficiency 2 --score 3")
def mechanics(setup: Setup[Weapon, Puzzling], scene: Scene, play: Play) -> Scene:
    owned, actor, item = taken_up(play, setup, scene)
    if owned.arm.weapon.category is not Category.MECHANICAL:
        play.forbid("mechanics-check", f"{item.id} is not a mechanical weapon, so it needs no check.")
    elif actor.item(item.id) and not item.unfamiliar:
        play.forbid("mechanics-check", f"The wielder already knows how {item.id} works.")
    play.begin(f"Work out {item.id}")
    known = setup.situation.taught or _passes(play, setup, scene.actor, "mechanics", MECHANICS_DR)
    play.effect("mechanics-check", f"The wielder can{'' if known else 'not yet'} use {item.id}.")
    play.verdict("success" if known else "failure")
    return scene.with_actor(actor.with_item(replace(item, unfamiliar=not known)))


@procedure("Tend someone who is Enduring.", "--skill-proficiency 2 --score 3", weapon="none", targeted=True)
def stabilize(setup: Setup[Weapon, Skilled], scene: Scene, play: Play) -> Scene:
    patient, name = scene.target, setup.situation.target_name
    if (patient.seated or patient.hp is not None) and not ENDURING.on(patient):
        play.forbid("enduring", f"{name} is not Enduring.")
    play.begin("Stabilize")
    actor = timed(play, setup.situation, scene.actor, "enduring", "tending the fallen", TENDING)
    if actor.task:
        return finished(play, scene, actor, "begun")
    ordeal = patient.ordeal or Ordeal()
    if _passes(play, setup, actor, "medicine", ordeal.dr):
        play.effect("enduring", f"{name} is stable.")
        return finished(play, scene.with_target(patient.stabilized() if patient.ordeal else patient), actor, "success")
    play.effect("enduring", f"The DR of its saves rises to {ordeal.dr + DR_STEP}.")
    worse = replace(patient, ordeal=patient.ordeal and replace(ordeal, dr=ordeal.dr + DR_STEP))
    return finished(play, scene.with_target(worse), actor, "failure")
