"""A character as it sits down at a table."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.aether.combat.prepare import OwnedWeapon, own
from pommel.games.aether.equipment.gear import AMMUNITION
from pommel.games.aether.equipment.reading import WEAPONS
from pommel.games.aether.equipment.weapon import Arm, Setup
from pommel.games.aether.state import AMMUNITION_SLOTS, WEAPON_SLOTS, Fighter
from pommel.kernel import Catalog, Referee


def outfit(
    referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """Weapons start loaded, and fill the slots in order. One to throw has only the spares listed."""
    weapons = [own(referee, arm, setup.catalog) for arm in arms]
    pouches = list(creature.pouches or ())
    for owned in weapons:
        if creature.item(owned.arm.id):
            continue
        weapon, slots = owned.arm.weapon, owned.fresh.slots
        stowed = slots > 0 and creature.slots_used + slots > WEAPON_SLOTS
        creature = owned.opened(creature.with_item(replace(owned.fresh, stowed=stowed)))
        if weapon.has_spares:
            creature = creature.with_more_stock(weapon.name, 0)
        if owned.supply and not owned.item(creature).stowed and owned.supply.stock not in pouches:
            pouches.append(owned.supply.stock)
    for name, count in ammunition.items():
        creature = creature.with_stock(_stock_name(name, weapons, setup.catalog), count)
    return replace(creature, pouches=tuple(pouches[:AMMUNITION_SLOTS]))


def _stock_name(name: str, weapons: Sequence[OwnedWeapon], catalog: Catalog) -> str:
    if listed := catalog.get(AMMUNITION, name) or catalog.get(AMMUNITION, f"{name}s") or catalog.get(WEAPONS, name):
        return listed.name
    needed = [stock for each in weapons if each.supply for stock, _ in each.supply.needs]
    known = {each.lower(): each for each in [*(ammo.name for ammo in catalog.values(AMMUNITION)), *needed]}
    if name.lower() not in known:
        hint = suggestion(name.lower(), known) or f" Choose from {', '.join(known)}, or a thrown weapon."
        raise BadInput(f"There is no ammunition {quoted(name)}.{hint}", field="ammunition")
    return known[name.lower()]
