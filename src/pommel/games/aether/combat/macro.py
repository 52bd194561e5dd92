"""An attack as plain dice."""

from pommel.games.aether.combat.attack import is_prone
from pommel.games.aether.combat.damage import damage_roll
from pommel.games.aether.combat.prepare import ReadiedWeapon
from pommel.games.aether.options import AttackMode
from pommel.games.aether.state import Fighter
from pommel.kernel import Macro, Referee, notation


def macro(referee: Referee, readied: ReadiedWeapon, actor: Fighter) -> Macro:
    form, roll = readied.form, damage_roll(referee, readied, False, is_prone(readied.arm.situation, actor))
    dice = [notation(each) for each in roll.portions]
    if roll.untrained:
        half, rest = f"({notation(roll.untrained)})/2", dice[0]
        dice[0] = half if rest == "0" else f"{half}+{rest}".replace("+-", "-")
    lost = ["defense", "time-cost", form.lodges or form.after_stab]
    lost += ["halving"] * bool(roll.untrained and referee.house.choice("halving") == "whole")
    lost += [readied.supply.feed.rule] if readied.supply and form.mode is AttackMode.SHOT else []
    return Macro(
        attack_bonus=None,
        damage=tuple(zip(dice, [each.type for each in roll.portions], strict=True)),
        remark="No roll to hit. " + ("Defense does not apply" if form.ignores_defense else "Subtract defense"),
        lost=tuple(filter(None, lost)),
    )
