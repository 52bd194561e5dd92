"""Listing ammunition and crystals, and buying."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.games.starfinder.bout import opened
from pommel.games.starfinder.gear import AMMUNITION, CRYSTALS, Ammunition
from pommel.games.starfinder.harm import abbreviated
from pommel.games.starfinder.rows import WEAPONS
from pommel.games.starfinder.situation import Situation, Size
from pommel.games.starfinder.state import Battery, Fighter, Scene, plural
from pommel.games.starfinder.supply import Feed, Supply, pack_for, packs, with_radius
from pommel.games.starfinder.upkeep import handled, priced
from pommel.games.starfinder.use import Use
from pommel.games.starfinder.weapon import CHARGES, GRENADES, SOLAR_WEAPON, Kind, Weapon
from pommel.kernel import Catalog, Play, Referee
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option


class Goods(StrEnum):
    AMMUNITION = "ammunition"
    CRYSTALS = "crystals"


class Browsing(Situation, frozen=True, kw_only=True):
    goods: Annotated[Goods | None, option("List only these.", common=True)] = None


class Buying(Situation, frozen=True, kw_only=True):
    packs: Annotated[int, option("How many packs, batteries or grenades.", 1, 100, True)] = 1
    new: Annotated[bool, option("Buy the weapon itself.", common=True)] = False


def weapon_price(weapon: Weapon, situation: Situation) -> Fraction | None:
    return weapon.price and weapon.price * (1 + (situation.built_for < Size.SMALL))


def browse(setup: kernel.Setup[Weapon, Browsing], scene: Scene, play: Play) -> Scene:
    """With a weapon, only what it can take."""
    weapon, wanted = setup.arm.weapon if setup.arm else None, setup.situation.goods
    is_solar = weapon is None or weapon.name.lower() == SOLAR_WEAPON
    ammunition = [] if wanted is Goods.CRYSTALS else list(_ammunition_lines(play, setup.catalog, weapon))
    crystals = list(_crystal_lines(setup.catalog)) if is_solar and wanted is not Goods.AMMUNITION else []
    if not (ammunition or crystals):
        taker = f" for {weapon.name}" if weapon else ""
        raise BadInput(f"The lists have no {wanted or 'ammunition'}{taker}. Name no weapon to see all that they have.")
    for title, rule, lines in (
        ("Ammunition, for --ammo", "capacity-and-usage", ammunition),
        (f"Solarian crystals, for --crystal with '{SOLAR_WEAPON} (1d6 S)'", "solarian-crystal", crystals),
    ):
        if lines:
            play.begin(title)
            play.verdict("for sale")
        for line in lines:
            play.effect(rule, line)
    return scene


def _ammunition_lines(referee: Referee, catalog: Catalog, weapon: Weapon | None) -> Iterator[str]:
    for pack in catalog.values(AMMUNITION):
        if weapon is None or _takes(weapon, pack):
            about = f"{pack.count} {pack.loads if pack.count > 1 else pack.loads.removesuffix('s')}"
            if burst := with_radius(referee, pack, catalog).burst:
                about = f"{burst.dice or 'no'} {abbreviated(burst.types) or 'damage'} in {burst.radius_ft} ft."
            yield _line(pack, about)
    if weapon and weapon.ammunition == GRENADES:
        yield from (_line(each, each.damage) for each in catalog.values(WEAPONS) if each.kind is Kind.GRENADE)


def _takes(weapon: Weapon, pack: Ammunition) -> bool:
    return pack.loads == weapon.ammunition and (pack.loads != CHARGES or pack.count <= weapon.capacity)


def _crystal_lines(catalog: Catalog) -> Iterator[str]:
    """An imported crystal lands among the weapons, and takes the place of a listed one of its name."""
    imported = [each for each in catalog.values(WEAPONS) if each.kind is Kind.CRYSTAL]
    listed = [each for each in catalog.values(CRYSTALS) if catalog.get(WEAPONS, each.name) not in imported]
    for each in listed + imported:
        yield _line(each, f"+{each.damage}" * bool(each.damage), f"critical {each.critical}" * bool(each.critical))


def _line(good: Weapon | Ammunition, *about: str) -> str:
    return f"{good.name}: {', '.join(filter(None, (f'level {good.level}', *about, priced(good.price))))}"


def buy(setup: kernel.Setup[Weapon, Buying], scene: Scene, play: Play) -> Scene:
    use, situation = handled(play, setup), setup.situation
    play.begin(f"Buy for {use.arm.id}" if use.supply and not situation.new else f"Buy {use.arm.id}")
    play.verdict("bought")
    actor, weapon = opened(scene.actor, use), use.arm.weapon
    if use.supply and not situation.new:
        return scene.with_actor(_buy_ammunition(play, setup, actor, use, use.supply))
    if weapon.throwable:
        count, price = situation.packs, weapon_price(weapon, situation)
        play.effect("thrown", f"{count} of {weapon.name}, for {priced(price and price * count)}.")
        return scene.with_actor(actor.with_stock(weapon.name, (actor.spares(weapon.name) or 0) + count))
    item = replace(use.fresh, loaded=0) if weapon.launcher and weapon.capacity else use.fresh
    comes = f" It comes with {item.loaded} {weapon.ammunition} loaded." if item.loaded else ""
    comes += f" Its {weapon.ammunition} are sold separately." * weapon.launcher
    play.effect("sold-preloaded", f"{weapon.name}, for {priced(weapon_price(weapon, situation))}.{comes}")
    return scene.with_actor(actor.with_item(item))


def _buy_ammunition(
    play: Play, setup: kernel.Setup[Weapon, Buying], actor: Fighter, use: Use, supply: Supply
) -> Fighter:
    weapon, situation = use.arm.weapon, setup.situation
    pack = None if weapon.launcher else pack_for(play, weapon, situation, setup.catalog)
    if supply.feed is Feed.BATTERY:
        fitting = [each for each in packs(setup.catalog, CHARGES) if each.count <= supply.capacity]
        pack = pack if situation.ammo else fitting[-1] if fitting else None
    each = pack.count if pack else 1 if weapon.launcher else max(supply.capacity, 1)
    price = pack.price if pack else supply.price if weapon.launcher else None
    cost = priced(price and price * situation.packs)
    bought = f"{situation.packs} × {pack.name if pack else supply.stock}, for {cost}"
    if supply.feed is Feed.BATTERY:
        play.effect("batteries", f"{bought}. Each holds {each} charges.")
        return actor.with_batteries((*(actor.batteries or ()), *[Battery(each, each)] * situation.packs))
    units = each * situation.packs
    stock = (actor.spares(supply.stock) or 0) + units
    play.effect("missiles" if weapon.launcher else "cartridges", f"{bought}: {units} more, {stock} in all.")
    if supply.feed is Feed.MAGAZINE and supply.capacity > 1:
        magazines = plural(-(-units // supply.capacity), "magazine")
        play.effect("magazines", f"They come in {magazines} of {supply.capacity}, at no extra cost.")
    return actor.with_stock(supply.stock, stock)
