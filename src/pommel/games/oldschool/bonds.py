"""Finding the line, net or garrote that joins a wielder to a target, and ending it."""

from msgspec.structs import replace

from pommel.dice.pool import Pool
from pommel.errors import Illegal
from pommel.games.oldschool import entangle, supply
from pommel.games.oldschool.state import Bond, Scene, Tie, Wear
from pommel.games.oldschool.use import Setup, Use, ready
from pommel.kernel import Condition, Play

_EXAMPLES = {Tie.LINE: "lasso", Tie.NET: "net", Tie.GARROTE: "garrote"}


def owns(scene: Scene, bond: Bond) -> bool:
    item = scene.actor.item(bond.item)
    return item is not None and bool(item.on) and (item.on == bond.on or bond.big)


def own_bond(scene: Scene, *ties: Tie) -> Bond | None:
    """This wielder's bond on this target."""
    return next((bond for bond in scene.target.bonds if bond.tie in ties and owns(scene, bond)), None)


def garrote_bond(use: Use, *, behind: bool, backstab: bool = False) -> Bond:
    name = use.situation.target_name
    return Bond(Tie.GARROTE, use.id, name, ("choking",), held=True, behind=behind, backstab=backstab)


def find(play: Play, setup: Setup, scene: Scene, rule: str, *ties: Tie) -> tuple[Scene, Bond]:
    """The bond that a follow-up is about: the wielder's own if there is one."""
    scene = _supposed(play, setup, scene, ties)
    found = [bond for bond in scene.target.bonds if bond.tie in ties]
    if not found:
        raise Illegal(
            f"No {' or '.join(ties)} is on the target. At a table, name first whoever does this. Elsewhere, carry "
            f"on from the attack with --state, or name the weapon that caught it, such as {_EXAMPLES[ties[0]]}."
        )
    named = setup.arm.id if setup.arm else ""
    bond = max(found, key=lambda each: (owns(scene, each), each.item == named, not each.held))
    if bond.held and not owns(scene, bond):
        play.forbid(rule, f"Someone else holds the {bond.item} that is on the target. Name them as the wielder.")
    return scene, bond


def _supposed(play: Play, setup: Setup, scene: Scene, ties: tuple[Tie, ...]) -> Scene:
    """A weapon that is named and has no state yet is taken to have caught the target."""
    arm = setup.arm
    if arm is None or scene.actor.item(arm.id) or scene.target.bonds:
        return scene
    if not (arm.weapon.entangles or arm.weapon.garrote):
        return scene
    use = ready(play, arm, setup.catalog, None)
    if arm.weapon.garrote:
        bond = garrote_bond(use, behind=arm.situation.behind)
    else:
        bond = (entangle.line_bond if "snag" in arm.weapon.traits else entangle.net_bond)(use, arm.situation)
    if bond.tie not in ties:
        return scene
    play.assume("caught", f"{arm.id} has already caught the target")
    return entangle.caught(scene.with_actor(supply.opened(use, scene.actor)), bond)


def changed(scene: Scene, bond: Bond, **changes: object) -> Scene:
    return scene.with_target(scene.target.rebound(bond, replace(bond, **changes)))


def ended(play: Play, scene: Scene, bond: Bond, wear: Wear = Wear.SOUND) -> Scene:
    """The target is free, and the weapon is left so worn."""
    actor, target = scene.actor, scene.target.rebound(bond, None)
    if owns(scene, bond):
        actor = actor.altering(bond.item, on="")
        if wear is not Wear.SOUND:
            actor = actor.altering(bond.item, wear=wear, dropped=False).dropping(bond.item)
    if bond.backstab and target.has("unconscious") and not target.has("dead"):
        rounds = play.roll("garrote-backstab", "rounds unconscious, 1 plus", Pool(1, 4)) + 1
        play.effect("garrote-backstab", f"The target stays unconscious for {rounds} rounds.")
        target = target.with_condition(Condition("unconscious", rounds))
    return Scene(actor, target, scene.others)


def released(play: Play, scene: Scene, bond: Bond | None) -> Scene:
    if bond is None:
        return scene
    play.begin(f"Release {bond.item}")
    play.effect("entangling-weapons", f"The wielder takes {bond.item} off the target, which is free.")
    return ended(play, scene, bond)
