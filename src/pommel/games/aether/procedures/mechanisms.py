"""Working a weapon's moving parts. One that has no state yet is taken to be as the request implies."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.games.aether.combat import ammunition
from pommel.games.aether.combat.action_costs import PULLING, Preparation, labour, refuse
from pommel.games.aether.combat.preparations import perform
from pommel.games.aether.combat.two_weapons import guard_of
from pommel.games.aether.combat.wielding import not_in_hand, unusable
from pommel.games.aether.equipment.units import metres
from pommel.games.aether.equipment.weapon import Setup, Weapon
from pommel.games.aether.options import Situation
from pommel.games.aether.procedures.equipment import finished, taken_up
from pommel.games.aether.state import SPLIT, Scene
from pommel.games.aether.traits import TRAITS
from pommel.games.aether.traits.hooks import Way
from pommel.kernel import Play
from pommel.kernel.options import scene as option
from pommel.toolkit.procedures import procedure

PULL_LIMIT_LB = 5


class Pulling(Situation, frozen=True, kw_only=True):
    weight: Annotated[Fraction | None, option("Pull in an object of so many pounds.", 0, 10_000, True)] = None
    carried: Annotated[bool, option("Someone wears or carries the object.", common=True)] = False


@procedure("Chamber a repeater's next round.", "repeater", follows=True)
def chamber(setup: Setup, scene: Scene, play: Play) -> Scene:
    owned, actor, item = taken_up(play, setup, scene)
    play.begin(f"Chamber {item.id}")
    item = item if scene.actor.item(item.id) else replace(item, unchambered=True)
    actor = ammunition.chamber(play, actor, item, owned.supply, setup.situation.dex).played(play)
    return finished(play, scene, actor, "chambered")


@procedure("Prime a piston sword's sheath.", "piston sword", follows=True)
def prime(setup: Setup, scene: Scene, play: Play) -> Scene:
    owned, actor, item = taken_up(play, setup, scene)
    play.begin(f"Prime {item.id}")
    actor = actor if actor.item(item.id) else actor.with_item(replace(item, primed=False))
    return finished(play, scene, perform(play, Preparation.PRIME, owned, actor).played(play), "primed")


@procedure("Split or join a bladebow, furl or unfurl a shield, or retract a blade.", "long bladebow", follows=True)
def transform(setup: Setup, scene: Scene, play: Play) -> Scene:
    owned, actor, item = taken_up(play, setup, scene)
    play.begin(f"Transform {item.id}")
    if setup.situation.one_blade and owned.arm.weapon.features.splits and not actor.item(item.id):
        actor = actor.with_item(owned.shift(item, True))
    actor = perform(play, Preparation.TRANSFORM, owned, actor).played(play)
    if owned.item(actor).shifted == SPLIT and not (actor.task or actor.shield):
        actor = replace(actor, paired=(item.id,), guard=guard_of(owned.arm))
    play.verdict("begun" if actor.busy_with("transforming", item.id) else "transformed")
    return scene.with_actor(actor)


@procedure("Pull a rope dart back, or pull an object in with it.", "rope dart --weight 3", follows=True)
def pull(setup: kernel.Setup[Weapon, Pulling], scene: Scene, play: Play) -> Scene:
    (owned, actor, item), situation = taken_up(play, setup, scene), setup.situation
    TRAITS.require(play, Way.PULLED, owned.arm.weapon.traits, item.id)
    play.begin(f"Pull {item.id}")
    if situation.weight is None:
        return finished(play, scene, perform(play, Preparation.PULL_BACK, owned, actor).played(play), "pulled")
    refuse(play, [*unusable(item), *not_in_hand(item)])
    if situation.weight >= PULL_LIMIT_LB or situation.carried:
        play.forbid("rope-dart", f"It pulls only an object of under {PULL_LIMIT_LB} lb. that nobody has on them.")
    if (situation.distance or 0) > situation.cord:
        play.forbid("rope-dart", f"Its cord is {metres(situation.cord)} long. Move closer.")
    actor = labour(play, actor, "rope-dart", "pulling with", item.id, PULLING, situation.dex).played(play)
    return finished(play, scene, actor, "pulled")
