"""Silver that wears and iron that shatters. Each weapon of a stack does so alone."""

from msgspec.structs import replace

from pommel.games.oldschool.state import SILVER_STRIKES, Fighter, Item, Wear
from pommel.games.oldschool.use import Mode, Use
from pommel.kernel import Play, Roll


def worn(play: Play, use: Use, actor: Fighter, roll: Roll, hit: bool) -> Fighter:
    """After one attack roll."""
    thrown = use.stacks and use.mode is Mode.THROWN
    which = f"the {use.id} that was thrown" if thrown else use.id
    if use.brittle and not roll.natural_at_least(2):
        play.effect("primitive", f"The natural 1 destroys {which}.")
        if thrown:
            return actor.altering(use.id, strikes=0, lying=max(_item(actor, use.id).lying - 1, 0))
        return _replaced(play, use, actor.altering(use.id, wear=Wear.DESTROYED))
    if not use.tarnishes:
        return actor
    item = _item(actor, use.id)
    strikes = item.strikes + hit
    if strikes == SILVER_STRIKES:
        play.effect("silver", f"After its third strike {which} is broken, until a weapon-smith repairs it.")
    elif hit:
        play.effect("silver", f"That is strike {strikes} of the {SILVER_STRIKES} that its silver will take.")
    if thrown:
        # Odds pick nothing up, so they need not tell apart what lies on the ground.
        lying = _with(item.lying_strikes, strikes) if item.lying and play.narrating else item.lying_strikes
        return actor.altering(use.id, strikes=0, lying_strikes=lying)
    if strikes < SILVER_STRIKES:
        return actor.altering(use.id, strikes=strikes)
    return _replaced(play, use, actor.altering(use.id, strikes=0, wear=Wear.BROKEN))


def _replaced(play: Play, use: Use, actor: Fighter) -> Fighter:
    actor = next_in_hand(actor, use.id, use.stock) if use.stacks else actor
    wear = _item(actor, use.id).wear
    if wear is Wear.SOUND:
        play.effect("wear", "The wielder draws another.")
    return actor.dropping(use.id) if wear is Wear.DESTROYED else actor


def usable(actor: Fighter, stock: str) -> int | None:
    """How many of a counted stock can attack. It counts a ruined one too, until a spare takes its place."""
    count = actor.spares(stock)
    return count and max(count - sum(each.stock == stock and each.wear is not Wear.SOUND for each in actor.items), 0)


def next_in_hand(actor: Fighter, id: str, stock: str) -> Fighter:
    """With a spare in place of one that is ruined or dropped, and a worn one once no fresh one is left."""
    count = actor.spares(stock)
    if not count:
        return actor
    item = _item(actor, id)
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
        rest = list(_item(actor, owner).spare_strikes)
        rest.remove(strikes)
        return actor.altering(owner, spare_strikes=tuple(rest)).altering(id, strikes=strikes)
    return actor.altering(owner, strikes=0).altering(id, strikes=strikes)


def _set_aside(item: Item) -> Item:
    fresh = replace(item, wear=Wear.SOUND, strikes=0, dropped=False)
    if item.wear is Wear.DESTROYED:
        return fresh
    strikes = SILVER_STRIKES if item.wear is Wear.BROKEN else item.strikes
    if item.dropped:
        return replace(fresh, lying=item.lying + 1, lying_strikes=_with(item.lying_strikes, strikes))
    return replace(fresh, spare_strikes=_with(item.spare_strikes, strikes))


def gathered(actor: Fighter, item: Item, stock: str) -> Fighter:
    """With all that was thrown or dropped picked up, as worn as it fell."""
    spares = _with(item.spare_strikes, *item.lying_strikes)
    actor = actor.with_item(replace(item, lying=0, lying_strikes=(), spare_strikes=spares, dropped=False, on=""))
    return _restocked(actor, item, stock, item.lying - item.lying_strikes.count(SILVER_STRIKES))


def mended(actor: Fighter, item: Item, stock: str) -> Fighter:
    """With the one in hand and every spare as good as new."""
    actor = actor.with_item(replace(item, wear=Wear.SOUND, strikes=0, spare_strikes=()))
    return _restocked(actor, item, stock, item.broken_spares)


def _restocked(actor: Fighter, item: Item, stock: str, more: int) -> Fighter:
    """A command that leaves out the material still means the stack that the weapons came from."""
    stock = stock if actor.spares(stock) is not None else item.stock or stock
    if not (more and stock):
        return actor
    return next_in_hand(actor.with_stock(stock, (actor.spares(stock) or 0) + more), item.id, stock)


def _item(actor: Fighter, id: str) -> Item:
    return actor.item(id) or Item(id)


def _with(strikes: tuple[int, ...], *more: int) -> tuple[int, ...]:
    return tuple(sorted(filter(None, strikes + more)))
