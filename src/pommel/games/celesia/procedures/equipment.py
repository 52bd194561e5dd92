"""Looking after weapons: loading, mending, picking up and taking in hand."""

from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.games.celesia.combat.ammunition import Supply, load, next_of_stack, thrown_supply
from pommel.games.celesia.combat.drawing import take_up
from pommel.games.celesia.combat.prepare import ReadiedWeapon
from pommel.games.celesia.combat.reactions import provoke
from pommel.games.celesia.combat.turn import Matchup
from pommel.games.celesia.equipment.weapon import Kind, Setup, Weapon
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Fighter, Item, Scene, Wear
from pommel.kernel import Play, Referee, weapon_of
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit import procedures
from pommel.toolkit.magazines import assumed_empty
from pommel.toolkit.options import Shots
from pommel.toolkit.procedures import nothing_to_recover, procedure, report


class Counting(Situation, frozen=True, kw_only=True):
    shots: Shots = None


class Mending(Situation, frozen=True, kw_only=True):
    restore: Annotated[bool, option("With make whole or the Gunsmithing feat.", common=True)] = False


def _unaimed(referee: Referee, setup: Setup) -> Matchup:
    """The weapon with nobody to aim at, so that range neither refuses nor is assumed."""
    return Matchup(setup.under(replace(setup.situation, distance=0)), referee)


def in_hand(play: Play, setup: Setup, actor: Fighter, *, paid: bool = False) -> Fighter:
    """With the weapon named ready for use, which at a table may mean drawing it."""
    if actor.held is not None:
        return take_up(play, actor, _unaimed(Referee(play.house), setup).weapons, paid=paid)
    if (item := actor.item(setup.main.id)) and item.dropped:
        play.forbid(*item.out_of_reach)
    return actor


def supplied(referee: Referee, setup: Setup) -> tuple[ReadiedWeapon, Supply]:
    readied = _unaimed(referee, setup).main.readied
    if readied.supply is None and not readied.arm.weapon.throws:
        referee.forbid("ammunition", f"{readied.arm.id} is neither shot nor made for throwing.")
    return readied, readied.supply or thrown_supply(readied.arm.weapon)


@procedure("Load a weapon, or draw another to throw.", "revolver --loaded 2", follows=True)
def reload(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    """Load once, then go on while there is room, ammunition and acts, or up to `shots` loads."""
    readied, supply = supplied(play, setup)
    actor, haste = readied.opened(scene.actor), setup.situation.haste
    if readied.supply and actor.item(readied.arm.id) is None:
        empty = assumed_empty(play, supply.fresh(readied.arm.id))
        actor = actor.with_item(empty if supply.capacity else replace(empty, loaded=None))
    if not supply.thrown and not supply.hindrance(
        replace(actor, held=None), actor.item(readied.arm.id) or readied.fresh
    ):
        actor = in_hand(play, setup, actor)
    for done in range(setup.situation.shots or max(supply.capacity, 1)):
        item = actor.item(readied.arm.id) or readied.fresh
        if done and (supply.hindrance(actor, item) or supply.load_acts(actor) > actor.acts_left(haste)):
            break
        actor = load(play, actor, item, supply, haste)
    play.verdict("loaded")
    return scene.with_actor(in_hand(play, setup, actor, paid=True) if supply.thrown else actor)


@procedure("Mend a broken weapon.", "revolver --broken", follows=True)
def repair(setup: kernel.Setup[Weapon, Mending], scene: Scene, play: Play) -> Scene:
    id = setup.main.id
    if setup.situation.broken:
        scene = _unaimed(play, setup).open(scene)
    item = scene.actor.item(id) or Item(id)
    if item.spare_broken and item.wear is not Wear.BROKEN:
        procedures.repair(play, "broken", f"a spare {weapon_of(id)}")
        return scene.with_actor(scene.actor.with_item(replace(item, spare_broken=item.spare_broken - 1)))
    if item.wear is Wear.SOUND:
        play.forbid("broken", f"{id} needs no repair.")
    elif item.wear is Wear.DESTROYED:
        play.forbid("explosion", f"{id} is destroyed, and past repair.")
    elif item.wear is Wear.WRECKED and not setup.situation.restore:
        play.forbid(
            "explosion", Message("{} is wrecked: only make whole or Gunsmithing restores it. Add {restore:True}.", id)
        )
    procedures.repair(play, "broken", id)
    return scene.with_actor(scene.actor.with_item(replace(item, wear=Wear.SOUND)))


@procedure(
    "Pick up a weapon that was thrown or dropped.",
    "dagger --state fight.json",
    follows=True,
    lead_in="attack celesia dagger --thrown --state fight.json",
)
def recover(setup: Setup, scene: Scene, play: Play) -> Scene:
    actor, weapon = scene.actor, setup.main.weapon
    item = actor.item(setup.main.id)
    if item is None or not (item.dropped or (weapon.kind is not Kind.SPLASH and (item.lying or item.gone))):
        nothing_to_recover(play, "thrown", weapon.name)
        return scene
    actor = actor.acting(play, 1, setup.situation.haste, f"Picking up {item.id}")
    if item.dropped:
        report(play, f"Recover {item.id}", "maneuver", "It is picked up, for 1 act.", "recovered")
        actor = actor.with_item(replace(item, dropped=False))
    else:
        actor = _gathered(play, actor, item, weapon)
    provoke(play, actor)
    return scene.with_actor(in_hand(play, setup, actor, paid=True) if item.dropped or item.gone else actor)


def _gathered(play: Play, actor: Fighter, item: Item, weapon: Weapon) -> Fighter:
    found, to_hand = item.lying or 1, int(item.gone)
    actor = procedures.recover(play, "thrown", actor, weapon.name, found, found - to_hand)
    broken, supply = item.spare_broken + item.lying_broken, thrown_supply(weapon)
    item = replace(item, lying=0, lying_broken=0, spare_broken=broken, loaded=1 if to_hand else item.loaded)
    if not supply.capacity and item.wear is Wear.SOUND:
        item = next_of_stack(actor, item, supply)
    return actor.with_item(item)


@procedure("Take up a weapon, or change its grip.", "katana --grip two")
def wield(setup: Setup, scene: Scene, play: Play) -> Scene:
    """Hold this weapon, and the off hand's if one is named, and nothing else."""
    weapons = _unaimed(play, setup).weapons
    ids = {readied.arm.id for readied in weapons}
    actor = replace(scene.actor, held=tuple(id for id in scene.actor.held or () if id in ids))
    actor = take_up(play, actor, weapons)
    item = actor.item(setup.main.id) or weapons[0].fresh
    text = f"{item.id} takes {weapons[0].wielding.hands} of the wielder's {setup.situation.hands} hands."
    report(play, f"Wield {' and '.join(sorted(ids))}", "wielding", text, "wielded")
    return scene.with_actor(actor.with_item(replace(item, grip=None if len(weapons) > 1 else setup.situation.grip)))
