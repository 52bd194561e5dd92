"""Hands: which hold what, and what it costs to change that."""

from msgspec.structs import replace

from pommel.games.starfinder.state import Act, Fighter, plural
from pommel.games.starfinder.weapon import Weapon
from pommel.kernel import Referee


def gripped(referee: Referee, actor: Fighter, id: str, weapon: Weapon, grip: int, hands: int) -> tuple[Fighter, str]:
    """The actor with an item in so many hands, and what that took.

    Hands come first from whatever fills several, so that it is still carried, and then from the oldest.
    """
    before = actor.held or ()
    others = [each for each in before if each != id]
    while others and len(others) + grip > hands:
        others.remove(max(others, key=others.count))
    if weapon.worn or (grip and id in before):
        act, doing = Act.SWIFT, "Changing the grip on"
    else:
        act, doing = Act.MOVE, "Drawing" if grip else "Putting away"
    actor = actor.acting(referee, act, f"{doing} {id}")
    where = f"in {plural(grip, 'hand')}" if grip else "put away"
    text = f"{id} is {where}, for a {act} action."
    for other in dict.fromkeys(before):
        if other != id and (left := others.count(other)) < before.count(other):
            fate = f"only carried, in {plural(left, 'hand')}" if left else "no longer held"
            text += f" {other} is {fate}."
    return replace(actor, held=(*others, *[id] * grip)), text


def taken_up(referee: Referee, actor: Fighter, id: str, weapon: Weapon, hands: int) -> tuple[Fighter, str]:
    """The actor wielding an item. It is drawn if need be, but hands that are busy are not shifted to it."""
    held = actor.held
    if held is None or held.count(id) >= weapon.hands:
        return actor, ""
    busy = [each for each in held if each != id]
    if (weapon.worn or id in held) and len(busy) + weapon.hands > hands:
        referee.forbid(
            "hands",
            f"{id} needs {plural(weapon.hands, 'hand')}, and {' and '.join(dict.fromkeys(busy))} leaves "
            f"{max(hands - len(busy), 0)}. Wield it first, as a swift action.",
        )
        return actor, ""
    return (actor, "") if weapon.worn else gripped(referee, actor, id, weapon, weapon.hands, hands)
