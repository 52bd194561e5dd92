"""A weapon on paper: its facts and its card."""

from collections.abc import Iterator
from fractions import Fraction

from pommel.games.celesia.combat.ammunition import fitting
from pommel.games.celesia.combat.criticals import GROUPS
from pommel.games.celesia.combat.form import increment_ft
from pommel.games.celesia.combat.prepare import ready
from pommel.games.celesia.combat.splash import source_dc
from pommel.games.celesia.combat.wielding import hands_needed, price_gp, size_steps, sizes_larger
from pommel.games.celesia.equipment.damage_types import Powder
from pommel.games.celesia.equipment.gear import AMMUNITION
from pommel.games.celesia.equipment.sizes import Quality, stepped
from pommel.games.celesia.equipment.weapon import Kind, Setup, Weapon
from pommel.games.celesia.traits.hooks import Way
from pommel.kernel import Amount, Catalog, Facts, Line, Referee
from pommel.messages import plural
from pommel.toolkit.cards import critical_notation, measured
from pommel.toolkit.damage_types import in_words
from pommel.toolkit.sizes import Size


def _types(weapon: Weapon) -> str:
    return " or ".join(map(in_words, weapon.types))


def _special_groups(weapon: Weapon) -> list[str]:
    return sorted(trait.id for trait in weapon.traits.definitions if trait.special_group)


def facts(weapon: Weapon, catalog: Catalog) -> Facts:
    range_ft = weapon.range_ft or weapon.features.thrown_ft or 0
    two_hands = weapon.size > 0 or (weapon.group == "bow" and not weapon.capacity)
    short = "/".join(
        "&".join(each[0].upper() if each.endswith("ing") else each for each in both) for both in weapon.types
    )
    merits: dict[str, Amount] = {"range": range_ft, "reliability": -weapon.misfire_value, "capacity": weapon.capacity}
    merits |= {
        "lightness": weapon.size < 0,
        "ease of training": -("simple", "martial", "exotic").index(weapon.category),
    }
    ranged = "ranged" if weapon.kind in (Kind.FIREARM, Kind.SPLASH) else ""
    return Facts(
        name=weapon.name,
        type=weapon.kind,
        damage="" if weapon.dice is None else f"{weapon.dice} {short}".rstrip(),
        critical="" if weapon.dice is None else critical_notation(weapon.threat, weapon.multiplier),
        range=f"{range_ft} ft." if range_ft else "",
        price=weapon.price_gp,
        hands=0 if weapon.kind is Kind.NATURAL else 1 + two_hands,
        tags=tuple(filter(None, (weapon.category, weapon.group, *_special_groups(weapon), ranged))),
        traits=weapon.traits.listed,
        single_use=weapon.kind is Kind.SPLASH,
        merits=merits if weapon.weight_lb is None else merits | {"weight": -weapon.weight_lb},
    )


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, situation = setup.main.weapon, setup.situation
    steps, quality = size_steps(weapon, situation), situation.quality
    scaled = "size-scaling" if steps else ""
    size = Size(max(min(weapon.size + steps, Size.COLOSSAL), Size.FINE))
    noun = "firearm" if weapon.kind is Kind.FIREARM else f"{weapon.kind} weapon"
    kind = "natural attack" if weapon.kind is Kind.NATURAL else f"{weapon.category} {noun}"
    yield Line("Kind", f"{size} {kind}", "proficiency")
    if hands := hands_needed(referee, weapon, sizes_larger(weapon, situation)):
        yield Line("Hands", f"{hands}, for a {situation.size} wielder", "wielding")
    yield from _harm_lines(setup, steps, referee)
    if weapon.group:
        rule = f"group-{weapon.group}" if weapon.group in GROUPS else ""
        yield Line("Group", weapon.group if rule else f"{weapon.group} (no critical effect)", rule)
    for group in _special_groups(weapon):
        yield Line("Special group", group, f"group-{group}")
    if quality is not Quality.STANDARD:
        yield Line("Quality", f"{quality.name.lower()}, {quality:+} to attack", "quality")
    if not weapon.bodily:
        price, weight, factor = price_gp(weapon, situation), weapon.weight_lb, Fraction(2) ** steps
        pack = f" for {weapon.pack}" if weapon.pack > 1 else ""
        yield Line("Price", measured(price, f"gp{pack}"), scaled)
        yield Line("Weight", measured(weight and weight * factor, "lb."), scaled)
    if weapon.shoots:
        yield from _supply_lines(setup, referee)


def _harm_lines(setup: Setup, steps: int, referee: Referee) -> Iterator[Line]:
    weapon, scaled = setup.main.weapon, "size-scaling" if steps else ""
    if weapon.dice is None:
        yield Line("Damage", "not given")
        return
    type = _types(weapon) or ("of the ammunition's type" if weapon.shoots else "")
    only = ", to undead and evil outsiders only" * weapon.unholy_only
    riders = "".join(f" plus {rider}" for rider in weapon.riders)
    yield Line("Damage", f"{stepped(referee, weapon.dice, steps)} {type}".rstrip() + riders + only, scaled)
    yield Line("Critical", critical_notation(weapon.threat, weapon.multiplier), "critical")
    if weapon.range_ft or weapon.features.thrown_ft is not None:
        yield Line("Range", f"{increment_ft(referee, weapon, steps)} ft. increments", scaled or "range")
    if weapon.misfire_value:
        burst = f", {weapon.burst_ft} ft. burst" if weapon.burst_ft else ""
        yield Line("Misfire", f"{'1-' * (weapon.misfire_value > 1)}{weapon.misfire_value}{burst}", "misfire")
    if weapon.kind is Kind.SPLASH:
        yield Line("Splash", str(weapon.splash), "splash-margin")
    if weapon.burn:
        yield Line("Next round", str(weapon.burn), "splash-dc")
    if weapon.dc:
        yield Line("Save DC", str(source_dc(setup.main, weapon.dc)), "splash-dc")


def _supply_lines(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, powder = setup.main.weapon, setup.situation.powder
    if weapon.dice is not None:
        # A card describes the weapon even to someone who could not use it.
        lenient = Referee(referee.house.lenient())
        supply = ready(lenient, setup.main, setup.catalog, None).supply
        if supply and supply.capacity:
            time = "a 1-round action" if supply.slow else plural(supply.acts, "act")
            yield Line("Capacity", str(supply.capacity), supply.rule)
            yield Line("Loading", f"{time} for {supply.batch}", supply.rule)
    kinds = [
        each
        for each in fitting(referee, weapon, setup.catalog)
        if weapon.traits.permit(Way.PELLETS) or "pellets" not in each.traits
    ]
    if weapon.muzzle_loaded:
        kinds += filter(None, (setup.catalog.get(AMMUNITION, f"{each} powder") for each in Powder))
    for ammo in kinds:
        yield Line("Ammunition", f"{ammo.name}: {ammo.offer(powder)}", "ammunition")
