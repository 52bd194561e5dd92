"""Equipment slots: filling them for a new character, and changing what is in them."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.aether import chores
from pommel.games.aether.gear import AMMUNITION
from pommel.games.aether.handling import Kit, asked_use, handle, kit_of, opened
from pommel.games.aether.pairing import pair_of, paired
from pommel.games.aether.rows import WEAPONS
from pommel.games.aether.situation import Situation
from pommel.games.aether.state import AMMUNITION_SLOTS, WEAPON_SLOTS, Fighter, Scene
from pommel.games.aether.upkeep import taken_up
from pommel.games.aether.weapon import Arm, Weapon
from pommel.kernel import Catalog, Play, Referee, Setup
from pommel.kernel.options import scene as option


class Wielding(Situation, frozen=True, kw_only=True):
    stow: Annotated[tuple[str, ...], option("Weapons or ammunition to take out of their slots.", common=True)] = ()


def _stowing(actor: Fighter, names: Sequence[str]) -> Fighter:
    """A name with a comma in it arrives in parts, so any part of an equipped name will do."""
    equipped = [item.id for item in actor.items if item.slots and not item.stowed] + list(actor.pouches or ())
    gone = set()
    for name in names:
        whole = [each for each in equipped if each.lower() == name.lower()]
        part = [each for each in equipped if set(name.lower().split()) <= set(each.lower().replace(",", "").split())]
        if not (whole or part):
            hint = f" The slots hold {'; '.join(equipped)}." if equipped else ""
            raise BadInput(f"--stow: {quoted(name)} is not equipped.{hint}", field="stow")
        gone.add((whole or part)[0])
    items = tuple(replace(item, stowed=True) if item.id in gone else item for item in actor.items)
    actor = replace(actor, items=items, pouches=actor.pouches and tuple(p for p in actor.pouches if p not in gone))
    return actor if gone.isdisjoint(actor.paired) else actor.unpaired()


def wield(setup: Setup[Weapon, Wielding], scene: Scene, play: Play) -> Scene:
    """Equip the weapon if it needs that, then set its grip and any weapon in the other hand."""
    kit, actor = taken_up(play, setup, scene)
    situation, id = setup.situation, kit.arm.id
    handling = handle(play, kit, asked_use(kit.arm))
    pair = pair_of(play, setup, handling)
    if (shield := actor.shield) and (handling.hands > 1 or situation.off_hand):
        play.forbid("collapsing-shield", f"{shield.id} takes a hand while unfurled. Transform it first.")
    actor = _stowing(actor, situation.stow)
    play.begin(f"Wield {id}")
    if chores.unequipped(kit, actor):
        if crowding := chores.crowding(kit, actor):
            play.forbid("equipped-slots", f"{crowding} Make room with --stow.")
        actor = chores.equip(kit, play, actor)
        if actor.task:
            play.verdict("begun")
            return scene.with_actor(actor)
    actor = paired(play, actor.unpaired(), handling, pair)
    play.effect("equipped-slots", f"{id} is in {('one hand', 'both hands')[handling.hands - 1]}.")
    if actor.paired:
        play.effect("dual-wielding", f"Dual-wielding adds {actor.guard} to the wielder's Armor.")
    play.verdict("wielded")
    return scene.with_actor(actor.with_item(replace(handling.kit.item(actor), grip=situation.grip)))


def _stock_name(name: str, kits: Sequence[Kit], catalog: Catalog) -> str:
    if listed := catalog.get(AMMUNITION, name) or catalog.get(AMMUNITION, f"{name}s") or catalog.get(WEAPONS, name):
        return listed.name
    own = [ammo.name for kit in kits if kit.supply for ammo, _ in kit.supply.needs]
    known = {each.lower(): each for each in [*(ammo.name for ammo in catalog.values(AMMUNITION)), *own]}
    if name.lower() not in known:
        hint = suggestion(name.lower(), known) or f" Choose from {', '.join(known)}, or a thrown weapon."
        raise BadInput(f"There is no ammunition {quoted(name)}.{hint}", field="ammunition")
    return known[name.lower()]


def outfit(
    referee: Referee, fighter: Fighter, catalog: Catalog, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """Weapons start loaded, and fill the slots in order. One to throw has only the spares listed."""
    kits = [kit_of(referee, arm, catalog) for arm in arms]
    pouches = list(fighter.pouches or ())
    for kit in kits:
        if fighter.item(kit.arm.id):
            continue
        weapon, full = kit.arm.weapon, fighter.slots_used + kit.fresh.slots > WEAPON_SLOTS
        fighter = opened(fighter.with_item(replace(kit.fresh, stowed=full and kit.fresh.slots > 0)), kit)
        if weapon.has_spares and fighter.spares(weapon.name) is None:
            fighter = fighter.with_stock(weapon.name, 0)
        if kit.supply and not kit.item(fighter).stowed and kit.supply.stock not in pouches:
            pouches.append(kit.supply.stock)
    for name, count in ammunition.items():
        fighter = fighter.with_stock(_stock_name(name, kits, catalog), count)
    return replace(fighter, pouches=tuple(pouches[:AMMUNITION_SLOTS]))
