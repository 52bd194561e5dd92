"""A weapon on paper: its facts and its card."""

from collections.abc import Iterator

from pommel.games.oldschool.combat.to_hit import BANDS
from pommel.games.oldschool.combat.wielding import either_hand, hands_needed, length_ft
from pommel.games.oldschool.equipment.materials import (
    brittle,
    check_material,
    clumsy,
    price_gp,
    shot_price_gp,
    tarnishes,
)
from pommel.games.oldschool.equipment.weapon import ARMOR_TYPES, Kind, Setup, Weapon, size_of
from pommel.games.oldschool.options import Material, Situation
from pommel.kernel import Amount, Catalog, Facts, Line, Referee, shown
from pommel.toolkit.cards import measured

_MAN_SIZED = Situation()


def facts(weapon: Weapon, catalog: Catalog) -> Facts:
    letters = "/".join(each[0].upper() if each.endswith("ing") else each for each in weapon.types)
    merits: dict[str, Amount] = {"range": max(weapon.ranges_ft, default=0), "smallness": -weapon.size}
    large = weapon.dice_large if weapon.features.affects_large else None
    merits["damage against Large"] = large.mean if large else 0
    merits["armor defense"] = -sum(weapon.armor_defense)
    if weapon.melee:
        merits |= {"speed": -(weapon.speed or 0), "length": length_ft(weapon, _MAN_SIZED)}
        merits["space"] = -(weapon.space_ft or 0)
    if weapon.weight_lb is not None:
        merits["weight"] = -weapon.weight_lb
    tags = {
        weapon.kind.value: True,
        "missile": bool(weapon.ranges_ft),
        "thrown": bool(weapon.ranges_ft) and weapon.kind is not Kind.LAUNCHED,
        "entangling": weapon.entangles,
        **{trait.tag: True for trait, _ in weapon.traits if trait.tag},
        weapon.proficiency: bool(weapon.proficiency),
    }
    return Facts(
        name=weapon.name,
        type="melee" if weapon.melee else "ranged",
        damage="" if weapon.dice is None else f"{weapon.dice} {letters}".rstrip(),
        range=f"{'/'.join(map(str, weapon.ranges_ft))} ft." if weapon.ranges_ft else "",
        price=weapon.price_gp,
        hands=hands_needed(weapon, _MAN_SIZED)[0],
        tags=(str(weapon.size), *(tag for tag, applies in tags.items() if applies)),
        traits=weapon.traits.listed,
        merits=merits,
    )


def _hands(weapon: Weapon, situation: Situation) -> str:
    hands, _ = hands_needed(weapon, situation)
    if hands == 1:
        return "either hand" if either_hand(weapon, situation) else "the primary hand"
    return "two hands" if hands == 2 else "too big"


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, situation = setup.main.weapon, setup.situation
    check_material(referee, weapon, situation)
    yield Line("Kind", f"{size_of(weapon, situation)} {weapon.kind} weapon", "weapon-size")
    yield Line("Hands", f"{_hands(weapon, situation)}, for a {situation.size} wielder", "weapon-size")
    yield Line("Damage", _damage(weapon), "damage-by-size")
    if weapon.speed:
        yield Line("Speed factor", str(situation.speed or weapon.speed), "speed-factor")
    if weapon.length_ft:
        listed = f" (listed as {shown(weapon.length_ft)} ft. or more)" * weapon.length_varies
        yield Line("Length", f"{shown(length_ft(weapon, situation))} ft.{listed}", "length")
    if weapon.space_ft:
        yield Line("Space", f"{shown(weapon.space_ft)} ft.", "space")
    if weapon.ranges_ft:
        yield from _missile(weapon)
    for label, row in ("Armor defense", weapon.armor_defense), ("When thrown", weapon.armor_defense_thrown):
        if row:
            yield Line(label, " ".join(f"{type}:{row[type]:+}" for type in ARMOR_TYPES), "armor-defense")
    if weapon.proficiency:
        yield Line("Proficiency", weapon.proficiency, "similar-weapons")
    if weapon.kind is not Kind.NATURAL:
        yield from _costs(setup, referee)
    if weapon.assigned:
        yield Line("Model-assigned", weapon.assigned)


def _damage(weapon: Weapon) -> str:
    if weapon.dice is None:
        return "1d4 a round in a strangle-hold" if weapon.garrote else "none"
    large = f"{weapon.dice_large} against" if weapon.features.affects_large else "no effect on"
    return f"{weapon.dice}, {large} Large; {' or '.join(weapon.types) or 'no type'}"


def _missile(weapon: Weapon) -> Iterator[Line]:
    rate = weapon.fire_rate
    yield Line("Fire rate", f"{rate.numerator}/{rate.denominator}", "fire-rate")
    bands = [f"{name} {end} ft." for (name, _), end in zip(BANDS, weapon.ranges_ft, strict=False)]
    if weapon.features.arc_factor > 1:
        bands.append(f"arcing {weapon.ranges_ft[-1] * weapon.features.arc_factor} ft.")
    yield Line("Range", ", ".join(bands), "range")


def _costs(setup: Setup, referee: Referee) -> Iterator[Line]:
    weapon, situation = setup.main.weapon, setup.situation
    special = "" if situation.material is Material.ORDINARY else situation.material.value
    if special:
        flaws = ["wielded as improvised"] * bool(clumsy(weapon, situation))
        flaws += ["destroyed by a natural 1"] * brittle(referee, weapon, situation)
        if tarnishes(weapon, situation):
            flaws.append("broken by its third hit")
        yield Line("Material", ", ".join([situation.material.adjective, *flaws]), special)
    yield Line("Price", measured(price_gp(referee, weapon, situation), "gp"), special)
    if weapon.kind is Kind.LAUNCHED:
        each = shot_price_gp(referee, setup.catalog, weapon, situation)
        cost = "price unknown" if each is None else f"{shown(each)} gp each"
        yield Line("Ammunition", f"{weapon.ammunition}, {cost}", special or "ammunition")
    yield Line("Weight", measured(weapon.weight_lb, "lb."))
