"""A weapon on paper: its facts, its card, and whether a character can wield it."""

from collections.abc import Iterator, Sequence

from pommel.errors import Illegal
from pommel.games.starfinder.cost import INCREMENTS, THROWN_INCREMENTS
from pommel.games.starfinder.shop import weapon_price
from pommel.games.starfinder.situation import Size
from pommel.games.starfinder.state import plural
from pommel.games.starfinder.supply import Feed, pack_for, recharge_price
from pommel.games.starfinder.upkeep import handled, priced
from pommel.games.starfinder.use import crystal_named
from pommel.games.starfinder.weapon import Kind, Weapon
from pommel.games.starfinder.wielder import Arm, Setup, check_hold, penalties
from pommel.kernel import Amount, Facts, Finding, Line, Referee


def facts(weapon: Weapon) -> Facts:
    merits: dict[str, Amount] = {"range": weapon.range_ft, "item level": -weapon.level}
    if weapon.capacity:
        merits["shots"] = weapon.capacity // weapon.usage
    if weapon.form.burst:
        merits["radius"] = weapon.form.burst.radius_ft
    if weapon.bulk:
        merits["bulk"] = -10 * int(weapon.bulk) if weapon.bulk.isdecimal() else -1
    tags = ("melee" if weapon.kind.melee else "ranged", weapon.category, "thrown" * weapon.form.throwable)
    return Facts(
        name=weapon.name,
        type=weapon.kind,
        damage=weapon.damage,
        critical=weapon.critical,
        range=f"{weapon.range_ft} ft." if weapon.range_ft else "",
        price=weapon.price,
        level=weapon.level,
        hands=weapon.hands,
        tags=tuple(filter(None, tags)),
        traits=weapon.listed,
        single_use=weapon.kind is Kind.GRENADE,
        merits=merits,
    )


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    use, weapon, situation = handled(referee, setup), setup.main.weapon, setup.situation
    size = situation.built_for
    yield Line("Type", f"{weapon.kind}, {weapon.category or 'uncategorized'}", "types-and-categories")
    yield Line("Level", str(weapon.level))
    yield Line("Hands", str(weapon.hands), "hands")
    yield Line("Damage", use.weapon.damage or "none", "damage-types")
    burst = use.weapon.form.burst
    yield Line(
        "Targets",
        f"a point, AC 5; radius {burst.radius_ft} ft." if burst else use.armor_class,
        "target-armor-class",
    )
    if weapon.critical:
        yield Line("Critical", weapon.critical, "critical")
    if weapon.range_ft:
        steps = THROWN_INCREMENTS if weapon.throwable else INCREMENTS
        reach = f"a {weapon.form.area}" if weapon.form.area in ("blast", "line") else f"up to {steps} increments"
        yield Line("Range", f"{weapon.range_ft} ft., {reach}", "range")
    if (supply := use.supply) and supply.capacity:
        each = "a minute" if weapon.form.powered else "an attack"
        held = weapon.ammunition if supply.capacity > 1 else weapon.ammunition.removesuffix("s")
        yield Line("Capacity", f"{supply.capacity} {held}, using {supply.usage} {each}", "capacity-and-usage")
        yield Line("Sold", "empty" if weapon.launcher else "loaded", "sold-preloaded")
    if supply and supply.feed is Feed.BATTERY:
        cost = priced(recharge_price(setup.catalog, supply.capacity))
        yield Line("Recharge", f"{plural(supply.capacity, 'round')} and {cost} at a station", "recharging")
    elif supply:
        pack = None if weapon.launcher else pack_for(referee, weapon, situation, setup.catalog)
        cost = f"{priced(pack.price)} for {pack.count}" if pack else f"{priced(supply.price)} each"
        yield Line("Ammunition", f"{supply.stock}, {cost}", "cartridges")
    if situation.crystal:
        crystal = crystal_named(referee, setup)
        about = f"{crystal.damage}, critical {crystal.critical or 'none'}, {priced(crystal.price)}"
        yield Line("Crystal", f"{crystal.name}, level {crystal.level}: {about}", "solarian-crystal")
    if size.build != Size.MEDIUM:
        yield Line("Built for", f"a {size} creature", "weapon-size")
    yield Line("Bulk", weapon.bulk or "none")
    price = weapon_price(weapon, situation)
    yield Line("Price", "not listed" if price is None else priced(price), "weapon-size" * (price != weapon.price))


def check(arms: Sequence[Arm], hands: int, referee: Referee) -> Iterator[Finding]:
    for arm in arms:
        yield from _alone(arm, referee)
    needed = sum(arm.weapon.hands for arm in arms if not arm.weapon.unarmed)
    if len(arms) < 2:
        return
    if needed <= hands:
        yield Finding("hands", f"Together they take {needed} of the wielder's {plural(hands, 'hand')}.")
        return
    yield Finding("hands", f"Wielding them all takes {needed} hands, and the wielder has {hands}.", allowed=False)
    if sum(not arm.weapon.worn for arm in arms) <= hands:
        yield Finding("changing-grip", "All can be carried, and a swift action changes which is wielded.")


def _alone(arm: Arm, referee: Referee) -> Iterator[Finding]:
    weapon, situation = arm.weapon, arm.situation
    try:
        check_hold(referee, arm)
    except Illegal as refusal:
        yield Finding(refusal.rule, str(refusal), arm.id, allowed=False)
        return
    yield Finding("hands", f"Wielded in {plural(weapon.hands, 'hand')}.", arm.id)
    for step in penalties(referee, arm, weapon, situation.improvised):
        text = f"{step.label[:1].upper()}{step.label[1:]}: {step.value} to attack."
        yield Finding(step.rule, text, arm.id, penalty=step.value)
    if weapon.kind.melee and not weapon.unarmed:
        feet = situation.natural_reach + weapon.form.extra_reach_ft
        barred = ", but is too unwieldy for an attack of opportunity" * weapon.form.unwieldy
        yield Finding("threatening", f"Threatens out to {feet} ft.{barred}{'.' * bool(barred)}", arm.id)
    else:
        yield Finding("threatening", "Threatens no square.", arm.id)
