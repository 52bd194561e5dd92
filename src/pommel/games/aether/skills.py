"""Skill checks: appraising a weapon, and working out a mechanical one."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.aether import hold
from pommel.games.aether.roll import fix_dice
from pommel.games.aether.situation import MAX_SCORE, Situation
from pommel.games.aether.state import Scene
from pommel.games.aether.upkeep import taken_up
from pommel.games.aether.weapon import Category, Weapon
from pommel.kernel import Play, Setup, shown
from pommel.kernel.options import scene as option

MECHANICS_DR = 14


class Skilled(Situation, frozen=True, kw_only=True):
    skill_proficiency: Annotated[
        int | None, option("Proficiency in the skill; else as --proficiencies has it.", 0, 10, True)
    ] = None
    score: Annotated[Fraction, option("The score that the check adds.", 0, MAX_SCORE, True)] = Fraction(0)


class Checking(Skilled, frozen=True, kw_only=True):
    dr: Annotated[Fraction | None, option("The difficulty to reach.", 0, 200, True)] = None


class Appraising(Skilled, frozen=True, kw_only=True):
    obvious: Annotated[bool, option("The quality is plain to see.", common=True)] = False


class Puzzling(Skilled, frozen=True, kw_only=True):
    taught: Annotated[bool, option("Someone shows the wielder how it works.", common=True)] = False


def _passes(play: Play, setup: Setup[Weapon, Skilled], skill: str, dr: Fraction | int) -> bool:
    situation = setup.situation
    hold.check_skills(situation, setup.catalog)
    points = situation.skill_proficiency
    points = hold.trained(situation, skill) if points is None else points
    dice = Formula((Pool(points, 10) if points else Pool(1, 6),))
    pools, fixed = fix_dice(play, dice, 0, situation.advantage - situation.disadvantage)
    total = situation.score + sum([play.roll("skill-check", f"{skill} check", pool) for pool in pools])
    for step in fixed:
        play.effect(step.rule, f"{step.label}: {shown(step.value)}.")
        total += step.value
    play.effect("skill-check", f"With a score of {shown(situation.score)}: {shown(total)} against DR {shown(dr)}.")
    play.verdict("success" if total >= dr else "failure")
    return total >= dr


def skill_check(setup: Setup[Weapon, Checking], scene: Scene, play: Play) -> Scene:
    if setup.situation.dr is None:
        play.ask("dr", "What is the check's DR?")
    play.begin("Skill check")
    _passes(play, setup, "skill", setup.situation.dr)
    return scene


def appraise(setup: Setup[Weapon, Appraising], scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    situation, id = setup.situation, kit.arm.id
    if kit.mechanism == "bracer-blade" and kit.item(actor).shifted:
        play.forbid("bracer-blade", f"{id} cannot be detected while it is withdrawn. Transform it first.")
    hold.check_material(play, situation)
    play.begin(f"Appraise {id}")
    if situation.obvious:
        play.verdict("success")
    known = situation.obvious or _passes(play, setup, "appraisal", situation.quality.appraisal_dr)
    play.effect("appraisal", f"{id} is of {situation.quality} quality." if known else "Its quality stays unknown.")
    return scene


def mechanics(setup: Setup[Weapon, Puzzling], scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    id = kit.arm.id
    if kit.arm.weapon.category is not Category.MECHANICAL:
        play.forbid("mechanics-check", f"{id} is not a mechanical weapon, so it needs no check.")
    elif actor.item(id) and not kit.item(actor).unfamiliar:
        play.forbid("mechanics-check", f"The wielder already knows how {id} works.")
    play.begin(f"Work out {id}")
    if setup.situation.taught:
        play.verdict("success")
    known = setup.situation.taught or _passes(play, setup, "mechanics", MECHANICS_DR)
    play.effect("mechanics-check", f"The wielder can{'' if known else 'not yet'} use {id}.")
    return scene.with_actor(actor.with_item(replace(kit.item(actor), unfamiliar=not known)))
