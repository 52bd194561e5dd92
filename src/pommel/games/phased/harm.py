"""What a hit deals: the dice of a proficiency level, the critical rule and Critical Protection."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool, ways
from pommel.errors import suggestion
from pommel.games.phased.profile import CriticalRule, Profile, ProtectionRule
from pommel.games.phased.traits import DAMAGE
from pommel.games.phased.use import Use, modifiers
from pommel.kernel import Damage, Reduce, Referee, Scale, Step, Term, counted, terms

_COUNTABLE = 200_000


class Wound(Struct, frozen=True, eq=False):
    """A hit with one weapon. `own` counts the leading terms of `damage` that are the weapon's."""

    use: Use
    damage: Damage
    own: int
    protected: bool


def weapon_dice(referee: Referee, use: Use, profile: Profile) -> tuple[Term, ...]:
    dice, standing = use.weapon.dice or Formula(), use.standing
    if use.arm.printed:
        return terms("weapon-entry", "as printed,", dice)
    if standing.level:
        return terms(standing.rule, f"{standing.why}:", dice.times(profile.damage_dice[standing.level - 1]))
    single = Formula(tuple(Pool(1, pool.sides) for pool in dice.pools[:1]))
    limited = referee.decide("one-die", entry=Formula(dice.pools), single=single)
    return terms("non-proficient", "Non-Proficient:", limited)


def wound_of(referee: Referee, use: Use, wielded: Sequence[Use], profile: Profile) -> Wound:
    weapon, situation, printed = use.weapon, use.arm.situation, use.arm.printed
    dice = own = weapon_dice(referee, use, profile)
    bonuses = [Step("weapon-entry", "as printed" if printed else "weapon", (weapon.dice or Formula()).flat)]
    bonuses += () if printed else modifiers(referee, DAMAGE, wielded, use)
    for rider in (*weapon.riders, *(printed.riders if printed else ()), *situation.damage_dice):
        label = f"extra {rider.words}".rstrip()
        dice += terms("attack-roll", label, rider.dice)
        bonuses.append(Step("attack-roll", label, rider.dice.flat))
    bonuses.append(Step("attack-roll", "GM's bonus", situation.damage_bonus))
    shielded = set(situation.critical_protection)
    _note_misspelt(referee, use)
    exposed = [type for type in weapon.types or [""] if not shielded.issuperset(type.split(" and "))]
    type = next(iter(exposed or weapon.types), "")
    return Wound(use, Damage(dice, counted(*bonuses), type=type), len(own), "all" in shielded or not exposed)


def _note_misspelt(referee: Referee, use: Use) -> None:
    dealt = [type for choice in use.weapon.types for type in choice.split(" and ")]
    for type in use.arm.situation.critical_protection:
        if type not in dealt and (hint := suggestion(type, dealt)):
            referee.not_applied("critical-protection", f"Critical Protection from {type}.{hint}")


def _multiplier(use: Use, profile: Profile) -> int:
    return use.weapon.critical[1] if use.weapon.critical else profile.critical.multiplier


def critical_words(use: Use, profile: Profile) -> str:
    multiplier = _multiplier(use, profile)
    return {
        CriticalRule.DICE: f"multiplies the dice by {multiplier}",
        CriticalRule.TOTAL: f"multiplies the total by {multiplier}",
        CriticalRule.MAXIMUM: "counts the dice at their maximum",
        CriticalRule.EXTRA_DIE: "adds one die",
    }[profile.critical.rule]


def critical_damage(referee: Referee, wound: Wound, profile: Profile) -> Damage:
    damage = referee.decide(
        "critical-dice",
        all=_critical(wound, len(wound.damage.dice), profile),
        weapon=_critical(wound, wound.own, profile),
    )
    if wound.protected and profile.protection.rule is ProtectionRule.REDUCE:
        protection = Reduce("critical-protection", "Critical Protection", profile.protection.amount)
        return replace(damage, stages=(*damage.stages, protection))
    return damage


def _critical(wound: Wound, affected: int, profile: Profile) -> Damage:
    """The profile's critical rule, on the first `affected` terms."""
    damage, times = wound.damage, _multiplier(wound.use, profile)
    inside, outside = damage.dice[:affected], damage.dice[affected:]
    match profile.critical.rule:
        case CriticalRule.DICE:
            more = [Term("critical", "critical", term.pool.times(times - 1)) for term in inside if times > 1]
            return replace(damage, dice=(*inside, *more, *outside))
        case CriticalRule.EXTRA_DIE:
            more = [Term("critical", "critical", Pool(1, term.pool.sides)) for term in inside[: wound.own][:1]]
            return replace(damage, dice=(*damage.dice, *more))
        case CriticalRule.MAXIMUM:
            most = [Step("critical", f"{term.pool} at its maximum", term.pool.maximum) for term in inside]
            return replace(damage, dice=outside, bonuses=(*most, *damage.bonuses))
        case CriticalRule.TOTAL:
            return replace(damage, stages=(Scale("critical", f"critical, × {times}", times),))


def critical_mean(referee: Referee, wound: Wound, profile: Profile) -> Fraction:
    """The mean damage of a natural 20, once this target's Critical Protection has had its say."""
    rule, negated = profile.protection.rule, Fraction(0)
    if wound.protected and rule is not ProtectionRule.REDUCE:
        negated = Fraction(21 - profile.protection.amount, 20) if rule is ProtectionRule.ROLL else Fraction(1)
    return negated * _mean(wound.damage) + (1 - negated) * _mean(critical_damage(referee, wound, profile))


def _mean(damage: Damage) -> Fraction:
    dice = Formula(damage.pools)
    totals = range(dice.count, dice.maximum + 1)
    if dice.count * len(totals) > _COUNTABLE:
        # So many dice cluster too tightly for the floor at 0 to move their mean.
        middle = range(totals[(len(totals) - 1) // 2], totals[len(totals) // 2] + 1)
        return Fraction(sum(damage.settle(middle)), len(middle))
    counts = ways(*dice.pools)
    dealt = zip(damage.settle(totals), counts.values(), strict=True)
    return Fraction(sum(amount * count for amount, count in dealt), sum(counts.values()))
