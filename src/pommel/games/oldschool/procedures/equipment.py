"""Looking after weapons: loading, mending, picking up and taking in hand."""

from msgspec.structs import replace

from pommel.games.oldschool.combat.ammunition import load, stock_name
from pommel.games.oldschool.combat.attack import check_usable
from pommel.games.oldschool.combat.prepare import ready
from pommel.games.oldschool.combat.stacks import LYING_WEAR, next_in_hand, stack_of, with_strikes
from pommel.games.oldschool.combat.two_weapons import armed
from pommel.games.oldschool.conditions import DISARMED
from pommel.games.oldschool.equipment.weapon import Setup
from pommel.games.oldschool.state import SILVER_STRIKES, Item, Scene, Tie, Wear
from pommel.kernel import Play
from pommel.toolkit import procedures
from pommel.toolkit.magazines import assumed_empty
from pommel.toolkit.procedures import nothing_to_recover, procedure


@procedure("Load a crossbow.", "heavy crossbow", follows=True)
def reload(setup: Setup, scene: Scene, play: Play) -> Scene:
    readied, actor = ready(play, setup.main, setup.catalog, None), scene.actor
    if not readied.supply.capacity:
        play.forbid("loading", f"{readied.id} needs no loading.")
        return scene
    if actor.item(readied.id) is None and readied.situation.loaded is None:
        actor = actor.with_item(assumed_empty(play, Item(readied.id)))
    check_usable(play, readied, actor)
    actor = load(play, readied.supply, readied.supply.opened(actor))
    play.verdict("loaded")
    return scene.with_actor(actor)


@procedure("Mend a broken weapon or a cut line.", "light mace --broken", follows=True)
def repair(setup: Setup, scene: Scene, play: Play) -> Scene:
    id, situation = setup.main.id, setup.situation
    described = Item(id, wear=Wear.BROKEN if situation.broken else Wear.SOUND, strikes=situation.strikes or 0)
    item = scene.actor.item(id) or described
    if scene.actor.timing:
        play.forbid("wear", "Nothing is mended in the middle of a fight. End the fight first.")
    if item.wear is Wear.DESTROYED:
        play.forbid("wear", f"{id} is destroyed, and past repair.")
    elif item.wear is Wear.SOUND and not (item.strikes or item.spare_strikes):
        thrown = " Recover those that were thrown first." * bool(item.lying_strikes)
        play.forbid("wear", f"{id} needs no repair.{thrown}")
    procedures.repair(play, "wear", f"every {id} at hand" if item.spare_strikes else id)
    actor = scene.actor.with_item(replace(item, wear=Wear.SOUND, strikes=0, spare_strikes=()))
    if item.broken_spares and (stock := stack_of(actor, item, stock_name(setup.catalog, setup.main))):
        actor = next_in_hand(actor.with_more_stock(stock, item.broken_spares), id, stock)
    return scene.with_actor(actor)


@procedure(
    "Pick up a thrown or dropped weapon.",
    "dagger --state fight.json",
    follows=True,
    lead_in="attack oldschool dagger --thrown --spares 2 --state fight.json",
)
def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Each comes back as worn as it fell."""
    scene.target.need(frozenset([LYING_WEAR]))
    actor, item = DISARMED.end(scene.actor), scene.actor.state_of(setup.main.id)
    if item.on:
        play.forbid("entangling-weapons", f"{item.id} is still wrapped round {item.on}.")
    elif not (item.lying or item.dropped or (DISARMED.on(scene.actor) and not actor.at_table)):
        nothing_to_recover(play, "ammunition", setup.main.weapon.name)
    actor = actor.busy(play, "round", "wielder", "picking up a weapon")
    stock, broken = (
        stack_of(actor, item, stock_name(setup.catalog, setup.main)),
        item.lying_strikes.count(SILVER_STRIKES),
    )
    spares = with_strikes(item.spare_strikes, *item.lying_strikes)
    actor = actor.with_item(replace(item, lying=0, lying_strikes=(), spare_strikes=spares, dropped=False, on=""))
    actor = procedures.recover(play, "ammunition", actor, stock or item.id, max(item.lying, 1), item.lying - broken)
    if broken:
        play.effect("silver", f"Broken among them: {broken}.")
    return scene.with_actor(next_in_hand(actor, item.id, stock) if item.lying > broken else actor)


@procedure("Take up a weapon, or change its grip.", "bastard sword --grip one")
def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Hold this weapon, and the secondary hand's if one is named, and nothing else."""
    weapons, actor = [each for each in armed(play, setup) if each], scene.actor
    actor.check_able(play, "round", "wielder")
    for supply in [each.supply for each in weapons]:
        actor = supply.opened(actor)
        item = supply.item(actor)
        if item.dropped or item.wear is Wear.DESTROYED or (supply.stacks and actor.spares(supply.stock) == 0):
            play.forbid("wear", f"{item.id} is not to hand: it is {', '.join(item.status()) or 'gone'}.")
    if actor.bond(Tie.NET):
        actor = actor.busy(play, "cut-net", "wielder", "getting a weapon out in a net")
    ids = tuple([each.id for each in weapons])
    play.begin(f"Wield {' and '.join(ids)}")
    for each in weapons:
        play.effect("weapon-size", f"{each.id} is in {'both hands' if each.wielding.hands > 1 else 'one hand'}.")
    play.verdict("wielded")
    actor = actor.altering(ids[0], grip=setup.situation.grip if len(ids) == 1 else None)
    return scene.with_actor(replace(DISARMED.end(actor), held=ids))
