"""What a weapon shoots or throws, and what it takes to have the next shot ready."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.games.oldschool.combat.stacks import next_in_hand, usable
from pommel.games.oldschool.conditions import IMMOBILE, PRONE
from pommel.games.oldschool.equipment.gear import AMMUNITION
from pommel.games.oldschool.equipment.materials import of_material, shot_price_gp, tarnishes
from pommel.games.oldschool.equipment.sizes import Size
from pommel.games.oldschool.equipment.weapon import Arm, Kind
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.state import Fighter, Item, Wear
from pommel.kernel import Catalog, Play, Referee
from pommel.toolkit.magazines import Magazine, loaded_with, note_uncounted


class Supply(Magazine, frozen=True, kw_only=True):
    """`stock` is empty if the weapon uses nothing up, and only one that needs loading has a `capacity`. With `stacks`
    the stock counts weapons like this one, the one in hand too, and not its ammunition."""

    arm: Arm
    stacks: bool

    @property
    def slow(self) -> bool:
        return self.arm.weapon.fire_rate.denominator > 1

    @property
    def upright(self) -> bool:
        """Whether it cannot be loaded prone."""
        return self.arm.weapon.features.loads_upright and self.arm.weapon.size > Size.SMALL

    def item(self, actor: Fighter) -> Item:
        return actor.item(self.arm.id) or Item(self.arm.id, self.capacity or None)

    def unloaded(self, actor: Fighter) -> bool:
        return self.capacity > 0 and not self.item(actor).loaded

    def opened(self, actor: Fighter) -> Fighter:
        """The actor with a state for the weapon, and the options applied that describe it."""
        situation, item = self.arm.situation, self.item(actor)
        if situation.broken and item.wear is Wear.SOUND:
            item = replace(item, wear=Wear.BROKEN)
        if situation.strikes is not None and tarnishes(self.arm.weapon, situation):
            item = replace(item, strikes=situation.strikes)
        if situation.loaded is not None and self.capacity:
            item = loaded_with(item, situation.loaded, self.capacity)
        if situation.spares is not None and self.stock:
            actor = actor.with_stock(self.stock, situation.spares + self.stacks)
        return self.in_hand(actor.with_item(item))

    def in_hand(self, actor: Fighter) -> Fighter:
        return next_in_hand(actor, self.arm.id, self.stock) if actor.stock and self.stacks else actor


def stock_name(catalog: Catalog, arm: Arm) -> str:
    weapon, material = arm.weapon, arm.situation.material
    if weapon.kind is Kind.LAUNCHED:
        listed = catalog.get(AMMUNITION, weapon.ammunition)
        return of_material(listed.name if listed else weapon.ammunition, material)
    return of_material(weapon.name, material) if weapon.leaves_hand else ""


def supply_for(referee: Referee, arm: Arm, catalog: Catalog) -> Supply:
    """A thrown weapon can be picked up again, so a throw costs nothing."""
    weapon, stock = arm.weapon, stock_name(catalog, arm)
    if weapon.kind is not Kind.LAUNCHED:
        return Supply(stock, 0, Fraction(0), arm=arm, stacks=bool(stock))
    price = shot_price_gp(referee, catalog, weapon, arm.situation)
    return Supply(stock, int(weapon.features.loads), price, arm=arm, stacks=False)


def is_prone(situation: Situation, actor: Fighter) -> bool:
    return situation.prone or bool(PRONE.on(actor))


def _check_loading(referee: Referee, supply: Supply, actor: Fighter) -> None:
    if actor.spares(supply.stock) == 0:
        referee.forbid("ammunition", f"No {supply.stock.lower()} is left for {supply.arm.id}. Buy more.")
    if supply.upright and is_prone(supply.arm.situation, actor):
        referee.forbid("precise", f"{supply.arm.id} cannot be loaded prone. Kneel or stand first.")


def check_supply(referee: Referee, supply: Supply, actor: Fighter, *, at_charger: bool) -> None:
    """Refuses a weapon that has nothing to attack with."""
    item, stock = supply.item(actor), supply.stock
    if item.wait:
        rate = supply.arm.weapon.fire_rate
        referee.forbid("fire-rate", f"{item.id} has a fire rate of {rate}, and is not ready. End the turn first.")
    if supply.unloaded(actor):
        _check_loading(referee, supply, actor)
        if supply.slow:
            referee.forbid("loading", f"{item.id} is unloaded, and takes a whole round to load. Reload it.")
        elif at_charger:
            referee.forbid("loading", f"{item.id} is unloaded, and cannot be loaded in time to shoot a charger.")
    elif not supply.capacity and usable(actor, stock) == 0:
        if item.broken_spares:
            referee.forbid("silver", f"Every {stock.lower()} at hand is broken. Repair it first.")
        else:
            referee.forbid("ammunition", f"No {stock.lower()} is left. Recover or buy more.")


def load(play: Play, supply: Supply, actor: Fighter) -> Fighter:
    """Load without shooting."""
    id = supply.arm.id
    if not supply.unloaded(actor):
        play.forbid("loading", f"{id} is loaded already.")
        return actor
    _check_loading(play, supply, actor)
    actor, drawn = actor.busy(play, "loading", "wielder", "loading").take_stock(supply.stock, 1)
    when = "all round" if supply.slow else "during HIGH initiative"
    play.begin(f"Load {id}")
    play.effect("loading", f"{id} is loaded. The wielder is immobile {when}.")
    actor = IMMOBILE.for_the_round(actor) if supply.slow else actor
    return actor.altering(id, loaded=drawn, wait=supply.arm.weapon.fire_rate.denominator - 1)


def expend(play: Play, supply: Supply, actor: Fighter) -> Fighter:
    """After one shot or throw."""
    item, stock = supply.item(actor), supply.stock
    if stock and actor.spares(stock) is None:
        note_uncounted(play)
    if supply.unloaded(actor):
        play.effect("loading", "Loading holds the wielder still through HIGH initiative; the shot comes in LOW.")
    elif supply.capacity:
        play.spend(1, supply.price)
        return actor.altering(item.id, loaded=0)
    elif supply.slow:
        actor = actor.altering(item.id, wait=supply.arm.weapon.fire_rate.denominator)
    if not stock:
        return actor
    actor, drawn = actor.take_stock(stock, 1)
    if drawn:
        play.spend(1, supply.price)
    if supply.stacks and (left := actor.spares(stock)) is not None:
        actor = actor.altering(item.id, lying=item.lying + drawn, stock=item.stock or stock)
        return actor if left else actor.dropping(item.id)
    return actor
