"""The line, net or garrote that joins a wielder to a target."""

from msgspec.structs import replace

from pommel.dice.pool import Pool
from pommel.games.oldschool.conditions import CHOKING, HELD, RESTRAINED, UNCONSCIOUS, Span
from pommel.games.oldschool.state import Bond, Fighter, Scene, Tie, Wear
from pommel.kernel import TARGET, Play

GARROTING = "garroting"


def owns(scene: Scene, bond: Bond) -> bool:
    item = scene.actor.item(bond.item)
    return item is not None and bool(item.on) and (item.on == bond.on or bond.big)


def own_bond(scene: Scene, *ties: Tie) -> Bond | None:
    """This wielder's bond on this target."""
    return next((bond for bond in scene.target.bonds if bond.tie in ties and owns(scene, bond)), None)


def stranglehold(item: str, victim: str, *, behind: bool, backstab: bool = False) -> Bond:
    return Bond(Tie.GARROTE, item, victim, (CHOKING.id, HELD.id), held=True, behind=behind, backstab=backstab)


def caught(scene: Scene, bond: Bond, at: int = TARGET) -> Scene:
    """The scene with the bond in place. A bola's thrower keeps nothing of it."""
    actor = scene.actor
    if bond.held or bond.tie is Tie.NET:
        actor = actor.altering(bond.item, on=bond.on)
    if bond.held and actor.held is not None and bond.item not in actor.held:
        actor = replace(actor, held=(*actor.held, bond.item))
    return scene.with_actor(actor).with_target(scene.who(at).rebound(None, bond), at)


def slackened(bond: Bond) -> Bond:
    """With no one at the other end. A hand net then restrains no more."""
    freed = bond.tie is Tie.NET and not bond.big
    names = tuple([kind.id for kind in bond.inflicted if not (freed and kind is RESTRAINED)])
    return replace(bond, held=False, conditions=names)


def taken_off(holder: Fighter, id: str) -> Fighter:
    """With this weapon on no one. One that was thrown lies where it is."""
    item = holder.state_of(id)
    holder = holder.altering(id, on="")
    return holder.dropping(id) if item.lying and holder.spares(item.stock) == 0 else holder


def waking(play: Play, victim: Fighter) -> Fighter:
    """Once the garrote that put it out is off, the rounds until it wakes are rolled."""
    out = UNCONSCIOUS.on(victim)
    if out is None or out.count != Span.GARROTE or victim.bond(Tie.GARROTE):
        return victim
    if victim.down:
        return victim.with_condition(UNCONSCIOUS.lasting(Span.FALLEN))
    rounds = play.roll("garrote-backstab", "rounds unconscious, 1 plus", Pool(1, 4)) + 1
    play.effect("garrote-backstab", f"The target stays unconscious for {rounds} rounds.")
    return victim.with_condition(UNCONSCIOUS.of(rounds))


def change_bond(scene: Scene, bond: Bond, **changes: object) -> Scene:
    return scene.with_target(scene.target.rebound(bond, replace(bond, **changes)))


def end_bond(play: Play, scene: Scene, bond: Bond, wear: Wear = Wear.SOUND) -> Scene:
    """The target is free, and the weapon is left so worn."""
    actor, target = scene.actor, scene.target.rebound(bond, None)
    if owns(scene, bond):
        actor = taken_off(actor, bond.item)
        if wear is not Wear.SOUND:
            actor = actor.altering(bond.item, wear=wear, dropped=False).dropping(bond.item)
    if bond.backstab and (out := UNCONSCIOUS.on(target)) and not (out.rounds or out.count):
        target = target.with_condition(UNCONSCIOUS.lasting(Span.GARROTE))  # Older saves have no span.
    return Scene(actor, waking(play, target), scene.others)


def release_bond(play: Play, scene: Scene, bond: Bond) -> Scene:
    play.begin(f"Release {bond.item}")
    play.effect("entangling-weapons", f"The wielder takes {bond.item} off the target, which is free.")
    return end_bond(play, scene, bond)
