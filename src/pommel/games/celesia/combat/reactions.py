"""The one reaction, and what invites it."""

from pommel.games.celesia.equipment.weapon import Setup, Weapon, arms_of
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Fighter
from pommel.kernel import Play, Referee

PROVOKES = "This provokes an attack of opportunity from each foe in reach, which is resolved first."


def refuse_reaction(referee: Referee, why: str) -> None:
    """The reaction is part of the turn, so overruling that allows it too."""
    referee.forbid("turn" if referee.house.overrules("turn") else "reactions", why)


def need_reaction(referee: Referee, situation: Situation, actor: Fighter) -> None:
    for each in actor.afflictions(situation):
        if not each.reacts:
            referee.forbid(each.rule, f"One who is {each.id} makes no attacks of opportunity.")
    if actor.turn.reacted or actor.newcomer:
        why = "An attack of opportunity takes the one reaction, and the wielder has none until its turn ends."
        refuse_reaction(referee, why)


def provoke(play: Play, actor: Fighter) -> None:
    """Only a table has foes who could answer."""
    if actor.held is not None:
        play.effect("reactions", PROVOKES)


def provoke_if_armed(play: Play, setup: Setup, target: Fighter) -> None:
    """For an unarmed strike."""
    carried = arms_of(setup.target_arm, [item.id for item in target.items])
    if target.in_hand() or any(_always_armed(arm.weapon) for arm in carried):
        play.effect("reactions", "This provokes an attack of opportunity from the armed target, resolved first.")


def _always_armed(weapon: Weapon) -> bool:
    return not weapon.unarmed and (weapon.bodily or weapon.features.worn)
