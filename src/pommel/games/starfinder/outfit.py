"""A character as it sits down at a table: weapons loaded and in hand, and its spares counted."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.starfinder.bout import opened
from pommel.games.starfinder.gear import AMMUNITION
from pommel.games.starfinder.rows import WEAPONS
from pommel.games.starfinder.state import Battery, Fighter
from pommel.games.starfinder.supply import Feed, thrown_supply
from pommel.games.starfinder.upkeep import handled
from pommel.games.starfinder.use import Use
from pommel.games.starfinder.weapon import CHARGES, ammunition_named
from pommel.games.starfinder.wielder import Arm, Setup
from pommel.kernel import Referee
from pommel.parsing.cells import plain


def outfit(referee: Referee, actor: Fighter, setup: Setup, arms: Sequence[Arm], stocks: Mapping[str, int]) -> Fighter:
    """A stat line's thrown weapon is not counted unless the stocks name it."""
    uses = [handled(referee, replace(setup, situation=arm.situation, arm=arm)) for arm in arms]
    held = list(actor.held or ())
    for use in uses:
        arm, weapon = use.arm, use.arm.weapon
        if actor.item(arm.id) is not None:
            continue
        actor = actor.with_item(use.fresh)
        if weapon.throwable and not arm.printed:
            actor = thrown_supply(weapon).counted(actor, actor.spares(weapon.name) or 0)
        actor = opened(actor, use)
        if not (weapon.worn or arm.printed) and len(held) + weapon.hands <= setup.situation.hands:
            held += [arm.id] * weapon.hands
    for name, count in stocks.items():
        actor = _stocked(actor, setup, uses, name, count)
    return replace(actor, held=tuple(held))


def _stocked(actor: Fighter, setup: Setup, uses: Sequence[Use], name: str, count: int) -> Fighter:
    """The actor with so many of what a character file calls `name`."""
    catalog = setup.catalog
    pack = catalog.get(AMMUNITION, name.lower().replace("batteries", "battery"))
    if pack and pack.loads == CHARGES:
        others = [each for each in actor.batteries or () if each.size != pack.count]
        return actor.with_batteries([*others, *[Battery(pack.count, pack.count)] * count])
    if pack:
        return actor.with_stock(pack.name if pack.burst else pack.loads, count)
    own = (use.arm.weapon for use in uses if plain(use.arm.weapon.name) == plain(name))
    if (weapon := next(own, None) or catalog.get(WEAPONS, name)) and weapon.throwable:
        return actor.with_stock(weapon.name, count)
    known = {each.loads for each in catalog.values(AMMUNITION) if not each.burst} - {CHARGES}
    known |= {use.supply.stock for use in uses if use.supply and use.supply.feed is not Feed.BATTERY}
    if (stock := ammunition_named(name)) not in known:
        hint = suggestion(name.lower(), known) or " Name a battery, a grenade, or rounds such as small arm rounds."
        raise BadInput(f"There is no ammunition {quoted(name)}.{hint}", field="ammunition")
    return actor.with_stock(stock, count)
