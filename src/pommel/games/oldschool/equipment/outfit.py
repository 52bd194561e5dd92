"""A character as it sits down at a table."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.errors import BadInput, quoted, suggestion
from pommel.games.oldschool.combat.ammunition import stock_name, supply_for
from pommel.games.oldschool.combat.wielding import either_hand, hands_needed
from pommel.games.oldschool.equipment.gear import AMMUNITION
from pommel.games.oldschool.equipment.materials import of_material
from pommel.games.oldschool.equipment.reading import WEAPONS
from pommel.games.oldschool.equipment.weapon import Arm, Kind, Setup, words
from pommel.games.oldschool.options import Material
from pommel.games.oldschool.state import Fighter
from pommel.kernel import Catalog, Referee


def outfit(
    referee: Referee, creature: Fighter, setup: Setup, arms: Sequence[Arm], ammunition: Mapping[str, int]
) -> Fighter:
    """New weapons start loaded, and in hand if nothing else is. The stock of a thrown weapon counts the one in hand."""
    stocks = [stock_name(setup.catalog, arm) for arm in arms]
    new = [arm for arm in arms if creature.item(arm.id) is None]
    for arm in new:
        creature = _given(referee, setup.catalog, creature, arm)
    for name, count in ammunition.items():
        creature = creature.with_stock(_stock_named(setup.catalog, name, stocks), count)
    return replace(creature, held=creature.held or _first_in_hand(new))


def _given(referee: Referee, catalog: Catalog, creature: Fighter, arm: Arm) -> Fighter:
    if arm.weapon.leaves_hand and not arm.printed:
        stock = stock_name(catalog, arm)
        creature = creature.with_more_stock(stock, 1).altering(arm.id, stock=stock)
    return supply_for(referee, arm, catalog).opened(creature)


def _first_in_hand(arms: Sequence[Arm]) -> tuple[str, ...]:
    made = [arm for arm in arms if arm.weapon.kind is not Kind.NATURAL][:2]
    if len(made) == 2:
        first, second = made
        one_free = hands_needed(first.weapon, first.situation)[0] == 1 and not first.situation.wielder_shield
        if not (one_free and second.weapon.melee and either_hand(second.weapon, second.situation)):
            made.pop()
    return tuple(arm.id for arm in made)


def _stock_named(catalog: Catalog, name: str, carried: Sequence[str]) -> str:
    """The proper name of a stock, which may be written in the plural, or in part if one weapon's stock fits."""
    known = [*carried, *(of_material(each.name, made) for each in catalog.values(AMMUNITION) for made in Material)]
    for spelling in name, name.removesuffix("s"):
        if match := next((each for each in known if each and words(each) == words(spelling)), None):
            return match
        if (weapon := catalog.get(WEAPONS, spelling)) and weapon.leaves_hand:
            return weapon.name
    singular = name.removesuffix("s")
    fitting = {each for each in carried if singular and words(singular) <= words(each)}
    if len(fitting) == 1:
        return fitting.pop()
    plain = [each.name for each in catalog.values(AMMUNITION)]
    near = [each for each in plain if words(singular) <= words(each)]
    hint = f" Did you mean {' or '.join(near)}?" if near else suggestion(singular, plain)
    hint = hint or f" Choose from {', '.join(plain)}, or a thrown weapon."
    raise BadInput(f"There is no ammunition {quoted(name)}.{hint}", field="ammunition")
