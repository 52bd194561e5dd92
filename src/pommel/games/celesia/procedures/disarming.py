"""Which weapon a maneuver takes away."""

from pommel.games.celesia.equipment.reading import WEAPONS
from pommel.games.celesia.equipment.weapon import Setup, arms_of
from pommel.games.celesia.state import Fighter
from pommel.kernel import Referee, weapon_of


def to_disarm(referee: Referee, setup: Setup, target: Fighter, named: str) -> str:
    """The id of the weapon named, or else of that in the main hand. It is empty if hands are not kept track of."""
    in_hand = target.in_hand()
    if exact := next((id for id in in_hand if id.lower() == named.lower()), None):
        return exact
    if named:
        weapon = next(arms_of(setup.target_arm, [named]), None)
        wanted = [weapon.weapon if weapon else setup.catalog.find(WEAPONS, named)]
        in_hand = [id for id in in_hand if weapon_of(id) == wanted[0].name]
    else:
        wanted = [arm.weapon for arm in arms_of(setup.target_arm, [item.id for item in target.items])]
    if in_hand:
        return in_hand[0]
    if worn := next((each for each in wanted if each.features.worn), None):
        referee.forbid("free-hand", f"{worn.name} is a Free-Hand weapon, and cannot be disarmed.")
    elif target.held is not None:
        referee.forbid("maneuver", f"The target has no {wanted[0].name if named else 'weapon'} in hand.")
    return ""
