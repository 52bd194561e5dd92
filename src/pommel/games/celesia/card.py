"""A weapon on paper: its facts, its card, and whether a character can wield it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.errors import Illegal, MissingFigures
from pommel.games.celesia.gear import AMMUNITION
from pommel.games.celesia.groups import GROUPS
from pommel.games.celesia.hands import multiweapon_penalties
from pommel.games.celesia.harm import Powder, in_words
from pommel.games.celesia.hold import (
    Arm,
    Mode,
    Setup,
    hands_needed,
    is_familiar,
    is_proficient,
    oversize_penalty,
    price_gp,
    size_steps,
    sizes_larger,
)
from pommel.games.celesia.scale import Quality, Size, stepped
from pommel.games.celesia.situation import Grip
from pommel.games.celesia.splash import splash_dc
from pommel.games.celesia.state import in_acts
from pommel.games.celesia.supply import fitting
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.use import Use, increment_ft, ready
from pommel.games.celesia.weapon import Kind, Weapon
from pommel.kernel.referee import Referee
from pommel.kernel.sheets import Facts, Finding, Line
from pommel.kernel.steps import shown, total


def _critical(weapon: Weapon) -> str:
    return f"{weapon.threat}-20/x{weapon.multiplier}" if weapon.threat < 20 else f"x{weapon.multiplier}"


def _types(weapon: Weapon) -> str:
    return " or ".join(map(in_words, weapon.types))


def _special_groups(weapon: Weapon) -> list[str]:
    return [group for group in ("monk", "thrown") if group in weapon.traits]


def facts(weapon: Weapon) -> Facts:
    range_ft = weapon.range_ft or weapon.traits.get("thrown", (0,))[0]
    two_hands = weapon.size > 0 or (weapon.group == "bow" and not weapon.capacity)
    short = "/".join(
        "&".join(each[0].upper() if each.endswith("ing") else each for each in both) for both in weapon.types
    )
    merits = {"range": range_ft, "reliability": -weapon.misfire_value, "capacity": weapon.capacity}
    merits |= {
        "lightness": weapon.size < 0,
        "ease of training": -("simple", "martial", "exotic").index(weapon.category),
    }
    ranged = "ranged" if weapon.kind in (Kind.FIREARM, Kind.SPLASH) else ""
    return Facts(
        name=weapon.name,
        type=weapon.kind,
        damage="" if weapon.dice is None else f"{weapon.dice} {short}".rstrip(),
        critical="" if weapon.dice is None else _critical(weapon),
        range=f"{range_ft} ft." if range_ft else "",
        price=weapon.price_gp,
        hands=0 if weapon.kind is Kind.NATURAL else 1 + two_hands,
        tags=tuple(filter(None, (weapon.category, weapon.group, *_special_groups(weapon), ranged))),
        traits=weapon.listed,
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
        cost = "unknown" if price is None else f"{shown(price)} gp{pack}"
        yield Line("Price", cost, scaled)
        yield Line("Weight", "unknown" if weight is None else f"{shown(weight * factor)} lb.", scaled)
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
    yield Line("Critical", _critical(weapon), "critical")
    if weapon.range_ft or "thrown" in weapon.traits:
        yield Line("Range", f"{increment_ft(referee, weapon, steps)} ft. increments", scaled or "range")
    if weapon.misfire_value:
        burst = f", {weapon.burst_ft} ft. burst" if weapon.burst_ft else ""
        yield Line("Misfire", f"{'1-' * (weapon.misfire_value > 1)}{weapon.misfire_value}{burst}", "misfire")
    if weapon.kind is Kind.SPLASH:
        yield Line("Splash", str(weapon.splash), "splash-margin")
    if weapon.burn:
        yield Line("Next round", str(weapon.burn), "splash-dc")
    if weapon.dc:
        yield Line("Save DC", str(splash_dc(weapon.dc, setup.situation.bab)), "splash-dc")


def _supply_lines(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, powder = setup.main.weapon, setup.situation.powder
    if weapon.dice is not None:
        # A card describes the weapon even to someone who could not use it.
        lenient = Referee(referee.house.lenient())
        supply = ready(lenient, setup.main, setup.catalog, None).supply
        if supply and supply.capacity:
            time = "a 1-round action" if supply.slow else in_acts(supply.acts)
            yield Line("Capacity", str(supply.capacity), supply.rule)
            yield Line("Loading", f"{time} for {supply.batch}", supply.rule)
    kinds = [
        each
        for each in fitting(referee, weapon, setup.catalog)
        if "scatter" in weapon.traits or "pellets" not in each.traits
    ]
    if weapon.muzzle_loaded:
        kinds += filter(None, (setup.catalog.get(AMMUNITION, f"{each} powder") for each in Powder))
    for ammo in kinds:
        yield Line("Ammunition", f"{ammo.name}: {ammo.offer(powder)}", "ammunition")


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    situation, hands = setup.situation, 0
    worn = [arm for arm in arms if "free-hand" in arm.weapon.traits and not arm.weapon.unarmed]
    light = []
    for arm in arms:
        larger = sizes_larger(arm.weapon, arm.situation)
        light.append(larger < 0 or arm.weapon.bodily)
        if "free-hand" not in arm.weapon.traits:
            needed = hands_needed(referee, arm.weapon, larger)
            hands += 2 if needed and arm.situation.grip is Grip.TWO else needed
        yield from _alone(setup, arm, referee)
    if len(arms) > 1:
        yield Finding(
            "wielding",
            f"Together they take {hands} of {situation.hands} hands.",
            "",
            hands <= situation.hands,
        )
    if len(worn) > situation.hands:
        yield Finding("free-hand", "A hand wears only one Free-Hand weapon.", allowed=False)
    elif worn and hands >= situation.hands:
        yield Finding("free-hand", "Every hand is full, so it cannot attack.", worn[0].id, allowed=False)
    if len(arms) == 2 and hands + len(worn) <= situation.hands:
        for arm, step in zip(arms, multiweapon_penalties(light[1], situation.two_weapon_feat), strict=True):
            text = f"In a multiweapon attack, as the {step.label.partition(', ')[2]}: {step.value}."
            yield Finding(step.rule, text, arm.id, penalty=step.value)


def _alone(setup: Setup, arm: Arm, referee: Referee) -> Iterator[Finding]:
    weapon, situation = arm.weapon, arm.situation
    try:
        use = ready(referee, replace(arm, situation=replace(situation, distance=0)), setup.catalog, situation.grip)
    except (Illegal, MissingFigures) as refusal:
        yield Finding(getattr(refusal, "rule", "wielding"), str(refusal), arm.id, allowed=False)
        return
    yield Finding("wielding", _summary(use), arm.id)
    if use.hold.light:
        yield Finding("light-weapon", "It is light: easier in the off hand, and usable in a grapple.", arm.id)
    if penalty := oversize_penalty(referee, use.hold.larger):
        yield Finding(
            "oversized",
            f"It is {use.hold.larger} sizes larger than the wielder: {penalty}.",
            arm.id,
            penalty=penalty,
        )
    if not is_proficient(weapon, situation):
        yield Finding("proficiency", f"Not proficient with this {weapon.category} weapon: -4.", arm.id, penalty=-4)
    elif is_familiar(weapon, situation):
        yield Finding("racial", f"Proficient through {situation.race} weapon familiarity.", arm.id)
    if situation.potency > situation.quality.max_potency:
        quality = situation.quality
        most = f"{quality.name.capitalize()} quality usually holds potency +{quality.max_potency} at most."
        yield Finding("potency", most, arm.id)
    if "double" in weapon.traits:
        main, off = multiweapon_penalties(True, situation.two_weapon_feat)
        yield Finding("double", f"Both ends can attack together, at {main.value} and {off.value}.", arm.id)
    if "monk" in weapon.traits:
        yield Finding("monk", "A monk can use it with unarmed abilities.", arm.id)
    for id in weapon.traits:
        if TRAITS[id].checks:
            yield Finding(id, TRAITS[id].text, arm.id)


def _summary(use: Use) -> str:
    numbers = use.numbers
    grip = ("no hand", "one hand", "two hands")[use.hold.hands]
    damage = numbers.dice + Formula(flat=int(total(numbers.damage)))
    reach = f", reach {use.reach_ft} ft" if use.hold.mode is Mode.MELEE else ""
    return f"Takes {grip}: {total(numbers.attack):+} to attack, {damage} damage{reach}."
