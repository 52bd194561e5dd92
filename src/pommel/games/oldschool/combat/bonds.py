"""The line, net or garrote that joins a wielder to a target."""

from msgspec.structs import replace

from pommel.dice.pool import Pool
from pommel.games.oldschool.conditions import CHOKING, SENSELESS, UNCONSCIOUS
from pommel.games.oldschool.state import Bond, Scene, Tie, Wear
from pommel.kernel import TARGET, Play


def owns(scene: Scene, bond: Bond) -> bool:
    item = scene.actor.item(bond.item)
    return item is not None and bool(item.on) and (item.on == bond.on or bond.big)


def own_bond(scene: Scene, *ties: Tie) -> Bond | None:
    """This wielder's bond on this target."""
    return next((bond for bond in scene.target.bonds if bond.tie in ties and owns(scene, bond)), None)


def stranglehold(item: str, victim: str, *, behind: bool, backstab: bool = False) -> Bond:
    return Bond(Tie.GARROTE, item, victim, (CHOKING.id,), held=True, behind=behind, backstab=backstab)


def caught(scene: Scene, bond: Bond, at: int = TARGET) -> Scene:
    """The scene with the bond in place. A bola's thrower keeps nothing of it."""
    if bond.held or bond.tie is Tie.NET:
        scene = scene.with_actor(scene.actor.altering(bond.item, on=bond.on))
    return scene.with_target(scene.who(at).rebound(None, bond), at)


def change_bond(scene: Scene, bond: Bond, **changes: object) -> Scene:
    return scene.with_target(scene.target.rebound(bond, replace(bond, **changes)))


def end_bond(play: Play, scene: Scene, bond: Bond, wear: Wear = Wear.SOUND) -> Scene:
    """The target is free, and the weapon is left so worn."""
    actor, target = scene.actor, scene.target.rebound(bond, None)
    if owns(scene, bond):
        actor = actor.altering(bond.item, on="")
        if wear is not Wear.SOUND:
            actor = actor.altering(bond.item, wear=wear, dropped=False).dropping(bond.item)
    if bond.backstab and SENSELESS.on(target) == (UNCONSCIOUS,):
        rounds = play.roll("garrote-backstab", "rounds unconscious, 1 plus", Pool(1, 4)) + 1
        play.effect("garrote-backstab", f"The target stays unconscious for {rounds} rounds.")
        target = UNCONSCIOUS.inflict(target, UNCONSCIOUS.of(rounds))
    return Scene(actor, target, scene.others)


def release_bond(play: Play, scene: Scene, bond: Bond) -> Scene:
    play.begin(f"Release {bond.item}")
    play.effect("entangling-weapons", f"The wielder takes {bond.item} off the target, which is free.")
    return end_bond(play, scene, bond)
