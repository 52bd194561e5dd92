"""Whether a character can wield these weapons, how, and at what penalty."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.errors import Illegal, MissingFigures
from pommel.games.celesia.combat.prepare import ReadiedWeapon, ready
from pommel.games.celesia.combat.two_weapons import multiweapon_penalties
from pommel.games.celesia.combat.wielding import (
    hands_needed,
    is_familiar,
    is_proficient,
    oversize_penalty,
    sizes_larger,
)
from pommel.games.celesia.equipment.weapon import Arm, Setup
from pommel.games.celesia.options import AttackMode, Grip
from pommel.kernel import Finding, Referee, total
from pommel.toolkit.cards import refused


def check(setup: Setup, arms: Sequence[Arm], referee: Referee) -> Iterator[Finding]:
    situation, hands = setup.situation, 0
    worn = [arm for arm in arms if arm.weapon.features.worn and not arm.weapon.unarmed]
    light = []
    for arm in arms:
        larger = sizes_larger(arm.weapon, arm.situation)
        light.append(larger < 0 or arm.weapon.bodily)
        if not arm.weapon.features.worn:
            needed = hands_needed(referee, arm.weapon, larger)
            hands += 2 if needed and arm.situation.grip is Grip.TWO else needed
        yield from _alone(setup, arm, referee)
    if len(arms) > 1:
        fit = hands <= situation.hands
        yield Finding("wielding", f"Together they take {hands} of {situation.hands} hands.", allowed=fit)
    if len(worn) > situation.hands:
        yield Finding("free-hand", "A hand wears only one Free-Hand weapon.", allowed=False)
    elif worn and hands >= situation.hands:
        yield Finding("free-hand", "Every hand is full, so it cannot attack.", worn[0].id, allowed=False)
    if len(arms) == 2 and hands + len(worn) <= situation.hands:
        penalties = multiweapon_penalties(light[1], situation.two_weapon_feat)
        for arm, hand, step in zip(arms, ("main", "off"), penalties, strict=True):
            text = f"In a multiweapon attack, as the {hand} hand: {step.value}."
            yield Finding(step.rule, text, arm.id, penalty=step.value)


def _alone(setup: Setup, arm: Arm, referee: Referee) -> Iterator[Finding]:
    weapon, situation = arm.weapon, arm.situation
    try:
        readied = ready(referee, replace(arm, situation=replace(situation, distance=0)), setup.catalog, situation.grip)
    except (Illegal, MissingFigures) as refusal:
        yield refused(refusal, arm.id, "wielding")
        return
    yield Finding("wielding", _summary(readied), arm.id)
    if readied.wielding.light:
        yield Finding("light-weapon", "It is light: easier in the off hand, and usable in a grapple.", arm.id)
    if penalty := oversize_penalty(referee, readied.wielding.larger):
        text = f"It is {readied.wielding.larger} sizes larger than the wielder: {penalty}."
        yield Finding("oversized", text, arm.id, penalty=penalty)
    if not is_proficient(weapon, situation):
        yield Finding("proficiency", f"Not proficient with this {weapon.category} weapon: -4.", arm.id, penalty=-4)
    elif is_familiar(weapon, situation):
        yield Finding("racial", f"Proficient through {situation.race} weapon familiarity.", arm.id)
    if situation.potency > situation.quality.max_potency:
        quality = situation.quality
        most = f"{quality.name.capitalize()} quality usually holds potency +{quality.max_potency} at most."
        yield Finding("potency", most, arm.id)
    if weapon.features.second_end:
        main, off = multiweapon_penalties(True, situation.two_weapon_feat)
        yield Finding("double", f"Both ends can attack together, at {main.value} and {off.value}.", arm.id)
    traits = weapon.traits.definitions
    yield from (Finding(trait.id, trait.finding, arm.id) for trait in traits if trait.finding)
    yield from (Finding(trait.id, trait.text, arm.id) for trait in traits if trait.checks)


def _summary(readied: ReadiedWeapon) -> str:
    numbers = readied.numbers
    grip = ("no hand", "one hand", "two hands")[readied.wielding.hands]
    damage = numbers.dice + Formula(flat=int(total(numbers.damage)))
    reach = f", reach {readied.reach_ft} ft" if readied.wielding.mode is AttackMode.MELEE else ""
    return f"Takes {grip}: {total(numbers.attack):+} to attack, {damage} damage{reach}."
