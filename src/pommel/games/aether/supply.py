"""What a weapon shoots, and how it is loaded and chambered."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.clock import labour, quickened, timing, with_time, work
from pommel.games.aether.figures import Load
from pommel.games.aether.gear import AMMUNITION, Ammunition
from pommel.games.aether.hooks import Feed
from pommel.games.aether.measures import seconds
from pommel.games.aether.state import Fighter, Item
from pommel.games.aether.traits import definitions
from pommel.games.aether.weapon import Weapon
from pommel.kernel import Amount, Catalog, Play

LOADING = "loading"
ENDLESS_SPARES = "spares do not run out unless they are counted"


class Supply(Struct, frozen=True):
    """Each shot `needs` so much of each stock, the missile first. With no `capacity` it is never loaded."""

    needs: tuple[tuple[Ammunition, int], ...]
    capacity: int
    feed: Feed

    @property
    def stock(self) -> str:
        return self.needs[0][0].name

    @property
    def price(self) -> Fraction | None:
        """Of one shot, if the catalog prices all that goes into it."""
        prices = [each.price * count for each, count in self.needs if each.price is not None]
        return sum(prices, Fraction()) if len(prices) == len(self.needs) else None

    def affords(self, actor: Fighter, shots: int) -> int:
        """How many of so many shots the stocks allow."""
        spares = [(actor.spares(each.name), count) for each, count in self.needs]
        return min([shots, *(left // count for left, count in spares if left is not None)])

    def shortage(self, actor: Fighter) -> str:
        """Why the stocks do not allow one shot; empty if they do."""
        for each, count in self.needs:
            if (left := actor.spares(each.name)) is not None and left < count:
                return f"{each.name}: {left or 'none'} left, and a shot takes {count}. Buy more."
        return ""

    def pouched(self, actor: Fighter) -> bool:
        return actor.pouches is None or self.stock in actor.pouches


def supply_of(weapon: Weapon, catalog: Catalog) -> Supply | None:
    load: Load | None = weapon.traits.get("ammunition")
    if load is None:
        return None
    feed = Feed()
    for trait in definitions(weapon):
        if trait.feed:
            feed = trait.feed(feed, weapon.traits[trait.id])
    needs = tuple(
        (catalog.get(AMMUNITION, name) or Ammunition(name.capitalize()), count)
        for name, count in load.needs or [(f"{weapon.name} shots", 1)]
    )
    return Supply(needs, load.shots if feed.time else 0, feed)


def _drawn(play: Play, actor: Fighter, supply: Supply, shots: int) -> Fighter:
    """Take the makings of shots from the stocks. Each counts as one from now on, so its powder is spent."""
    for at, (each, count) in enumerate(supply.needs):
        if actor.spares(each.name) is not None:
            actor, taken = actor.take_stock(each.name, shots * count)
            if powder := taken - (0 if at else shots):
                play.spend(powder, 0)
        elif shots and not at:
            play.assume("spares", ENDLESS_SPARES)
    return actor


def load(play: Play, actor: Fighter, item: Item, supply: Supply, dex: Amount, most: int = 1_000) -> Fighter:
    """Load until the weapon is full, the stock or the turn runs out, or `most` are in."""
    feed, held = supply.feed, item.loaded or 0
    wanted = supply.affords(actor, min(supply.capacity - held, most))
    each, added = quickened(play, feed.time, dex), 0
    actor = with_time(play, actor)
    while added < wanted:
        actor = work(play, actor, LOADING, item.id, each)
        if actor.task:
            break
        added += 1 if feed.singly else wanted
    if added and not held and feed.chamber:
        item = replace(item, unchambered=play.ruling("first-round") == "chambered")
    if play.narrating:
        pace = f"At {seconds(each)} each, {wanted} take{'s' * (wanted == 1)} {seconds(each * wanted)}."
        report = pace if feed.singly else timing(actor, each)
        play.effect(feed.rule, f"{report} It holds {held + added} of {supply.capacity}.")
    return _drawn(play, actor, supply, added).with_item(replace(item, loaded=held + added))


def chamber(play: Play, actor: Fighter, item: Item, supply: Supply, dex: Amount) -> Fighter:
    time = quickened(play, supply.feed.chamber, dex)
    actor = labour(play, actor, supply.feed.rule, "chambering", item.id, time)
    return actor.with_item(replace(item, unchambered=actor.task is not None))


def fire(play: Play, actor: Fighter, item: Item, supply: Supply) -> Fighter:
    """One shot leaves the weapon, or the stock."""
    if supply.capacity:
        shots = min(item.loaded or 0, 1)
        left = (item.loaded or 0) - shots
        item = replace(item, loaded=left, unchambered=bool(supply.feed.chamber and left))
        if play.narrating:
            play.effect(supply.feed.rule, f"{left} of {supply.capacity} loaded.")
    else:
        shots = supply.affords(actor, 1)
        actor = _drawn(play, actor, supply, shots)
    play.spend(shots, supply.price)
    return actor.with_item(item)
