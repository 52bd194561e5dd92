"""What the wielder and the weapon's make add to attack and damage."""

from fractions import Fraction

from msgspec.structs import replace

from pommel.games.celesia.combat.wielding import Wielding, is_familiar, is_trained, oversize_penalty
from pommel.games.celesia.equipment.reading import WEAPONS
from pommel.games.celesia.equipment.sizes import size_bonus
from pommel.games.celesia.equipment.weapon import Arm, Category, Kind, Weapon
from pommel.games.celesia.options import Ability, AttackMode, Grip, Situation
from pommel.games.celesia.traits.hooks import ExtraAbility
from pommel.kernel import Catalog, Referee, Step, counted, reused, whole_total
from pommel.messages import Message

_ABILITIES = {
    AttackMode.MELEE: (Ability.STRENGTH, Ability.DEXTERITY),
    AttackMode.THROWN: (Ability.STRENGTH, Ability.DEXTERITY, Ability.WISDOM),
    AttackMode.PROJECTILE: (Ability.DEXTERITY, Ability.WISDOM),
}
_HALF, _HALF_AGAIN = Fraction(1, 2), Fraction(3, 2)
_FACTOR_NAMES = {1: "", _HALF: " halved", _HALF_AGAIN: " × 1.5"}


def _modifier(situation: Situation, ability: Ability) -> int:
    return {"str": situation.strength, "dex": situation.dex, "wis": situation.wis}[ability]


def abilities(mode: AttackMode, extra: ExtraAbility | None) -> tuple[Ability, ...]:
    """Those that an attack draws on."""
    return _ABILITIES[mode] + ((extra.ability,) if extra else ())


def substituted(situation: Situation, mode: AttackMode, extra: ExtraAbility | None) -> Ability | None:
    """The ability that the substitute replaces for damage: the one asked for, or else the weakest if that gains."""
    if situation.substitute is None:
        return None
    if situation.substitute_for:
        return situation.substitute_for if situation.substitute_for in abilities(mode, extra) else None
    weakest = min(_ABILITIES[mode], key=lambda each: _modifier(situation, each))
    return weakest if situation.substitute > _modifier(situation, weakest) else None


def lack_of_training(referee: Referee, weapon: Weapon, situation: Situation, catalog: Catalog) -> Step | None:
    if is_trained(weapon, situation):
        return None
    if is_familiar(weapon, situation):
        return Step("racial", "not proficient", -4, why_not=f"{situation.race} weapon familiarity gives proficiency")
    for each in situation.proficiencies:
        if each.lower() not in tuple(Category) and catalog.get(WEAPONS, each) is None:
            why = Message("{}, in {proficiencies}: it is neither a category nor a weapon", each)
            referee.not_applied("proficiency", why)
    return Step("proficiency", "not proficient", -4)


@reused
def attack_bonuses(
    referee: Referee,
    situation: Situation,
    wielding: Wielding,
    kind: Kind,
    extra: ExtraAbility | None,
    untrained: Step | None,
) -> tuple[Step, ...]:
    quality = Step("quality", f"{situation.quality.name.lower()} quality", int(situation.quality))
    potency = Step("potency", "potency rune", situation.potency)
    if situation.potency and situation.quality:
        why = "only the higher of quality and potency counts"
        if situation.potency > situation.quality:
            quality = replace(quality, why_not=why)
        else:
            potency = replace(potency, why_not=why)
    aimed = kind in (Kind.RANGED, Kind.FIREARM) and wielding.mode is not AttackMode.MELEE
    return counted(
        Step("attack-roll", "base attack bonus", situation.bab),
        *(
            Step("attack-roll", each.name.capitalize(), _modifier(situation, each))
            for each in _ABILITIES[wielding.mode]
        ),
        extra.attack(extra.ability.name.capitalize(), _modifier(situation, extra.ability)) if extra else None,
        Step("attack-roll", f"{situation.size} wielder", size_bonus(situation.size)),
        quality,
        potency,
        untrained,
        Step("oversized", "oversized weapon", oversize_penalty(referee, wielding.larger)),
        Step("two-handed-ranged", "two hands", 2)
        if aimed and wielding.grip is Grip.TWO and wielding.larger <= 0
        else None,
    )


@reused
def damage_bonuses(
    referee: Referee, situation: Situation, wielding: Wielding, kind: Kind, extra: ExtraAbility | None
) -> tuple[Step, ...]:
    if kind is Kind.SPLASH:
        return ()
    rule, factor = _factor(referee, wielding, kind)
    replaced = substituted(situation, wielding.mode, extra)
    steps, exact, substitute = [], Fraction(0), situation.substitute or 0
    for ability in _ABILITIES[wielding.mode]:
        source, name, modifier = rule, ability.name.capitalize(), _modifier(situation, ability)
        if ability is replaced:
            source, name, modifier = "ability-substitution", f"substitute for {name}", substitute
        scaled = modifier * factor if modifier > 0 else modifier
        steps.append(Step(source, name + _FACTOR_NAMES[factor if modifier > 0 else 1], scaled // 1))
        exact += scaled
    halves = exact // 1 - sum(step.value for step in steps)
    steps.append(Step(rule, "halves added up", referee.decide("ability-rounding", each=0, together=halves)))
    if extra:
        name, modifier = extra.ability.name.capitalize(), _modifier(situation, extra.ability)
        name, modifier = (f"substitute for {name}", substitute) if replaced is extra.ability else (name, modifier)
        steps.append(extra.damage(referee, name, modifier, factor))
    return counted(*steps, Step("potency", "potency rune", situation.potency))


def dexterity_lost(referee: Referee, arm: Arm, wielding: Wielding, extra: ExtraAbility | None, change: int) -> int:
    """What a change to the Dexterity modifier comes to in damage, once the grip has multiplied it."""
    situations = replace(arm.situation, dex=arm.situation.dex + change), arm.situation
    after, before = (damage_bonuses(referee, each, wielding, arm.weapon.kind, extra) for each in situations)
    return whole_total(after) - whole_total(before)


def _factor(referee: Referee, wielding: Wielding, kind: Kind) -> tuple[str, Fraction | int]:
    """The rule that gives ability damage, and what it multiplies a bonus by."""
    two_hands = wielding.grip is Grip.TWO
    if wielding.mode is not AttackMode.MELEE:
        if two_hands and wielding.light:
            two_hands = referee.decide("light-ranged", both=True, attack=False)
        return f"damage-{wielding.mode}", _HALF_AGAIN if two_hands else 1
    if kind is Kind.NATURAL:
        if two_hands:
            return "natural-attacks", _HALF_AGAIN
        return "natural-multiweapon", _HALF if wielding.grip is Grip.OFF else 1
    if wielding.grip is Grip.OFF:
        return "damage-off-hand", _HALF
    if two_hands and wielding.light:
        return "light-weapon", 1
    return "damage-melee", _HALF_AGAIN if two_hands else 1
