"""Procedures that keep a weapon going: loading, transforming, pulling back, buying and picking up."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from pommel.games.aether import chores, supply
from pommel.games.aether.clock import clocked, labour, quickened, with_time
from pommel.games.aether.defense import defense, reduction, resistances
from pommel.games.aether.described import SPLIT, TETHER_M
from pommel.games.aether.handling import Kit, kit_of, opened
from pommel.games.aether.harm import PHYSICAL, damage_type
from pommel.games.aether.measures import metres, money, seconds, ticks
from pommel.games.aether.pairing import guard_of
from pommel.games.aether.situation import Situation, Use
from pommel.games.aether.state import Fighter, Place, Scene
from pommel.games.aether.weapon import Setup, Weapon
from pommel.kernel import Play, Referee
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import GivenDamage, read_amount

PULL_LIMIT_LB = 5


class Counting(Situation, frozen=True, kw_only=True):
    shots: Annotated[int | None, option("How many shots.", 1, 10_000, True)] = None


class Pulling(Situation, frozen=True, kw_only=True):
    weight: Annotated[Fraction | None, option("Pull in an object of so many pounds.", 0, 10_000, True)] = None
    carried: Annotated[bool, option("Someone wears or carries the object.", common=True)] = False


class Moving(Situation, frozen=True, kw_only=True):
    time: Annotated[Fraction | None, option("Seconds of movement; else the rest of the turn.", 0, 3, True)] = None


class Harming(Situation, frozen=True, kw_only=True):
    amount: Annotated[
        GivenDamage | None, option("The damage: a number, or dice.", common=True, parse=partial(read_amount, parts=2))
    ] = None
    harm_type: Annotated[str, option("Its type.", common=True, parse=damage_type)] = PHYSICAL
    defended: Annotated[bool, option("It is an attack's total, so defense comes off.", common=True)] = False


def taken_up(referee: Referee, setup: Setup, scene: Scene) -> tuple[Kit, Fighter]:
    """The named weapon's kit, and the actor with the opening options applied."""
    kit = referee.recall(kit_of, setup.main, setup.catalog)
    return kit, opened(scene.actor, kit)


def _check_usable(referee: Referee, kit: Kit, actor: Fighter) -> None:
    item = kit.item(actor)
    if item.unfamiliar:
        referee.forbid("mechanics-check", f"The wielder has not worked out {item.id}. Resolve mechanics first.")
    if item.stowed:
        referee.forbid("equipped-slots", f"{item.id} is not equipped. Wield it first.")


def finished(play: Play, scene: Scene, actor: Fighter, outcome: str) -> Scene:
    play.verdict("begun" if actor.task else outcome)
    return scene.with_actor(actor)


def reload(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    """Load for as long as the turn allows, or draw another weapon to throw."""
    kit, actor = taken_up(play, setup, scene)
    item, feed = kit.item(actor), kit.supply
    _check_usable(play, kit, actor)
    play.begin(f"Load {item.id}")
    if item.place is Place.GONE and Use.THROWN in kit.arm.weapon.ways:
        if kit.spares(actor) == 0:
            play.forbid("ammunition", f"There is no other {kit.arm.weapon.name}. Recover it first.")
        play.effect("equipped-slots", "Another is drawn.")
        return finished(play, scene, chores.draw_spare(kit, play, actor), "drawn")
    if feed and feed.capacity and actor.item(item.id) is None and setup.situation.loaded is None:
        play.assume("loaded", f"{item.id} starts empty")
        item = replace(item, loaded=0)
    if feed is None or (item.loaded or 0) >= feed.capacity:
        play.forbid("reload", f"{item.id} needs no loading.")
        return finished(play, scene, actor, "loaded")
    if shortage := feed.shortage(actor):
        play.forbid("ammunition", shortage)
    if not feed.pouched(actor):
        play.forbid("equipped-slots", f"Its ammunition, {feed.stock}, is not equipped. Wield {item.id} first.")
    most = setup.situation.shots or feed.capacity
    return finished(play, scene, supply.load(play, actor, item, feed, setup.situation.dex, most), "loaded")


def chamber(setup: Setup, scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    play.begin(f"Chamber {kit.arm.id}")
    by_hand = kit.supply is not None and kit.supply.feed.chamber > 0
    if not by_hand or not kit.item(actor).loaded or (scene.actor.item(kit.arm.id) and not kit.item(actor).unchambered):
        play.forbid("repeater", f"{kit.arm.id} has no round that needs chambering.")
        return finished(play, scene, actor, "chambered")
    _check_usable(play, kit, actor)
    return finished(play, scene, chores.chamber(kit, play, actor), "chambered")


def prime(setup: Setup, scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    if not kit.fresh.primed or (actor.item(kit.arm.id) and kit.item(actor).primed):
        play.forbid("piston-sword", f"{kit.arm.id} has no sheath that needs priming.")
    _check_usable(play, kit, actor)
    play.begin(f"Prime {kit.arm.id}")
    return finished(play, scene, chores.prime(kit, play, actor), "primed")


def transform(setup: Setup, scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    play.begin(f"Transform {kit.arm.id}")
    if kit.folding is None:
        play.forbid("mechanics-check", f"{kit.arm.id} has no mechanism that transforms it.")
        return finished(play, scene, actor, "transformed")
    _check_usable(play, kit, actor)
    if (setup.situation.one_blade and kit.mechanism == "bladebow") or kit.item(actor).lacks_blade:
        play.forbid("bladebow", f"{kit.arm.id} is a bow only with both its blades. Find the other first.")
    after = chores.transform(kit, play, actor)
    if kit.item(after).shifted == SPLIT and not (after.task or after.shield):
        after = replace(after, paired=(kit.arm.id,), guard=guard_of(kit.arm))
    play.verdict("begun" if after.busy_with("transforming", kit.arm.id) else "transformed")
    return scene.with_actor(after)


def pull(setup: kernel.Setup[Weapon, Pulling], scene: Scene, play: Play) -> Scene:
    """Pull a rope dart back or, given a weight, pull an object in with it."""
    kit, actor = taken_up(play, setup, scene)
    situation, item = setup.situation, kit.item(actor)
    if "rope-dart" not in kit.arm.weapon.traits:
        play.forbid("rope-dart", f"{item.id} has no cord to pull on.")
    play.begin(f"Pull {item.id}")
    if situation.weight is None:
        if item.place is not Place.TETHERED:
            play.forbid("rope-dart", f"{item.id} is not out within {TETHER_M} m. For an object, give --weight.")
            return finished(play, scene, actor, "pulled")
        return finished(play, scene, chores.pull_back(kit, play, actor), "pulled")
    _check_usable(play, kit, actor)
    if situation.weight >= PULL_LIMIT_LB or situation.carried:
        play.forbid("rope-dart", f"It pulls only an object of under {PULL_LIMIT_LB} lb. that nobody has on them.")
    if (situation.distance or 0) > situation.cord:
        play.forbid("rope-dart", f"Its cord is {metres(situation.cord)} long. Move closer.")
    time = quickened(play, chores.PULLING, situation.dex)
    return finished(play, scene, labour(play, actor, "rope-dart", "pulling with", item.id, time), "pulled")


def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    item, name = kit.item(actor), kit.arm.weapon.name
    play.begin(f"Recover {item.id}")
    play.verdict("recovered")
    if not item.lying and (item.place is not Place.GONE or kit.arm.weapon.single_use):
        play.forbid("ammunition", f"No {name} is lying where it was thrown.")
        return scene
    found, to_hand = max(item.lying, 1), item.place is Place.GONE
    if found > to_hand and kit.arm.weapon.has_spares:
        actor = actor.with_stock(name, (actor.spares(name) or 0) + found - to_hand)
    play.effect("ammunition", f"{found} picked up.")
    return scene.with_actor(actor.with_item(replace(item, lying=0, place=Place.HAND if to_hand else item.place)))


def buy(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    kit, actor = taken_up(play, setup, scene)
    weapon, shots = kit.arm.weapon, setup.situation.shots
    if kit.supply:
        shots = shots or max(kit.supply.needs[0][0].pack // kit.supply.needs[0][1], 1)
        bought, each = {ammo.name: shots * count for ammo, count in kit.supply.needs}, kit.supply.price
    else:
        if Use.THROWN not in weapon.ways:
            play.forbid("ammunition", f"{weapon.name} is neither shot nor thrown, so there is nothing to buy.")
        shots = shots or 1
        bought, each = (
            {weapon.name: shots},
            weapon.price and weapon.price * setup.situation.quality.price_factor,
        )
    for name, count in bought.items():
        actor = actor.with_stock(name, (actor.spares(name) or 0) + count)
    price = "at a price that the GM sets" if each is None else f"for {money(each * shots)}"
    play.begin(f"Buy for {weapon.name}")
    play.effect("ammunition", f"{' and '.join(f'{name} ({count})' for name, count in bought.items())}, {price}.")
    play.verdict("bought")
    return scene.with_actor(actor)


def move(setup: kernel.Setup[Weapon, Moving], scene: Scene, play: Play) -> Scene:
    """The one thing that leaves a carried action standing."""
    actor = with_time(play, clocked(scene.actor, setup.situation))
    time = actor.time_left if setup.situation.time is None else ticks(setup.situation.time)
    if time > actor.time_left:
        play.forbid("round", f"Moving for {seconds(time)} does not fit in the {seconds(actor.time_left)} left.")
    actor = replace(actor, spent=actor.spent + min(time, actor.time_left), lodged=None)
    play.begin("Move")
    play.effect("round", f"It takes {seconds(time)}, leaving {seconds(actor.time_left)} of the turn.")
    play.verdict("moved")
    return scene.with_actor(actor)


def _from_afar(situation: Situation) -> bool:
    """Whether harm is a ranged attack's: by its use, or else because only a ranged defense is given."""
    if situation.use:
        return situation.use not in (Use.MELEE, Use.DRAW)
    return situation.thrown or (situation.ranged_defense is not None and situation.defense is None)


def damage(setup: kernel.Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    situation, type = setup.situation, setup.situation.harm_type
    if situation.amount is None:
        play.ask("amount", "How much damage?")
    parts = defense(play, setup.catalog, situation, scene.target, _from_afar(situation)) if situation.defended else ()
    stages = reduction(parts) + resistances(play, situation, type)
    play.begin(f"Damage to {situation.target_name}")
    dealt = play.deal(situation.amount.damage("attack", f"{type} damage", stages, type))
    play.verdict("harmed" if dealt.got_through() else "unharmed")
    return scene
