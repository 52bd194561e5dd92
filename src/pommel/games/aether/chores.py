"""What stands between a wielder and its next attack, and the work that clears each thing away."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether import supply as supplies
from pommel.games.aether.clock import labour, quickened
from pommel.games.aether.handling import Handling, Kit
from pommel.games.aether.measures import CHANGE_EQUIPMENT, ticks
from pommel.games.aether.situation import Use
from pommel.games.aether.state import AMMUNITION_SLOTS, WEAPON_SLOTS, Fighter, Place
from pommel.kernel import Play

PRIMING = ticks(1)
PULLING = ticks("1.5")

Work = Callable[[Play, Fighter], Fighter]


class Chore(Struct, frozen=True):
    """`lack` is the refusal while it is undone. It has no `work` if the usual turn cannot do it, and a `free`
    one takes no time, so an attack does it on the way."""

    rule: str
    lack: str
    title: str = ""
    work: Work | None = None
    free: bool = False


def _pouches_with(kit: Kit, actor: Fighter) -> tuple[str, ...] | None:
    if kit.supply is None or kit.supply.pouched(actor):
        return actor.pouches
    return (*(actor.pouches or ()), kit.supply.stock)


def unequipped(kit: Kit, actor: Fighter) -> bool:
    return kit.item(actor).stowed or _pouches_with(kit, actor) != actor.pouches


def crowding(kit: Kit, actor: Fighter) -> str:
    """Why there is no room to equip the weapon and its ammunition; empty if there is."""
    item, free = kit.item(actor), max(WEAPON_SLOTS - actor.slots_used, 0)
    if item.stowed and item.slots > free:
        return f"{item.id} takes {item.slots} of the {WEAPON_SLOTS} weapon slots, with {free} free."
    if len(_pouches_with(kit, actor) or ()) > max(AMMUNITION_SLOTS, len(actor.pouches or ())):
        return f"Both ammunition slots are taken, by {' and '.join(actor.pouches or ())}."
    return ""


def equip(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    time = quickened(play, CHANGE_EQUIPMENT, kit.arm.situation.dex)
    actor = labour(play, actor, "equipped-slots", "equipping", kit.arm.id, time)
    if actor.task:
        return actor
    return replace(actor, pouches=_pouches_with(kit, actor)).with_item(replace(kit.item(actor), stowed=False))


def transform(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    assert kit.folding
    item, folding = kit.item(actor), kit.folding
    if folding.time:
        time = quickened(play, folding.time, kit.arm.situation.dex)
        actor = labour(play, actor, kit.mechanism, "transforming", item.id, time)
        if actor.task:
            return actor.with_item(item)
        actor = actor.unpaired()
    item = kit.shift(item, not item.shifted)
    play.effect(kit.mechanism, f"{item.id} is now {item.shifted or folding.usual}.")
    return actor.with_item(item)


def prime(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    actor = labour(play, actor, "piston-sword", "priming", kit.arm.id, PRIMING)
    return actor.with_item(replace(kit.item(actor), primed=actor.task is None))


def pull_back(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    time = quickened(play, PULLING, kit.arm.situation.dex)
    actor = labour(play, actor, "rope-dart", "pulling back", kit.arm.id, time)
    return actor if actor.task else actor.with_item(replace(kit.item(actor), place=Place.HAND))


def draw_spare(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    if play.ruling("thrown-spares") == "equip":
        time = quickened(play, CHANGE_EQUIPMENT, kit.arm.situation.dex)
        actor = labour(play, actor, "equipped-slots", "drawing another", kit.arm.id, time)
        if actor.task:
            return actor
    item, spares = kit.item(actor), kit.spares(actor)
    if spares is None:
        play.assume("spares", supplies.ENDLESS_SPARES)
    elif not spares:
        return actor
    if item.place is Place.TETHERED:
        play.effect("rope-dart", "Its cord is dropped, and a spare is drawn.")
        play.spend(1, 0)
        item = replace(item, lying=item.lying + 1)
    return actor.take_stock(kit.arm.weapon.name, 1)[0].with_item(replace(item, place=Place.HAND))


def load(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    assert kit.supply
    return supplies.load(play, actor, kit.item(actor), kit.supply, kit.arm.situation.dex)


def chamber(kit: Kit, play: Play, actor: Fighter) -> Fighter:
    assert kit.supply
    return supplies.chamber(play, actor, kit.item(actor), kit.supply, kit.arm.situation.dex)


def _equipping(kit: Kit, actor: Fighter, what: str) -> Chore:
    lack = f"{what} is not equipped. Wield {kit.arm.id} first."
    return Chore("equipped-slots", lack, "Equip", None if crowding(kit, actor) else partial(equip, kit))


def _in_hand(kit: Kit, actor: Fighter, spares_free: bool) -> Iterator[Chore]:
    item = kit.item(actor)
    if item.place in (None, Place.HAND):
        return
    spares = kit.spares(actor)
    if item.place is Place.TETHERED and not (spares and spares_free):
        yield Chore("rope-dart", f"{item.id} is out on its cord. Pull it.", "Pull back", partial(pull_back, kit))
    elif Use.THROWN not in kit.arm.weapon.ways:
        yield Chore("piston-sword", f"{item.id} has been launched. Recover it first.")
    elif spares == 0:
        advice = "Recover it, or buy more." if kit.arm.weapon.has_spares else "Recover it first."
        yield Chore("ammunition", f"{item.id} has been thrown, and there is no other. {advice}")
    else:
        lack = f"{item.id} has been thrown. Reload to draw another."
        yield Chore("equipped-slots", lack, "Draw another", partial(draw_spare, kit), spares_free)


def _ready_to_fire(kit: Kit, actor: Fighter) -> Iterator[Chore]:
    supply, item = kit.supply, kit.item(actor)
    if supply is None:
        return
    if item.loaded:
        if item.unchambered:
            lack = f"{item.id} has no round in the chamber. Chamber one first."
            yield Chore(supply.feed.rule, lack, "Chamber", partial(chamber, kit))
        return
    if shortage := supply.shortage(actor):
        yield Chore("ammunition", shortage)
    if not supply.pouched(actor):
        yield _equipping(kit, actor, f"Its ammunition, {supply.stock},")
    if supply.capacity:
        yield Chore(supply.feed.rule, f"{item.id} is empty. Reload first.", "Load", partial(load, kit))


def chores(handling: Handling, actor: Fighter, spares_free: bool) -> Iterator[Chore]:
    kit, form = handling.kit, handling.form
    item, shield = kit.item(actor), actor.shield
    if item.unfamiliar:
        lack = f"The wielder has not worked out {item.id}. Resolve mechanics first."
        yield Chore("mechanics-check", lack)
    if shield and (handling.hands > 1 or kit.arm.situation.off_hand):
        yield Chore("collapsing-shield", f"{shield.id} takes a hand while unfurled. Transform it first.")
    if item.stowed:
        yield _equipping(kit, actor, item.id)
    yield from _in_hand(kit, actor, spares_free)
    if item.lacks_blade and not form.shifted:
        yield Chore("bladebow", f"{item.id} is a bow only with both its blades. Recover the other first.")
    if kit.folding and item.shifted != form.shifted:
        lack = f"{item.id} is {item.shifted or kit.folding.usual}. Transform it first."
        yield Chore(kit.mechanism, lack, "Transform", partial(transform, kit), not kit.folding.time)
    if form.primed and not item.primed:
        yield Chore("piston-sword", f"{item.id}'s sheath is slack. Prime it first.", "Prime", partial(prime, kit))
    if form.use is Use.SHOT:
        yield from _ready_to_fire(kit, actor)
