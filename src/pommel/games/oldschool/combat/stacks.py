"""A stack of weapons to throw, each of which wears alone."""

from msgspec.structs import replace

from pommel.games.oldschool.state import SILVER_STRIKES, Fighter, Item, Wear

LYING_WEAR = "wear of what was thrown"
"""It multiplies the states, so the odds follow it only if something is picked up."""


def usable(actor: Fighter, stock: str) -> int | None:
    """How many of a counted stock can attack. It counts a ruined one too, until a spare takes its place."""
    count = actor.spares(stock)
    return count and max(count - sum(each.stock == stock and each.wear is not Wear.SOUND for each in actor.items), 0)


def next_in_hand(actor: Fighter, id: str, stock: str) -> Fighter:
    """With a spare in place of one that is ruined or dropped, and a worn one once no fresh one is left."""
    count = actor.spares(stock)
    if not count:
        return actor
    item = actor.state_of(id)
    alike = [each for each in actor.items if each.stock == stock and each.id != id]
    if item.wear is not Wear.SOUND or item.dropped:
        if count <= len(alike) + 1:
            return actor
        item, count = replace(_set_aside(item), stock=item.stock or stock), count - 1
        actor = actor.with_item(item).with_stock(stock, count)
    if item.strikes:
        return actor
    spares = [(strikes, each.id) for each in (item, *alike) for strikes in each.spare_strikes]
    spares = [spare for spare in spares if spare[0] < SILVER_STRIKES]
    wielded = [(each.strikes, each.id) for each in alike if each.strikes]
    if not (spares or wielded) or (usable(actor, stock) or 0) > len(spares) + len(wielded):
        return actor
    strikes, owner = min(spares or wielded)
    if spares:
        rest = list(actor.state_of(owner).spare_strikes)
        rest.remove(strikes)
        return actor.altering(owner, spare_strikes=tuple(rest)).altering(id, strikes=strikes)
    return actor.altering(owner, strikes=0).altering(id, strikes=strikes)


def _set_aside(item: Item) -> Item:
    fresh = replace(item, wear=Wear.SOUND, strikes=0, dropped=False)
    if item.wear is Wear.DESTROYED:
        return fresh
    strikes = SILVER_STRIKES if item.wear is Wear.BROKEN else item.strikes
    if item.dropped:
        return replace(fresh, lying=item.lying + 1, lying_strikes=with_strikes(item.lying_strikes, strikes))
    return replace(fresh, spare_strikes=with_strikes(item.spare_strikes, strikes))


def stack_of(actor: Fighter, item: Item, stock: str) -> str:
    """A command that leaves out the material still means the stack that the weapons came from."""
    return stock if actor.spares(stock) is not None else item.stock or stock


def with_strikes(strikes: tuple[int, ...], *more: int) -> tuple[int, ...]:
    return tuple(sorted(filter(None, strikes + more)))
