"""The roll that every maneuver makes."""

from msgspec.structs import replace

from pommel.games.celesia.combat.defense_value import maneuver_defense_steps
from pommel.games.celesia.equipment.sizes import size_bonus
from pommel.games.celesia.equipment.weapon import Arm
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Scene
from pommel.kernel import Play, Roll, Step, counted
from pommel.toolkit.d20 import attack_check


def trait_bonuses(arm: Arm | None, check: str) -> tuple[Step, ...]:
    traits = arm.weapon.traits.definitions if arm else ()
    return counted(*(Step(trait.id, trait.id, trait.checks.get(check, 0)) for trait in traits))


def roll_maneuver(play: Play, situation: Situation, scene: Scene, title: str, *more: Step) -> Roll:
    modifiers = counted(
        Step("maneuver", "base attack bonus", situation.bab),
        Step("maneuver", "Strength", situation.strength),
        Step("maneuver", "Dexterity", situation.dex),
        Step("maneuver", f"{situation.size} wielder", -size_bonus(situation.size)),
        *(Step(each.rule, each.id, each.attack + each.dexterity) for each in scene.actor.afflictions(situation)),
        Step("maneuver", "GM's bonus", situation.attack_bonus),
        *more,
    )
    defense = maneuver_defense_steps(situation, scene.target)
    check = attack_check(modifiers, "maneuver defense", defense, situation.net_advantage)
    return play.check(replace(check, rule="maneuver", title=title))
