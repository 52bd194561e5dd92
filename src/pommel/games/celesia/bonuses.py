"""What the wielder and the weapon's make add to attack and damage."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.games.celesia.columns import WEAPONS
from pommel.games.celesia.hold import Hold, Mode, is_familiar, is_trained, oversize_penalty
from pommel.games.celesia.situation import Ability, Grip, Situation
from pommel.games.celesia.weapon import Category, Kind, Weapon
from pommel.kernel.referee import Referee
from pommel.kernel.setup import Catalog
from pommel.kernel.steps import Step, counted

_ABILITIES = {
    Mode.MELEE: (Ability.STRENGTH, Ability.DEXTERITY),
    Mode.THROWN: (Ability.STRENGTH, Ability.DEXTERITY, Ability.WISDOM),
    Mode.PROJECTILE: (Ability.DEXTERITY, Ability.WISDOM),
}
_HALF, _HALF_AGAIN = Fraction(1, 2), Fraction(3, 2)
_FACTOR_NAMES = {1: "", _HALF: " halved", _HALF_AGAIN: " × 1.5"}


def _modifier(situation: Situation, ability: Ability) -> int:
    return {"str": situation.strength, "dex": situation.dex, "wis": situation.wis}[ability]


def _propulsion(strength: int, name: str = "Strength") -> Step:
    if strength < 0:
        return Step("propulsive", name, strength)
    return Step("propulsive", f"half {name}", strength // 2)


def abilities(mode: Mode, propulsive: bool) -> tuple[Ability, ...]:
    """Those that an attack draws on."""
    return _ABILITIES[mode] + (Ability.STRENGTH,) * propulsive


def substituted(situation: Situation, mode: Mode, propulsive: bool) -> Ability | None:
    """The ability that the substitute replaces for damage: the one asked for, or else the weakest if that gains."""
    if situation.substitute is None:
        return None
    if situation.substitute_for:
        return situation.substitute_for if situation.substitute_for in abilities(mode, propulsive) else None
    weakest = min(_ABILITIES[mode], key=lambda each: _modifier(situation, each))
    return weakest if situation.substitute > _modifier(situation, weakest) else None


def lack_of_training(referee: Referee, weapon: Weapon, situation: Situation, catalog: Catalog) -> Step | None:
    if is_trained(weapon, situation):
        return None
    if is_familiar(weapon, situation):
        return Step("racial", "not proficient", -4, why_not=f"{situation.race} weapon familiarity gives proficiency")
    for each in situation.proficiencies:
        if each.lower() not in tuple(Category) and catalog.get(WEAPONS, each) is None:
            referee.not_applied("proficiency", f"{each}, in --proficiencies: it is neither a category nor a weapon")
    return Step("proficiency", "not proficient", -4)


def attack_bonuses(
    referee: Referee, situation: Situation, hold: Hold, kind: Kind, propulsive: bool, untrained: Step | None
) -> tuple[Step, ...]:
    quality = Step("quality", f"{situation.quality.name.lower()} quality", int(situation.quality))
    potency = Step("potency", "potency rune", situation.potency)
    if situation.potency and situation.quality:
        why = "only the higher of quality and potency counts"
        if situation.potency > situation.quality:
            quality = replace(quality, why_not=why)
        else:
            potency = replace(potency, why_not=why)
    aimed = kind in (Kind.RANGED, Kind.FIREARM) and hold.mode is not Mode.MELEE
    return counted(
        Step("attack-roll", "base attack bonus", situation.bab),
        *(Step("attack-roll", each.name.capitalize(), _modifier(situation, each)) for each in _ABILITIES[hold.mode]),
        _propulsion(situation.strength) if propulsive else None,
        Step("attack-roll", f"{situation.size} wielder", situation.size.attack),
        quality,
        potency,
        untrained,
        Step("oversized", "oversized weapon", oversize_penalty(referee, hold.larger)),
        Step("two-handed-ranged", "two hands", 2) if aimed and hold.grip is Grip.TWO and hold.larger <= 0 else None,
    )


def damage_bonuses(
    referee: Referee, situation: Situation, hold: Hold, kind: Kind, propulsive: bool
) -> tuple[Step, ...]:
    if kind is Kind.SPLASH:
        return ()
    rule, factor = _factor(referee, hold, kind)
    replaced = substituted(situation, hold.mode, propulsive)
    steps, exact, substitute = [], Fraction(0), situation.substitute or 0
    for ability in _ABILITIES[hold.mode]:
        source, name, modifier = rule, ability.name.capitalize(), _modifier(situation, ability)
        if ability is replaced:
            source, name, modifier = "ability-substitution", f"substitute for {name}", substitute
        scaled = modifier * factor if modifier > 0 else modifier
        steps.append(Step(source, name + _FACTOR_NAMES[factor if modifier > 0 else 1], scaled // 1))
        exact += scaled
    halves = exact // 1 - sum(step.value for step in steps)
    steps.append(Step(rule, "halves added up", referee.decide("ability-rounding", each=0, together=halves)))
    if propulsive:
        swapped = replaced is Ability.STRENGTH
        push = _propulsion(substitute, "substitute for Strength") if swapped else _propulsion(situation.strength)
        more = push.value * factor // 1 if push.value > 0 else push.value
        steps.append(replace(push, value=referee.decide("propulsive-strength", plain=push.value, multiplied=more)))
    return counted(*steps, Step("potency", "potency rune", situation.potency))


def _factor(referee: Referee, hold: Hold, kind: Kind) -> tuple[str, Fraction | int]:
    """The rule that gives ability damage, and what it multiplies a bonus by."""
    two_hands = hold.grip is Grip.TWO
    if hold.mode is not Mode.MELEE:
        if two_hands and hold.light:
            two_hands = referee.decide("light-ranged", both=True, attack=False)
        return f"damage-{hold.mode}", _HALF_AGAIN if two_hands else 1
    if kind is Kind.NATURAL:
        if two_hands:
            return "natural-attacks", _HALF_AGAIN
        return "natural-multiweapon", _HALF if hold.grip is Grip.OFF else 1
    if hold.grip is Grip.OFF:
        return "damage-off-hand", _HALF
    if two_hands and hold.light:
        return "light-weapon", 1
    return "damage-melee", _HALF_AGAIN if two_hands else 1
