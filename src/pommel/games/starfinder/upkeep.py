"""Looking after weapons: loading, charging, picking up, and changing hands."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from pommel.games.starfinder.bout import load, opened
from pommel.games.starfinder.hands import gripped
from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import Act, Battery, Fighter, Item, Scene, plural
from pommel.games.starfinder.supply import Feed, recharge_price
from pommel.games.starfinder.use import Use, ready
from pommel.games.starfinder.weapon import Weapon
from pommel.games.starfinder.wielder import Setup, check_grip
from pommel.kernel import Play, Referee, shown
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option


class Source(StrEnum):
    STATION = "station"
    GENERATOR = "generator"


class Charging(Situation, frozen=True, kw_only=True):
    source: Annotated[Source, option("What recharges it.", common=True)] = Source.STATION
    charges: Annotated[int | None, option("Stop after so many charges.", 1, 1_000, True)] = None
    spares_too: Annotated[bool, option("Recharge every spare battery as well.")] = False


class Jamming(Situation, frozen=True, kw_only=True):
    duration: Annotated[int, option("Rounds that the effect lasts.", 1, 1_000, True)] = 1


def priced(price: Fraction | None) -> str:
    return "a price that the GM sets" if price is None else f"{shown(price)} credits"


def handled(referee: Referee, setup: Setup) -> Use:
    """The weapon as one looks after it, which takes no particular grip."""
    situation = replace(setup.situation, grip=None, hands=max(setup.main.weapon.hands, 1), weapon_size=None)
    return ready(referee, replace(setup, arm=replace(setup.main, situation=situation)))


def _empty_unless_known(play: Play, actor: Fighter, use: Use) -> Fighter:
    actor = opened(actor, use)
    if actor.item(use.arm.id) is not None:
        return actor
    play.assume("loaded", f"{use.arm.id} starts empty; --loaded says otherwise")
    return actor.with_item(replace(use.fresh, loaded=0))


def reload(setup: Setup, scene: Scene, play: Play) -> Scene:
    use = handled(play, setup)
    if use.supply and use.supply.capacity:
        scene = scene.with_actor(load(play, _empty_unless_known(play, scene.actor, use), use, use.supply))
    else:
        play.forbid("reloading", f"{use.arm.id} holds no ammunition, so there is nothing to reload.")
    play.verdict("loaded")
    return scene


def recharge(setup: kernel.Setup[Weapon, Charging], scene: Scene, play: Play) -> Scene:
    use, situation = handled(play, setup), setup.situation
    play.begin(f"Recharge {use.arm.id}")
    play.verdict("recharged")
    if use.supply is None or use.supply.feed is not Feed.BATTERY:
        play.forbid("recharging", f"{use.arm.id} has no battery to recharge.")
        return scene
    actor = _empty_unless_known(play, scene.actor, use)
    item = use.item(actor)

    def charged(battery: Battery) -> Battery:
        added = min(battery.size - battery.charges, situation.charges or battery.size)
        if added > 0:
            cost = priced(recharge_price(setup.catalog, battery.size))
            how = (
                f"{plural(added, 'round')} and {cost}"
                if situation.source is Source.STATION
                else plural(added, "minute")
            )
            play.effect("recharging", f"A battery goes from {battery} to {battery.charges + added}, for {how}.")
        return replace(battery, charges=battery.charges + max(added, 0))

    own = use.supply.battery_in(item)
    spares = actor.batteries if situation.spares_too and actor.batteries else ()
    if all(each.charges >= each.size for each in (own, *spares)):
        play.forbid("recharging", f"{item.id} is full, and cannot hold more than {own.size} charges.")
    actor = actor.with_item(replace(item, loaded=charged(own).charges))
    return scene.with_actor(replace(actor, batteries=tuple(map(charged, spares))) if spares else actor)


def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    id, stock = setup.main.id, setup.main.weapon.name
    item = scene.actor.item(id) or Item(id)
    play.begin(f"Recover {id}")
    play.verdict("recovered")
    if not item.lying:
        play.forbid("thrown", f"No {id} lies thrown, so there is nothing to pick up.")
        return scene
    play.effect("thrown", f"{item.lying} picked up.")
    actor = scene.actor.with_stock(stock, (scene.actor.spares(stock) or 0) + item.lying)
    return scene.with_actor(actor.with_item(replace(item, lying=0)))


def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    arm, situation, actor = setup.main, setup.situation, scene.actor
    grip = arm.weapon.hands if situation.grip is None else situation.grip
    check_grip(play, arm, grip)
    if actor.spares(arm.weapon.name) == 0:
        play.forbid("thrown", f"{arm.id} has been thrown. Recover it first.")
    if actor.held is None:
        play.assume("hands", f"{arm.id} is already in hand")
        actor = replace(actor, held=(arm.id,))
    elif actor.held.count(arm.id) == grip:
        play.forbid("changing-grip", f"{arm.id} is already in {plural(grip, 'hand')}.")
    actor, text = gripped(play, actor, arm.id, arm.weapon, grip, situation.hands)
    play.begin(f"Wield {arm.id}")
    play.effect("changing-grip", text)
    play.verdict("wielded" if grip >= arm.weapon.hands else "carried" if grip else "put away")
    return scene.with_actor(actor)


def toggle_stun(setup: Setup, scene: Scene, play: Play) -> Scene:
    use = handled(play, setup)
    if not use.weapon.form.can_stun:
        play.forbid("stun", f"{use.arm.id} lacks the stun property.")
    actor = opened(scene.actor, use).acting(play, Act.MOVE, f"Switching {use.arm.id}")
    item = replace(use.item(actor), stun=not use.item(actor).stun)
    play.begin(f"Switch {item.id}")
    play.effect("stun", f"It now deals {'nonlethal' if item.stun else 'lethal'} damage, for a move action.")
    play.verdict("stun" if item.stun else "lethal")
    return scene.with_actor(actor.with_item(item))


def jam(setup: kernel.Setup[Weapon, Jamming], scene: Scene, play: Play) -> Scene:
    use, rounds = handled(play, setup), setup.situation.duration
    scene = scene.with_actor(opened(scene.actor, use))
    play.begin(f"Jam {use.arm.id}")
    if use.weapon.unarmed or not use.weapon.form.technological:
        play.effect("analog", "It has no technology for the effect to reach.")
        play.verdict("immune")
        return scene
    item = use.item(scene.actor)
    play.effect("analog", f"It is not analog, and does not work for {plural(rounds, 'round')}.")
    play.verdict("jammed")
    return scene.with_actor(scene.actor.with_item(replace(item, jammed=max(item.jammed, rounds))))
