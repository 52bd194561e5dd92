"""Ammunition: what a weapon draws on, what an attack takes from it, and how it is reloaded."""

from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.errors import BadInput, quoted
from pommel.games.starfinder.foes import SQUARE_FT
from pommel.games.starfinder.gear import AMMUNITION, MISSILE_RADII, Ammunition
from pommel.games.starfinder.rows import WEAPONS
from pommel.games.starfinder.situation import Situation
from pommel.games.starfinder.state import Battery, Fighter, Item
from pommel.games.starfinder.weapon import CHARGES, GRENADES, Kind, Weapon
from pommel.kernel import Catalog, Referee

ENDLESS = 1_000_000
_FRAG_MARKS = 8


class Feed(Enum):
    THROWN = auto()
    DRAWN = auto()
    SINGLY = auto()
    MAGAZINE = auto()
    BATTERY = auto()


class Supply(Struct, frozen=True):
    """`stock` is its name among the spares, and `price` that of one unit used. `battery` is the size that
    was asked for by name, and `launched` the name of a launcher's grenade or missile."""

    feed: Feed
    stock: str
    price: Fraction | None
    capacity: int = 0
    usage: int = 1
    battery: int = 0
    launched: str = ""

    def fresh(self, id: str) -> Item:
        size = self.battery or self.capacity
        return Item(id, size or None, size * (size != self.capacity), self.launched)

    def battery_in(self, item: Item) -> Battery:
        return Battery(item.loaded or 0, item.battery or self.capacity)

    def fitted(self, item: Item, battery: Battery) -> Item:
        return replace(item, loaded=battery.charges, battery=battery.size * (battery.size != self.capacity))

    def ready(self, actor: Fighter, item: Item) -> int:
        """The units that can be used without reloading."""
        if self.capacity:
            return item.loaded or 0
        spares = actor.spares(self.stock)
        return ENDLESS if spares is None else spares

    def shortage(self, actor: Fighter, item: Item, needed: int) -> tuple[str, str] | None:
        """The rule that stops so many units being used, and why."""
        if item.loaded and item.ammo != self.launched:
            return "missiles", f"{item.id} is loaded with {item.ammo}. Reload it with {self.launched} first."
        if (ready := self.ready(actor, item)) >= needed:
            return None
        if self.feed is Feed.DRAWN:
            return "missiles", f"No {self.stock} are left. Buy more first."
        rule = "batteries" if self.feed is Feed.BATTERY else "capacity-and-usage"
        return rule, f"{item.id} has {ready} loaded, and this attack uses {needed}. Reload first."

    def drained(self, actor: Fighter, item: Item, wanted: int) -> tuple[Fighter, int]:
        """The actor once up to so many units are gone, and how many were."""
        if not self.capacity:
            return actor.take_stock(self.stock, wanted)
        used = min(item.loaded or 0, wanted)
        return actor.with_item(replace(item, loaded=(item.loaded or 0) - used)), used

    def note_if_endless(self, referee: Referee, actor: Fighter) -> None:
        if (actor.batteries if self.feed is Feed.BATTERY else actor.spares(self.stock)) is None:
            referee.assume("spares", "spares do not run out unless they are counted")

    def counted(self, actor: Fighter, spares: int) -> Fighter:
        """The actor with just so many spares."""
        if self.feed is not Feed.BATTERY:
            return actor.with_stock(self.stock, spares + (self.feed is Feed.THROWN))
        size = self.battery or self.capacity
        return replace(actor, batteries=(Battery(size, size),) * spares)

    def reloaded(self, referee: Referee, actor: Fighter, item: Item) -> tuple[Fighter, str, int]:
        """One move action's loading: the actor, what was done, and the units thrown away."""
        self.note_if_endless(referee, actor)
        if self.feed is Feed.BATTERY:
            return self._swapped(referee, actor, item)
        loaded, lost = item.loaded or 0, 0
        if item.ammo != self.launched:
            spares = actor.spares(item.ammo)
            actor, lost = (actor, loaded) if spares is None else (actor.with_stock(item.ammo, spares + loaded), 0)
            loaded = 0
        room = max(self.capacity - loaded, 0)
        actor, taken = actor.take_stock(self.stock, min(room, 1) if self.feed is Feed.SINGLY else room)
        if not room:
            referee.forbid("reloading", f"{item.id} is already full.")
        elif not taken:
            referee.forbid("cartridges", f"{item.id} takes {self.stock}, and none are left. Buy more first.")
        item = replace(item, loaded=loaded + taken, ammo=self.launched)
        return (
            actor.with_item(item),
            f"{item.id} takes {taken} and now holds {item.loaded} ({self.stock}).",
            lost,
        )

    def _swapped(self, referee: Referee, actor: Fighter, item: Item) -> tuple[Fighter, str, int]:
        old, size = self.battery_in(item), self.battery or self.capacity
        spares = [Battery(size, size)] if actor.batteries is None else list(actor.batteries)
        fitting = [each for each in spares if (each.size == self.battery if self.battery else each.size <= size)]
        new = max(fitting, default=old)
        if new == old or (new.charges <= old.charges and not self.battery):
            referee.forbid("batteries", f"No spare battery that fits {item.id} is fuller than its {old}.")
            return actor, f"{item.id} keeps its battery.", 0
        actor = actor.with_item(self.fitted(item, new))
        text = f"{item.id} takes a battery with {new} charges, in place of one with {old}."
        if actor.batteries is None:
            return actor, text, old.charges
        spares.remove(new)
        return replace(actor, batteries=tuple(sorted([*spares, old], reverse=True))), text, 0


def thrown_supply(weapon: Weapon) -> Supply:
    return Supply(Feed.THROWN, weapon.name, weapon.price if weapon.kind is Kind.GRENADE else Fraction(0))


def packs(catalog: Catalog, loads: str) -> list[Ammunition]:
    """The packs or batteries of one kind, smallest first."""
    fitting = [each for each in catalog.values(AMMUNITION) if each.loads == loads]
    return sorted(fitting, key=lambda each: each.count)


def recharge_price(catalog: Catalog, size: int) -> Fraction | None:
    """Half the price of the smallest battery that holds as much, or else of the largest."""
    batteries = packs(catalog, CHARGES)
    battery = next((each for each in batteries if each.count >= size), batteries[-1] if batteries else None)
    return battery.price / 2 if battery and battery.price is not None else None


def launched(referee: Referee, weapon: Weapon, name: str, catalog: Catalog) -> Weapon | Ammunition:
    """What a launcher fires: as named, else the best frag grenade up to its level, or its first missile."""
    is_grenade = weapon.ammunition == GRENADES
    if not name:
        if is_grenade:
            frags = (catalog.get(WEAPONS, f"frag grenade mk {mark + 1}") for mark in range(_FRAG_MARKS))
            usual = [each.name for each in frags if each and each.level <= max(weapon.level, 1)][-1:]
        else:
            usual = [each.name for each in packs(catalog, weapon.ammunition)]
        name = usual[0] if usual else referee.ask("ammo", f"What is {weapon.name} loaded with?")
        referee.assume("missiles", f"{weapon.name} fires {name}, unless --ammo names another")
    load = catalog.find(WEAPONS, name, referee) if is_grenade else catalog.find(AMMUNITION, name, referee)
    if not (load.kind is Kind.GRENADE if isinstance(load, Weapon) else load.burst):
        raise BadInput(f"--ammo: {weapon.name} fires {weapon.ammunition}, not {quoted(name)}.", field="ammo")
    return load if isinstance(load, Weapon) else with_radius(referee, load, catalog)


def with_radius(referee: Referee, pack: Ammunition, catalog: Catalog) -> Ammunition:
    if pack.burst is None or pack.burst.radius_ft:
        return pack
    radius_ft = catalog.get(MISSILE_RADII, pack.name, referee)
    if radius_ft is None:
        radius_ft = SQUARE_FT
        referee.assume("missiles", f"{pack.name} lists no radius, so it is {radius_ft} ft.")
    return replace(pack, burst=replace(pack.burst, radius_ft=radius_ft))


def pack_for(referee: Referee, weapon: Weapon, situation: Situation, catalog: Catalog) -> Ammunition | None:
    """The ammunition that was named, if this weapon can take it, or else the smallest pack that it can."""
    if not situation.ammo:
        return next(iter(packs(catalog, weapon.ammunition)), None)
    pack = catalog.find(AMMUNITION, situation.ammo, referee)
    if pack.loads != weapon.ammunition:
        referee.forbid("cartridges", f"{weapon.name} takes {weapon.ammunition}, not {pack.name}.")
    elif pack.loads == CHARGES and pack.count > weapon.capacity:
        holds = f"{weapon.name} holds {weapon.capacity} charges"
        referee.forbid("batteries", f"{holds}, so {pack.name} with its {pack.count} does not fit.")
    return pack


def supply_of(
    referee: Referee, weapon: Weapon, situation: Situation, catalog: Catalog, load: Weapon | Ammunition | None
) -> Supply | None:
    """What the weapon is loaded from, if anything. `load` is a launcher's."""
    capacity, usage, stock = weapon.capacity, weapon.usage, weapon.ammunition
    if load is not None:
        price = load.price if isinstance(load, Weapon) else load.unit_price
        if not capacity:
            return Supply(Feed.DRAWN, load.name, price)
        return Supply(Feed.SINGLY, load.name, price, capacity, usage, launched=load.name)
    if not stock:
        if situation.ammo:
            raise BadInput(f"--ammo: {weapon.name} takes no ammunition.", field="ammo")
        return None
    pack = pack_for(referee, weapon, situation, catalog)
    if stock == CHARGES and capacity:
        size = pack.count if pack and situation.ammo else 0
        price = recharge_price(catalog, size or capacity)
        return Supply(Feed.BATTERY, stock, price and price / (size or capacity), capacity, usage, size)
    feed = Feed.MAGAZINE if capacity else Feed.DRAWN
    if stock == "arrows" and capacity > 1 and referee.ruling("crossbolter-loading") == "singly":
        feed = Feed.SINGLY
    return Supply(feed, stock, pack.unit_price if pack else None, capacity, usage)
