"""What a weapon shoots, and how it is loaded and chambered."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from pommel.games.aether.combat.action_costs import (
    Effort,
    Obstacle,
    Preparation,
    labour,
    quickened,
    refuse,
    timing,
    with_time,
    work,
)
from pommel.games.aether.combat.reactions import provoking
from pommel.games.aether.combat.wielding import unusable
from pommel.games.aether.equipment.gear import AMMUNITION, Ammunition
from pommel.games.aether.equipment.units import seconds
from pommel.games.aether.equipment.weapon import Weapon
from pommel.games.aether.state import Fighter, Item
from pommel.games.aether.traits.hooks import Feed
from pommel.kernel import Amount, Catalog, Play, Referee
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


def _drawn(referee: Referee, actor: Fighter, supply: Supply, shots: int) -> Effort:
    """Take the makings of shots from the stocks. Each counts as one from now on, so its powder is lost."""
    uncounted, powder = actor.spares(supply.stock) is None, 0
    if shots and uncounted:
        note_uncounted(referee)
    for name, count in supply.needs:
        if actor.spares(name) is not None:
            actor, taken = actor.take_stock(name, shots * count)
            powder += taken
    return Effort(actor, lost=powder if uncounted else powder - shots)


def load(
    referee: Referee, actor: Fighter, item: Item, supply: Supply | None, dex: Amount, most: int = ENDLESS
) -> Effort:
    """Load until the weapon is full, the stock or the turn runs out, or `most` are in."""
    held = item.loaded or 0
    refuse(referee, unusable(item))
    if supply is None or held >= supply.capacity:
        referee.forbid("reload", f"{item.id} needs no loading.")
        return Effort(actor)
    refuse(referee, supply.out_of_reach(actor, item.id))
    feed, wanted = supply.feed, supply.affords(actor, min(supply.capacity - held, most))
    effort, each, added = Effort(with_time(referee, actor)), quickened(referee, feed.time, dex), 0
    while added < wanted:
        effort = effort.then(work(effort.actor, LOADING, item.id, each))
        if effort.actor.task:
            break
        added += 1 if feed.singly else wanted
    if added and not held and feed.chamber:
        item = replace(item, unchambered=referee.ruling("first-round") == "chambered")
    if feed.singly:
        pace = f"At {seconds(each)} each, {wanted} take{'s' * (wanted == 1)} {seconds(each * wanted)}."
    else:
        pace = timing(effort.actor, each)
    effort = effort.saying(feed.rule, f"{pace} It holds {held + added} of {supply.capacity}.")
    effort = effort.then(Effort(effort.actor, provoking(actor, "Reloading")))
    effort = effort.then(_drawn(referee, effort.actor, supply, added)) if added else effort
    return effort.with_item(replace(item, loaded=held + added))


def chamber(referee: Referee, actor: Fighter, item: Item, supply: Supply | None, dex: Amount) -> Effort:
    if not (supply and supply.feed.chamber and item.loaded and item.unchambered):
        referee.forbid("repeater", f"{item.id} has no round that needs chambering.")
        return Effort(actor)
    refuse(referee, unusable(item))
    effort = labour(referee, actor, supply.feed.rule, "chambering", item.id, supply.feed.chamber, dex)
    return effort.with_item(replace(item, unchambered=effort.actor.task is not None))


def expend(play: Play, actor: Fighter, item: Item, supply: Supply) -> Fighter:
    """One shot leaves the weapon, or the stock."""
    if supply.capacity:
        actor, item, shots = supply.fire(play, actor, item)
        item = replace(item, unchambered=bool(supply.feed.chamber and item.loaded))
        if play.narrating:
            play.effect(supply.feed.rule, f"{item.loaded} of {supply.capacity} loaded.")
    else:
        shots = supply.affords(actor, 1)
        actor = _drawn(play, actor, supply, shots).played(play)
    play.spend(shots, supply.price)
    return actor.with_item(item)
