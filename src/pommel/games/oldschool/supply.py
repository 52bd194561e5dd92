"""Missiles: starting state, loading, and what each shot or throw uses up."""

from collections.abc import Iterator

from msgspec.structs import replace

from pommel.games.oldschool import wear
from pommel.games.oldschool.scale import Size
from pommel.games.oldschool.state import Fighter, Item, Wear
from pommel.games.oldschool.use import Mode, Use
from pommel.kernel import Play


def loads(use: Use) -> bool:
    return use.mode is Mode.SHOT and "loading" in use.weapon.traits


def loads_slowly(use: Use) -> bool:
    return loads(use) and use.weapon.fire_rate < 1


def loads_upright(use: Use) -> bool:
    return "precise" in use.weapon.traits and use.weapon.size > Size.SMALL


def item_of(use: Use, actor: Fighter) -> Item:
    return actor.item(use.id) or Item(use.id, loaded=1 if loads(use) else None)


def opened(use: Use, actor: Fighter) -> Fighter:
    """The actor with a state for the weapon, and the options applied that describe it."""
    situation, item = use.situation, item_of(use, actor)
    if situation.broken and item.wear is Wear.SOUND:
        item = replace(item, wear=Wear.BROKEN)
    if situation.strikes is not None and use.tarnishes:
        item = replace(item, strikes=situation.strikes)
    if situation.loaded is not None and loads(use):
        item = replace(item, loaded=situation.loaded)
    if situation.spares is not None and use.stock:
        actor = actor.with_stock(use.stock, situation.spares + (use.mode is not Mode.SHOT))
    return in_hand(use, actor.with_item(item))


def in_hand(use: Use, actor: Fighter) -> Fighter:
    return wear.next_in_hand(actor, use.id, use.stock) if actor.stock and use.stacks else actor


def is_prone(use: Use, actor: Fighter) -> bool:
    return use.situation.prone or actor.has("prone")


def bars_to_loading(use: Use, actor: Fighter) -> Iterator[tuple[str, str]]:
    if actor.spares(use.stock) == 0:
        yield "ammunition", f"No {use.stock.lower()} is left for {use.id}. Buy more."
    if loads_upright(use) and is_prone(use, actor):
        yield "precise", f"{use.id} cannot be loaded prone. Kneel or stand first."


def shortages(use: Use, actor: Fighter, item: Item) -> Iterator[tuple[str, str]]:
    """Each rule by which the weapon has nothing to attack with, and the reason."""
    if item.wait:
        yield (
            "fire-rate",
            f"{use.id} has a fire rate of {use.weapon.fire_rate}, and is not ready. End the turn first.",
        )
    if not loads(use):
        if use.stock and wear.usable(actor, use.stock) == 0:
            if item.broken_spares:
                yield "silver", f"Every {use.stock.lower()} at hand is broken. Repair it first."
            else:
                yield "ammunition", f"No {use.stock.lower()} is left. Recover or buy more."
    elif not item.loaded:
        yield from bars_to_loading(use, actor)
        if loads_slowly(use):
            yield "loading", f"{use.id} is unloaded, and takes a whole round to load. Reload it."
        elif use.situation.target_charging and not actor.engaged:
            yield "loading", f"{use.id} is unloaded, and cannot be loaded in time to shoot a charger."


def load(play: Play, use: Use, actor: Fighter) -> Fighter:
    """Load without shooting."""
    if item_of(use, actor).loaded:
        play.forbid("loading", f"{use.id} is loaded already.")
        return actor
    for refusal in bars_to_loading(use, actor):
        play.forbid(*refusal)
    actor, drawn = actor.busy(play, "loading", "wielder", "loading").take_stock(use.stock, 1)
    play.begin(f"Load {use.id}")
    when = "all round" if loads_slowly(use) else "during HIGH initiative"
    play.effect("loading", f"{use.id} is loaded. The wielder is immobile {when}.")
    actor = actor.rooted() if play.narrating and loads_slowly(use) else actor
    return actor.altering(use.id, loaded=drawn, wait=use.weapon.fire_rate.denominator - 1)


def loosed(play: Play, use: Use, actor: Fighter) -> Fighter:
    """After one shot or throw."""
    if use.stock and actor.spares(use.stock) is None:
        play.assume("spares", "missiles do not run out unless they are counted")
    if loads(use):
        if item_of(use, actor).loaded:
            play.spend(1, use.shot_price_gp)
            return actor.altering(use.id, loaded=0)
        play.effect("loading", "Loading holds the wielder still through HIGH initiative; the shot comes in LOW.")
    elif use.weapon.fire_rate < 1:
        actor = actor.altering(use.id, wait=use.weapon.fire_rate.denominator)
    if not use.stock:
        return actor
    actor, drawn = actor.take_stock(use.stock, 1)
    if drawn:
        # A thrown weapon can be picked up again, so it costs nothing.
        play.spend(1, use.shot_price_gp if use.mode is Mode.SHOT else 0)
    if use.mode is Mode.THROWN and (left := actor.spares(use.stock)) is not None:
        item = item_of(use, actor)
        actor = actor.altering(use.id, lying=item.lying + drawn, stock=item.stock or use.stock)
        return actor if left else actor.dropping(use.id)
    return actor
