"""A character as it sits down at a table."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.games.celesia.combat.ammunition import thrown_supply
from pommel.games.celesia.combat.prepare import ready
from pommel.games.celesia.combat.two_weapons import is_drawn
from pommel.games.celesia.equipment.gear import AMMUNITION
from pommel.games.celesia.equipment.reading import WEAPONS
from pommel.games.celesia.equipment.weapon import Arm, Setup, Weapon
from pommel.games.celesia.state import Fighter
from pommel.kernel import Referee


def outfit(
    referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """Weapons start loaded, the first ones in hand; one to throw has no spares unless they are listed."""
    held, shots = list(creature.held or ()), set()
    for arm in arms:
        if arm.weapon.dice is None:
            continue
        readied = ready(referee, arm, setup.catalog, arm.situation.grip)
        shots |= {readied.supply.stock} if readied.supply else set()
        if creature.item(arm.id):
            continue
        if arm.weapon.throws:
            readied = replace(readied, supply=thrown_supply(arm.weapon))
            creature = _with_one_to_throw(creature, arm.weapon)
        creature = readied.opened(creature.with_item(readied.fresh))
        fits = is_drawn(readied) and len(held) + readied.wielding.hands <= setup.situation.hands
        if fits and (not held or (readied.wielding.light and not arm.weapon.shoots)):
            held += [arm.id] * readied.wielding.hands
    for name, count in ammunition.items():
        listed = setup.catalog.get(AMMUNITION, name) or setup.catalog.get(WEAPONS, name)
        known = listed.name if listed else next((each for each in shots if each.lower() == name.lower()), None)
        creature = creature.with_stock(known or setup.catalog.find(AMMUNITION, name).name, count)
    second = next((id for id in held if id != held[0]), "")
    return replace(creature, held=tuple(sorted(held)), off_hand=creature.off_hand or second)


def _with_one_to_throw(creature: Fighter, weapon: Weapon) -> Fighter:
    """Its stock is counted. Those drawn free are thrown straight from the stock, and come by the pack."""
    more = 0 if thrown_supply(weapon).capacity else weapon.pack
    return creature.with_more_stock(weapon.name, more)
