"""What a character has in hand and in stock as it joins a table."""

from collections.abc import Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.phased.combat.ammunition import with_spares
from pommel.games.phased.combat.switching import arranged
from pommel.games.phased.combat.two_weapons import secondary_name, together
from pommel.games.phased.combat.wielding import Wielding, wielding_of
from pommel.games.phased.equipment.reading import WEAPONS
from pommel.games.phased.equipment.weapon import Arm, Setup
from pommel.games.phased.options import Role
from pommel.games.phased.state import Fighter, Item, Location
from pommel.kernel import Referee
from pommel.parsing.documents import slug


def outfit(
    referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """It wields what its options name; else what it still has in hand; else, if it had no weapon, its first.
    It has as many of a weapon to throw as it carries, unless it is given a count."""
    referee = Referee(referee.house.strict())  # An illegal pair would be refused at every attack.
    new = [arm for arm in arms if creature.item(arm.id) is None]
    creature = with_spares(creature, new)
    for arm in new:
        if arm.weapon.melee and arm.weapon.stock and not arm.printed and arm.situation.spares is None:
            creature = creature.with_more_stock(arm.weapon.stock, 1)
    for name, count in ammunition.items():
        creature = creature.with_stock(_stock_named(name, arms, setup), count)
    was_armed = bool(creature.items)
    creature = replace(creature, items=tuple(creature.item(arm.id) or Item(arm.id) for arm in arms))
    named = setup.situation.primary or setup.situation.secondary
    if was_armed and not named:
        return arranged(referee, creature, _still_wielded(referee, creature, setup, arms))
    return arranged(referee, creature, _first_wielded(referee, setup, arms), [arm.id for arm in arms])


def _still_wielded(referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm]) -> list[Wielding]:
    wielded: list[Wielding] = []
    for arm, item in zip(arms, creature.items, strict=True):
        if item.place is Location.WIELDED:
            gripped = replace(arm, situation=replace(arm.situation, grip=item.grip))
            wielded.insert(item.role is Role.SECONDARY, wielding_of(referee, gripped, setup.catalog))
    return wielded


def _first_wielded(referee: Referee, setup: Setup, arms: Sequence[Arm]) -> tuple[Wielding, ...]:
    if not arms:
        return ()
    situation, left = setup.situation, list(arms)

    def carried(name: str) -> Arm:
        wanted = setup.other_arm(name).weapon.name
        arm = next((each for each in left if each.weapon.name == wanted), None)
        if arm is None:
            raise BadInput(f"{wanted} is to be wielded, but is not carried. Add it to the character's weapons.")
        left.remove(arm)
        return arm

    chosen = [carried(situation.primary) if situation.primary else left.pop(0)]
    chosen += [carried(secondary_name(situation.secondary, chosen[0].id))] if situation.secondary else []
    return together(referee, chosen, setup)


def _stock_named(name: str, arms: Sequence[Arm], setup: Setup) -> str:
    stocks = set()
    for weapon in chain((arm.weapon for arm in arms), setup.catalog.values(WEAPONS)):
        if weapon.stock and slug(weapon.stock).removesuffix("s") == slug(name).removesuffix("s"):
            return weapon.stock
        stocks.add(weapon.stock)
    hint = suggestion(name, stocks)
    raise BadInput(f"No weapon shoots or is thrown as {quoted(name)}.{hint}", field="ammunition")
