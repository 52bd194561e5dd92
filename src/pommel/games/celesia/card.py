"""A weapon on paper: its facts, its card, and whether a character can wield it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pommel.errors import Illegal, MissingFigures
from pommel.games.celesia.contests import trait_bonuses
from pommel.games.celesia.groups import GROUPS
from pommel.games.celesia.hands import multiweapon_penalties
from pommel.games.celesia.hold import (
    Arm,
    Mode,
    Setup,
    hands_needed,
    is_proficient,
    oversize_penalty,
    own_size,
)
from pommel.games.celesia.scale import Quality, stepped
from pommel.games.celesia.situation import Grip
from pommel.games.celesia.splash import splash_dc
from pommel.games.celesia.traits import TRAITS
from pommel.games.celesia.use import increment_ft, ready
from pommel.games.celesia.weapon import Kind, Weapon
from pommel.kernel.referee import Referee
from pommel.kernel.sheets import Facts, Finding, Line
from pommel.kernel.steps import shown, total


def _critical(weapon: Weapon) -> str:
    return f"{weapon.threat}-20/x{weapon.multiplier}" if weapon.threat < 20 else f"x{weapon.multiplier}"


def _types(weapon: Weapon) -> str:
    return " or ".join(" and ".join(types) for types in weapon.types)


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
    return Facts(
        name=weapon.name,
        type=weapon.kind,
        damage="" if weapon.dice is None else f"{weapon.dice} {short}".rstrip(),
        critical="" if weapon.dice is None else _critical(weapon),
        range=f"{range_ft} ft." if range_ft else "",
        price=weapon.price_gp,
        hands=0 if weapon.kind is Kind.NATURAL else 1 + two_hands,
        tags=(
            weapon.category,
            weapon.group,
            *(group for group in ("monk", "thrown") if group in weapon.traits),
        ),
        traits=weapon.listed,
        single_use=weapon.kind is Kind.SPLASH,
        merits=merits if weapon.weight_lb is None else merits | {"weight": -weapon.weight_lb},
    )


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, situation = setup.main.weapon, setup.situation
    size, quality = own_size(weapon, situation), situation.quality
    steps = size - weapon.size
    factor, scaled = Fraction(2) ** steps, "size-scaling" if steps else ""
    yield Line("Kind", f"{size} {weapon.category} {weapon.kind} weapon", "proficiency")
    if weapon.dice is None:
        yield Line("Damage", "not given in the book")
    else:
        yield Line(
            "Damage", f"{stepped(referee, weapon.dice, steps)} {_types(weapon) or 'by ammunition'}", scaled
        )
        yield Line("Critical", _critical(weapon), "critical")
    if weapon.range_ft or "thrown" in weapon.traits:
        yield Line("Range", f"{increment_ft(referee, weapon, steps)} ft. increments", scaled or "range")
    if weapon.misfire_value:
        burst = f", {weapon.burst_ft} ft. burst" if weapon.burst_ft else ""
        yield Line("Misfire", f"{'1-' * (weapon.misfire_value > 1)}{weapon.misfire_value}{burst}", "misfire")
    if weapon.capacity:
        yield Line(
            "Capacity", str(weapon.capacity), "firearm-loading" if weapon.kind is Kind.FIREARM else "turn"
        )
    if weapon.dc:
        yield Line("Save DC", str(splash_dc(weapon.dc, situation.bab)), "splash-dc")
    if weapon.group:
        known = weapon.group in GROUPS
        yield Line(
            "Group",
            weapon.group + ("" if known else " (no critical effect)"),
            f"group-{weapon.group}" * known,
        )
    for group in "monk", "thrown":
        if group in weapon.traits:
            yield Line("Special group", group, f"group-{group}")
    if quality is not Quality.STANDARD:
        yield Line("Quality", f"{quality.name.lower()}, {quality:+} to attack", "quality")
    if weapon.kind is not Kind.NATURAL:
        price, weight = weapon.price_gp, weapon.weight_lb
        yield Line(
            "Price",
            "unknown" if price is None else f"{shown(price * factor * quality.price_factor)} gp",
            scaled,
        )
        yield Line("Weight", "unknown" if weight is None else f"{shown(weight * factor)} lb.", scaled)


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    situation, hands = setup.situation, 0
    worn = [arm for arm in arms if "free-hand" in arm.weapon.traits and not arm.weapon.unarmed]
    light = []
    for arm in arms:
        larger = own_size(arm.weapon, arm.situation) - situation.size
        light.append(larger < 0 or arm.weapon.kind is Kind.NATURAL or arm.weapon.unarmed)
        if "free-hand" not in arm.weapon.traits:
            needed = hands_needed(referee, arm.weapon, larger)
            hands += 2 if needed and arm.situation.grip is Grip.TWO else needed
        yield from _alone(setup, arm, larger, light[-1], referee)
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
    if len(arms) == 2 and hands <= situation.hands:
        for arm, step in zip(arms, multiweapon_penalties(light[1], situation.two_weapon_feat), strict=True):
            yield Finding(step.rule, f"In a {step.label}: {step.value}.", arm.id, penalty=step.value)


def _alone(setup: Setup, arm: Arm, larger: int, light: bool, referee: Referee) -> Iterator[Finding]:
    weapon, situation = arm.weapon, arm.situation
    try:
        use = ready(referee, arm, setup.figures, situation.grip)
    except (Illegal, MissingFigures) as refusal:
        yield Finding(getattr(refusal, "rule", "wielding"), str(refusal), arm.id, allowed=False)
        return
    grip = ("no hand", "one hand", "two hands")[use.hold.hands]
    reach = f", reach {use.reach_ft} ft." if use.hold.mode is Mode.MELEE else "."
    numbers = use.numbers
    bonus = total(numbers.damage) + numbers.dice.flat
    damage = "+".join(map(str, numbers.dice.pools)) + (f"{bonus:+}" if bonus else "")
    yield Finding(
        "wielding", f"Used in {grip}: {total(numbers.attack):+} to attack, {damage} damage{reach}", arm.id
    )
    if light:
        yield Finding("light-weapon", "It is light: easier in the off hand, and usable in a grapple.", arm.id)
    if penalty := oversize_penalty(referee, use.hold.larger):
        yield Finding("oversized", f"It is {larger} sizes too large: {penalty}.", arm.id, penalty=penalty)
    if not is_proficient(weapon, situation):
        yield Finding(
            "proficiency", f"Not proficient with this {weapon.category} weapon: -4.", arm.id, penalty=-4
        )
    elif situation.race.lower() in weapon.traits.get("racial", ()):
        yield Finding("racial", f"Proficient through {situation.race} weapon familiarity.", arm.id)
    if situation.potency > situation.quality.max_potency:
        most = f"{situation.quality.name.capitalize()} quality holds potency +{situation.quality.max_potency} at most."
        yield Finding("potency", most, arm.id)
    if "monk" in weapon.traits:
        yield Finding("monk", "A monk can use it with unarmed abilities.", arm.id)
    for name in dict.fromkeys(name for id in weapon.traits for name in TRAITS[id].checks):
        for step in trait_bonuses(arm, name):
            yield Finding(step.rule, f"{step.value:+} for {name.replace('-', ' ')}.", arm.id)
