"""At a table, a character has only what it carries."""

from collections.abc import Sequence

from pommel.catalog.rows import name_key
from pommel.kernel.character import Character
from pommel.kernel.game import AnyArm, AnyGame, AnyScene
from pommel.kernel.referee import Referee
from pommel.kernel.state import weapon_of

CARRIED = "carried"


def check_carried(
    referee: Referee, game: AnyGame, owner: Character | None, scene: AnyScene | None, arm: AnyArm, taken: Sequence[str]
) -> None:
    """For a weapon that is not on its wielder's sheet. `taken` are the ids of any that it is wielded beside.

    A stat line is the GM's word for what its owner has, though not for a second of the same.
    """
    if not (owner and owner.weapons and scene) or game.always_at_hand(arm.weapon):
        return
    has = [*[item.id for item in scene.actor.items], *[name for name, _ in scene.actor.stock]]
    second = weapon_of(arm.id) in map(weapon_of, taken)
    if name_key(arm.id) in map(name_key, has) or (arm.printed and not second):
        return
    lacks = f"has no second {weapon_of(arm.id)}" if second else f"has no {arm.id}"
    carries = ", ".join([each.id for each in owner.weapons])
    referee.forbid(CARRIED, f"{owner.name} {lacks}, and carries {carries}. Edit its weapons to give it one.")
