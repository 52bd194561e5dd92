"""What a weapon shoots, and how it is loaded and chambered."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from pommel.games.aether.combat.action_costs import (
    Obstacle,
    Preparation,
    Remarks,
    labour,
    quickened,
    refuse,
    tell,
    time_lost,
    timing,
    with_time,
    work,
)
from pommel.games.aether.combat.wielding import unusable
from pommel.games.aether.equipment.gear import AMMUNITION, Ammunition
from pommel.games.aether.equipment.units import lean, seconds
from pommel.games.aether.equipment.weapon import Weapon
from pommel.games.aether.state import Fighter, Item
from pommel.games.aether.traits.hooks import Feed
from pommel.kernel import Amount, Catalog, Play, Referee, reused
from pommel.toolkit.magazines import ENDLESS, Magazine, note_uncounted

LOADING = "loading"


class Supply(Magazine, frozen=True, eq=False, kw_only=True):
    """Each shot `needs` so much of each stock, the missile first. `pack` is how many shots are sold together."""

    needs: tuple[tuple[str, int], ...]
    pack: int
    feed: Feed

    def affords(self, actor: Fighter, shots: int) -> int:
        """How many of so many shots the stocks allow."""
        return min([shots, *(left // count for name, count in self.needs if (left := actor.spares(name)) is not None)])

    def pouched(self, actor: Fighter) -> bool:
        return actor.pouches is None or self.stock in actor.pouches

    def out_of_reach(self, actor: Fighter, id: str) -> Iterator[Obstacle]:
        """What keeps the wielder from the makings of one shot."""
        for name, count in self.needs:
            if (left := actor.spares(name)) is not None and left < count:
                yield Obstacle("ammunition", f"{name}: {left or 'none'} left, and a shot takes {count}. Buy more.")
                break
        if not self.pouched(actor):
            reason = f"Its ammunition, {self.stock}, is not equipped. Wield {id} first."
            yield Obstacle("equipped-slots", reason, Preparation.EQUIP)

    def unready(self, actor: Fighter, item: Item) -> Iterator[Obstacle]:
        """What keeps the weapon from firing."""
        if not item.loaded:
            yield from self.out_of_reach(actor, item.id)
            if self.capacity:
                yield Obstacle(self.feed.rule, f"{item.id} is empty. Reload first.", Preparation.LOAD)
        elif item.unchambered:
            reason = f"{item.id} has no round in the chamber. Chamber one first."
            yield Obstacle(self.feed.rule, reason, Preparation.CHAMBER)


def supply_for(weapon: Weapon, catalog: Catalog) -> Supply | None:
    if (load := weapon.features.load) is None:
        return None
    listed = load.needs or [(f"{weapon.name} shots", 1)]
    kinds = [(catalog.get(AMMUNITION, name) or Ammunition(name.capitalize()), count) for name, count in listed]
    prices = [each.price * count for each, count in kinds if each.price is not None]
    missile, count = kinds[0]
    return Supply(
        stock=missile.name,
        capacity=weapon.features.capacity,
        price=sum(prices, Fraction()) if len(prices) == len(kinds) else None,
        needs=tuple([(each.name, count) for each, count in kinds]),
        pack=max(missile.pack // count, 1),
        feed=weapon.features.feed,
    )


def _drawn(play: Play, actor: Fighter, supply: Supply, shots: int) -> Fighter:
    """Take the makings of shots from the stocks. Each counts as one from now on, so its powder is spent."""
    if shots and actor.spares(supply.stock) is None:
        note_uncounted(play)
    for at, (name, count) in enumerate(supply.needs):
        if actor.spares(name) is not None:
            actor, taken = actor.take_stock(name, shots * count)
            if powder := taken - (0 if at else shots):
                play.spend(powder, 0)
    return actor


def load(play: Play, actor: Fighter, item: Item, supply: Supply | None, dex: Amount, most: int = ENDLESS) -> Fighter:
    """Load until the weapon is full, the stock or the turn runs out, or `most` are in."""
    refuse(play, unusable(item))
    if supply is None or (item.loaded or 0) >= supply.capacity:
        play.forbid("reload", f"{item.id} needs no loading.")
        return actor
    actor, added, remarks = _loading(play, actor, item, supply, lean(dex), most)
    tell(play, remarks)
    return _drawn(play, actor, supply, added) if added else actor


@reused
def _loading(
    referee: Referee, actor: Fighter, item: Item, supply: Supply, dex: Amount, most: int
) -> tuple[Fighter, int, Remarks]:
    """The actor with the time spent and the weapon loaded, and how many shots went in."""
    refuse(referee, supply.out_of_reach(actor, item.id))
    feed, held, added = supply.feed, item.loaded or 0, 0
    wanted, each = supply.affords(actor, min(supply.capacity - held, most)), quickened(referee, feed.time, dex)
    actor, lost = with_time(referee, actor), time_lost(actor, LOADING, item.id) if wanted else ()
    while added < wanted:
        actor = work(actor, LOADING, item.id, each)
        if actor.task:
            break
        added += 1 if feed.singly else wanted
    if added and not held and feed.chamber:
        item = replace(item, unchambered=referee.ruling("first-round") == "chambered")
    pace = f"At {seconds(each)} each, {wanted} take{'s' * (wanted == 1)} {seconds(each * wanted)}."
    progress = f"{pace if feed.singly else timing(actor, each)} It holds {held + added} of {supply.capacity}."
    return actor.with_item(replace(item, loaded=held + added)), added, (*lost, (feed.rule, progress))


def chamber(play: Play, actor: Fighter, item: Item, supply: Supply | None, dex: Amount) -> Fighter:
    if not (supply and supply.feed.chamber and item.loaded and item.unchambered):
        play.forbid("repeater", f"{item.id} has no round that needs chambering.")
        return actor
    refuse(play, unusable(item))
    actor = labour(play, actor, supply.feed.rule, "chambering", item.id, supply.feed.chamber, dex)
    return actor.with_item(replace(item, unchambered=actor.task is not None))


def expend(play: Play, actor: Fighter, item: Item, supply: Supply) -> Fighter:
    """One shot leaves the weapon, or the stock."""
    if supply.capacity:
        actor, item, shots = supply.fire(play, actor, item)
        item = replace(item, unchambered=bool(supply.feed.chamber and item.loaded))
        play.effect(supply.feed.rule, f"{item.loaded} of {supply.capacity} loaded.")
    else:
        shots = supply.affords(actor, 1)
        actor = _drawn(play, actor, supply, shots)
    play.spend(shots, supply.price)
    return actor.with_item(item)
