"""A weapon on paper: its facts and its card."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from pommel.games.aether.combat.action_costs import quickened
from pommel.games.aether.combat.ammunition import Supply
from pommel.games.aether.combat.prepare import form_of, own
from pommel.games.aether.combat.wielding import check_material, sized_for
from pommel.games.aether.equipment.borrowing import completed
from pommel.games.aether.equipment.damage_types import SHARP
from pommel.games.aether.equipment.gear import ARMOR
from pommel.games.aether.equipment.sizes import GRADES, Size
from pommel.games.aether.equipment.stat_lines import printed_bonus
from pommel.games.aether.equipment.units import metres, money, seconds
from pommel.games.aether.equipment.weapon import Arm, Category, Setup, Weapon
from pommel.games.aether.options import AttackMode, Score
from pommel.games.aether.traits.hooks import Form
from pommel.kernel import Amount, Catalog, Facts, Line, Referee, shown
from pommel.toolkit.cards import measured


def facts(weapon: Weapon, catalog: Catalog) -> Facts:
    weapon = completed(weapon, catalog)
    usual, features = weapon.usual, weapon.features
    merits: dict[str, Amount] = {
        "reach": features.reach_m if AttackMode.MELEE in weapon.attacks else 0,
        "range": weapon.range.normal_m if weapon.range else 0,
        "speed": Fraction(-usual.time, 2),
        "ease of wielding": -(features.strength_needed or 0),
        "ease of training": -(weapon.category in (Category.EXOTIC, Category.MECHANICAL)),
    }
    if features.capacity:
        merits["capacity"] = features.capacity
    kinds = ["melee" if mode is AttackMode.MELEE else "ranged" for mode in weapon.attacks]
    tags = (weapon.category, *(each.skill for each in weapon.attacks.values()), *weapon.attacks, *kinds)
    return Facts(
        name=weapon.name,
        type="shield" if features.shield and not usual.dice else kinds[0],
        damage="" if usual.dice is None else f"{usual.dice} {weapon.type}".removesuffix(f" {SHARP}"),
        range=str(weapon.range or ""),
        price=weapon.price,
        hands=1 + features.two_handed,
        tags=tuple(dict.fromkeys(map(str, tags))) if usual.dice else (weapon.category,),
        traits=weapon.traits.listed,
        single_use=weapon.single_use,
        merits=merits if weapon.weight_lb is None else merits | {"weight": -weapon.weight_lb},
    )


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    situation, grade = setup.situation, GRADES[setup.situation.quality]
    owned = own(referee, replace(setup.main, situation=replace(situation, blunt=False)), setup.catalog)
    arm, weapon = owned.arm, owned.arm.weapon
    size = sized_for(referee, weapon, situation)
    check_material(referee, situation)
    yield Line("Kind", f"{weapon.category}, sized for {size} creatures", "relative-size")
    if shield := weapon.features.shield:
        yield Line("Armor", f"+{shown(setup.catalog.find(ARMOR, shield))} while unfurled", "collapsing-shield")
    for mode in weapon.modes if weapon.usual.dice else ():
        yield _attack_line(referee, arm, mode.capitalize(), mode)
        if mode is AttackMode.MELEE and weapon.features.may_bludgeon:
            yield _attack_line(referee, replace(arm, situation=replace(situation, blunt=True)), "Blunt", mode)
    if owned.supply:
        yield from _supply_lines(referee, owned.supply, situation.dex)
    yield Line("Slots", str(owned.fresh.slots), "equipped-slots")
    if weapon.bodily:
        return
    material = situation.material or grade.material or "not adamantite"
    quality = f"{situation.quality} ({shown(grade.bonus, signed=True)})"
    yield Line("Quality", f"{quality}, {material}; Appraisal DR {grade.appraisal_dr}", "quality")
    yield Line("Price", measured(weapon.price and weapon.price * grade.price_factor, "A"), "quality")
    yield Line("Weight", measured(_weight_lb(referee, weapon, size), "lb."), "relative-size")


def extent(form: Form) -> str:
    return f"range {form.range}" if form.range else f"reach {metres(form.reach_m)}"


def _attack_line(referee: Referee, arm: Arm, label: str, mode: AttackMode) -> Line:
    form = form_of(referee, arm, mode)
    dice = f"{form.dice} × {form.skill} proficiency" if form.scales else str(form.dice)
    if arm.printed and (bonus := printed_bonus(arm.printed)):
        dice = f"{dice}{shown(bonus, signed=True)}" if form.dice.pools else shown(bonus)
    dice += "".join(f" + {term.pool}" for term in form.extra)
    dice += "" if form.score is Score.NONE or arm.printed else f" + {form.score}"
    time = seconds(quickened(referee, form.time, arm.situation.dex))
    return Line(label, f"{dice}, {form.type}; {time}; {extent(form)}", form.rule)


def _supply_lines(referee: Referee, supply: Supply, dex: Amount) -> Iterator[Line]:
    feed = supply.feed
    if supply.price is not None:
        yield Line("Each shot", money(supply.price), "ammunition")
    if supply.capacity:
        time = quickened(referee, feed.time, dex)
        whole = seconds(time * supply.capacity if feed.singly else time)
        yield Line("Reload", f"{supply.capacity} in {whole}" + f", {seconds(time)} each" * feed.singly, feed.rule)
    if feed.chamber:
        yield Line("Chambering", seconds(quickened(referee, feed.chamber, dex)), feed.rule)


def _weight_lb(referee: Referee, weapon: Weapon, size: Size) -> Fraction | None:
    if weapon.weight_lb is None:
        return None
    steps = size - (weapon.innate_size or Size.MEDIUM)
    factor = referee.decide("resized-weight", double=Fraction(2) ** steps, half_again=Fraction(3, 2) ** steps)
    return weapon.weight_lb * factor
