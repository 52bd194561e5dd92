"""Finding the line, net or garrote that a follow-up is about."""

from collections.abc import Callable

from pommel.errors import Illegal
from pommel.games.oldschool.combat.bonds import caught, owns
from pommel.games.oldschool.combat.prepare import ready
from pommel.games.oldschool.equipment.weapon import Setup
from pommel.games.oldschool.state import Bond, Fighter, Scene, Tie
from pommel.kernel import Play, Procedure
from pommel.messages import Message
from pommel.toolkit.procedures import Run, procedure

_EXAMPLES = {Tie.LINE: "lasso", Tie.NET: "net", Tie.GARROTE: "garrote"}


_NOTHING_CAUGHT = (
    "No {} is on the target. At a table, name first whoever does this. Elsewhere, carry on from the attack with "
    "{state}, or name the weapon that caught it, such as {}."
)


def follow_up(
    summary: str, *, example: str, by_target: bool = False, off_turn: bool = False
) -> Callable[[Run[Fighter]], Procedure[Fighter]]:
    return procedure(
        summary, example, weapon="optional", targeted=True, by_target=by_target, follows=True, off_turn=off_turn
    )


def find_bond(play: Play, setup: Setup, scene: Scene, rule: str, *ties: Tie) -> tuple[Scene, Bond]:
    """The wielder's own if there is one."""
    scene = _supposed(play, setup, scene, ties)
    found = [bond for bond in scene.target.every_bond() if bond.tie in ties]
    if not found:
        raise Illegal(Message(_NOTHING_CAUGHT, " or ".join(ties), _EXAMPLES[ties[0]]))
    named = setup.arm.id if setup.arm else ""
    bond = max(found, key=lambda each: (owns(scene, each), each.item == named, not each.held))
    if bond.held and not owns(scene, bond):
        play.forbid(rule, f"Someone else holds the {bond.item} that is on the target. Name them as the wielder.")
    return scene, bond


def _supposed(play: Play, setup: Setup, scene: Scene, ties: tuple[Tie, ...]) -> Scene:
    """Away from a table, a weapon that is named and has no state yet is taken to have caught the target."""
    arm = setup.arm
    if arm is None or scene.actor.item(arm.id) or scene.target.bonds or scene.target.at_table:
        return scene
    hook = next((trait.bond for trait, _ in arm.weapon.traits if trait.bond), None)
    if hook is None:
        return scene
    readied = ready(play, arm, setup.catalog, None)
    bond = hook(readied.form, arm.situation)
    if bond.tie not in ties:
        return scene
    play.assume("caught", f"{arm.id} has already caught the target")
    return caught(scene.with_actor(readied.supply.opened(scene.actor)), bond)
