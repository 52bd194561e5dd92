"""A weapon on paper: its facts, its card, and whether a character can wield it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from pommel.errors import Illegal, MissingFigures
from pommel.games.aether import hold
from pommel.games.aether.clock import quickened
from pommel.games.aether.gear import ARMOR
from pommel.games.aether.handling import Kit, asked_use, form_of, handle, kit_of, uses
from pommel.games.aether.harm import SHARP
from pommel.games.aether.hooks import Form
from pommel.games.aether.likeness import completed
from pommel.games.aether.measures import STANDARD_REACH_M, Size, metres, money, seconds
from pommel.games.aether.pairing import guard_of, pair_of
from pommel.games.aether.portions import combined
from pommel.games.aether.roll import roll_of
from pommel.games.aether.situation import Use
from pommel.games.aether.skills import MECHANICS_DR
from pommel.games.aether.state import AMMUNITION_SLOTS, WEAPON_SLOTS
from pommel.games.aether.supply import Supply, supply_of
from pommel.games.aether.weapon import Arm, Category, Score, Setup, Weapon
from pommel.kernel import HALF, Amount, Catalog, Facts, Finding, Line, Referee, notation, shown


def facts(weapon: Weapon, catalog: Catalog) -> Facts:
    weapon = completed(weapon, catalog)
    usual, traits, supply = weapon.usual, weapon.traits, supply_of(weapon, catalog)
    reach_m = traits.get("long", STANDARD_REACH_M - ("short" in traits)) if Use.MELEE in weapon.ways else 0
    merits: dict[str, Amount] = {
        "reach": reach_m,
        "range": weapon.range.normal_m if weapon.range else 0,
        "speed": Fraction(-usual.time, 2),
        "ease of wielding": -traits.get("strength-requirement", 0),
        "ease of training": -(weapon.category in (Category.EXOTIC, Category.MECHANICAL)),
    }
    if supply and supply.capacity:
        merits["capacity"] = supply.capacity
    if weapon.weight_lb is not None:
        merits["weight"] = -weapon.weight_lb
    kinds = ["melee" if use is Use.MELEE else "ranged" for use in weapon.ways]
    tags = (weapon.category, *(way.skill for way in weapon.ways.values()), *weapon.ways, *kinds)
    return Facts(
        name=weapon.name,
        type=kinds[0] if usual.dice or "collapsing-shield" not in traits else "shield",
        damage="" if usual.dice is None else f"{usual.dice} {weapon.type}".removesuffix(f" {SHARP}"),
        range=str(weapon.range or ""),
        price=weapon.price,
        hands=1 + ("two-handed" in traits),
        tags=tuple(dict.fromkeys(map(str, tags))) if usual.dice else (weapon.category,),
        traits=weapon.listed,
        single_use=weapon.single_use,
        merits=merits,
    )


def _extent(form: Form) -> str:
    return f"range {form.range}" if form.range else f"reach {metres(form.reach_m)}"


def _way(referee: Referee, arm: Arm, label: str, use: Use) -> Line:
    form = form_of(referee, arm, use)
    dice = f"{form.dice} × {form.skill} proficiency" if form.scales else str(form.dice)
    if arm.printed and (bonus := arm.printed.damage.flat + arm.printed.half * HALF):
        dice = f"{dice}{shown(bonus, signed=True)}" if form.dice.pools else shown(bonus)
    dice += "".join(f" + {term.pool}" for term in form.extra)
    dice += "" if form.score is Score.NONE or arm.printed else f" + {form.score}"
    time = seconds(quickened(referee, form.time, arm.situation.dex))
    return Line(label, f"{dice}, {form.type}; {time}; {_extent(form)}", form.rule)


def _loading(referee: Referee, supply: Supply, dex: Amount) -> Iterator[Line]:
    feed = supply.feed
    if supply.price is not None:
        yield Line("Each shot", money(supply.price), "ammunition")
    if supply.capacity:
        time = quickened(referee, feed.time, dex)
        whole = seconds(time * supply.capacity if feed.singly else time)
        yield Line("Reload", f"{supply.capacity} in {whole}" + f", {seconds(time)} each" * feed.singly, feed.rule)
    if feed.chamber:
        yield Line("Chambering", seconds(quickened(referee, feed.chamber, dex)), feed.rule)


def _weight(referee: Referee, weapon: Weapon, size: Size) -> str:
    if weapon.weight_lb is None:
        return "unknown"
    steps = size - (weapon.innate_size or Size.MEDIUM)
    factor = referee.decide("resized-weight", double=Fraction(2) ** steps, half_again=Fraction(3, 2) ** steps)
    return f"{shown(weapon.weight_lb * factor)} lb."


def card(setup: Setup, referee: Referee) -> Iterator[Line]:
    situation, quality = setup.situation, setup.situation.quality
    kit = kit_of(referee, replace(setup.main, situation=replace(situation, blunt=False)), setup.catalog)
    arm, weapon = kit.arm, kit.arm.weapon
    size = hold.sized_for(referee, weapon, situation)
    hold.check_material(referee, situation)
    yield Line("Kind", f"{weapon.category}, sized for {size} creatures", "relative-size")
    if shield := weapon.traits.get("collapsing-shield"):
        yield Line("Armor", f"+{shown(setup.catalog.find(ARMOR, shield))} while unfurled", "collapsing-shield")
    for use in uses(weapon) if weapon.usual.dice else ():
        yield _way(referee, arm, use.capitalize(), use)
        if use is Use.MELEE and weapon.traits.get("blunt"):
            yield _way(referee, replace(arm, situation=replace(situation, blunt=True)), "Blunt", use)
    if kit.supply:
        yield from _loading(referee, kit.supply, situation.dex)
    yield Line("Slots", str(kit.fresh.slots), "equipped-slots")
    if weapon.bodily:
        return
    material = situation.material or quality.material or "not adamantite"
    bonus = shown(quality.bonus, signed=True)
    yield Line("Quality", f"{quality} ({bonus}), {material}; Appraisal DR {quality.appraisal_dr}", "quality")
    price = "unknown" if weapon.price is None else f"{shown(weapon.price * quality.price_factor)} A"
    yield Line("Price", price, "quality")
    yield Line("Weight", _weight(referee, weapon, size), "relative-size")


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    kits, hands = [], []
    for arm in arms:
        try:
            kits.append(kit := kit_of(referee, arm, setup.catalog))
            findings, needed = _alone(referee, kit)
            hands.append(needed)
            yield from findings
            if len(arms) == 1 and arm.situation.off_hand:
                yield _with_off_hand(referee, replace(setup, arm=arm, situation=arm.situation), kit)
        except (Illegal, MissingFigures) as refusal:
            yield Finding(getattr(refusal, "rule", "attack"), str(refusal), arm.id, allowed=False)
    if len(arms) < 2:
        return
    slots = sum(kit.fresh.slots for kit in kits)
    text = f"Together they take {slots} of the {WEAPON_SLOTS} weapon slots."
    yield Finding("equipped-slots", text, allowed=slots <= WEAPON_SLOTS)
    if stocks := {kit.supply.stock for kit in kits if kit.supply}:
        text = f"Their ammunition takes {len(stocks)} of the {AMMUNITION_SLOTS} ammunition slots."
        yield Finding("equipped-slots", text, allowed=len(stocks) <= AMMUNITION_SLOTS)
    if len(arms) == 2 and hands == [1, 1] and all(hold.pairs(kit.arm.weapon) for kit in kits):
        guard = guard_of(*[kit.arm for kit in kits])
        yield Finding("dual-wielding", f"Dual-wielded, they add {guard} to Armor, and no attack.")
    elif len(arms) == 2:
        yield Finding("dual-wielding", "They cannot be dual-wielded, and are used one at a time.")


def _with_off_hand(referee: Referee, setup: Setup, kit: Kit) -> Finding:
    pair = pair_of(referee, setup, handle(referee, kit, asked_use(kit.arm)))
    assert pair
    return Finding("dual-wielding", f"Dual-wielded, {' and '.join(pair.ids)} add {pair.guard} to Armor, and no attack.")


def _alone(referee: Referee, kit: Kit) -> tuple[list[Finding], int]:
    """What there is to say of one weapon, and the hands that it takes."""
    arm, situation = kit.arm, kit.arm.situation
    if "collapsing-shield" in arm.weapon.traits:
        return [Finding("collapsing-shield", "It takes a hand while unfurled, and none while furled.", arm.id)], 0
    handling = handle(referee, kit, asked_use(arm))
    form, roll = handling.form, roll_of(referee, handling, False, bool(situation.prone))
    dice = notation(combined(roll.portions))
    time = seconds(quickened(referee, form.time, situation.dex))
    grip, slots = ("one hand", "two hands")[handling.hands - 1], kit.fresh.slots
    text = f"In {grip} and {slots} slot{'s' * (slots != 1)}: {dice} in {time}, {_extent(form)}."
    findings = [Finding("equipped-slots", text, arm.id)]
    findings += [
        Finding(each.rule, f"Disadvantage: {each.why}.", arm.id, penalty=each.by) for each in roll.edges if each.by < 0
    ]
    if roll.untrained:
        findings.append(Finding("attack", f"With no {form.skill} proficiency, its die is halved.", arm.id, penalty=-1))
    if arm.weapon.category is Category.MECHANICAL:
        text = f"Using it takes a DR {MECHANICS_DR} Mechanics check first, or being shown how."
        findings.append(Finding("mechanics-check", text, arm.id, allowed=not situation.unfamiliar))
    return findings, handling.hands
