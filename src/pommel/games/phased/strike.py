"""One weapon's attack: whether it reaches, what it rolls, and when it resolves."""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from pommel.errors import MissingFigures
from pommel.games.phased.harm import Wound, critical_damage, wound_of
from pommel.games.phased.profile import Profile, ProtectionRule
from pommel.games.phased.state import Guard
from pommel.games.phased.traits import ATTACK, CRITICAL_RANGE
from pommel.games.phased.use import Use, modifiers, speed_of
from pommel.games.phased.weapon import Weapon
from pommel.kernel import Check, Outcome, Play, Referee, Step, counted, total, whole_total


class Span(Enum):
    """Where the target stands, for one weapon."""

    REACH = auto()
    NORMAL = auto()
    LONG = auto()
    BEYOND = auto()


class Strike(Struct, frozen=True, kw_only=True, eq=False):
    """`threat` is the lowest natural roll that is critical."""

    use: Use
    span: Span
    attack: tuple[Step, ...]
    threat: int
    speed: int
    wound: Wound

    @property
    def expends(self) -> bool:
        return self.span is not Span.REACH and bool(self.use.weapon.stock)


def span_of(weapon: Weapon, distance_ft: int | None) -> Span:
    distance_ft = distance_ft or 0
    if weapon.melee and distance_ft <= weapon.reach_ft:
        return Span.REACH
    if weapon.range is None or distance_ft > weapon.range.long_ft:
        return Span.BEYOND
    return Span.NORMAL if distance_ft <= weapon.range.normal_ft else Span.LONG


def out_of_range(strike: Strike) -> str:
    weapon = strike.use.weapon
    most = f"carries {weapon.range.long_ft}" if weapon.range else f"reaches {weapon.reach_ft}"
    return f"The target is {strike.use.arm.situation.distance} ft. away, and {strike.use.arm.id} {most} ft."


def strike_of(referee: Referee, use: Use, wielded: Sequence[Use], profile: Profile) -> Strike:
    weapon, situation, printed = use.weapon, use.arm.situation, use.arm.printed
    if weapon.dice is None:
        raise MissingFigures(f"{weapon.name} has no damage in the catalog, so it cannot attack. Add its die.")
    if printed and printed.attack is not None:
        own: tuple[Step, ...] = (Step("attack-roll", "as printed", printed.attack),)
    else:
        own = (_combat_bonus(use), *modifiers(referee, ATTACK, wielded, use))
    span = span_of(weapon, situation.distance)
    far = weapon.range is not None and span in (Span.LONG, Span.BEYOND)
    circumstances = (
        Step("range", "long range", profile.long_range_penalty * far),
        Step("attack-roll", "GM's bonus", situation.attack_bonus),
    )
    threat = weapon.critical[0] if weapon.critical else profile.critical.natural
    if not (printed and printed.critical):
        threat -= int(total(modifiers(referee, CRITICAL_RANGE, wielded, use)))
    return Strike(
        use=use,
        span=span,
        attack=counted(*own, *circumstances),
        threat=min(max(threat, 2), 20),
        speed=speed_of(referee, wielded, use),
        wound=wound_of(referee, use, wielded, profile),
    )


def _combat_bonus(use: Use) -> Step:
    standing, bonus = use.standing, use.arm.situation.combat_bonus
    if standing.has_combat_bonus:
        return Step(standing.rule, f"Combat Bonus, {standing.why}", bonus)
    return Step(standing.rule, "Combat Bonus", bonus, why_not=standing.why)


def check_of(referee: Referee, strike: Strike, guard: tuple[Guard, ...]) -> Check:
    defense = (
        Step("attack-roll", "defense", strike.use.arm.situation.defense),
        *(each.step for each in guard),
    )
    return Check(
        "attack-roll",
        "attack",
        strike.attack,
        whole_total(defense),
        "defense",
        defense if guard else (),
        fails_to=1,
        passes_from=referee.decide("wide-critical", must_hit=20, hits=strike.threat),
    )


def land_critical(play: Play, wound: Wound, profile: Profile) -> None:
    if wound.protected and _negated(play, profile):
        against = f" against {wound.damage.type}" if wound.damage.type else ""
        play.effect("critical-protection", f"Critical Protection{against} makes it an ordinary hit.")
        play.verdict(Outcome.HIT)
        play.deal(wound.damage)
    else:
        play.verdict(Outcome.CRITICAL)
        play.deal(play.recall(critical_damage, wound, profile))


def _negated(play: Play, profile: Profile) -> bool:
    protection = profile.protection
    if protection.rule is ProtectionRule.ROLL:
        return play.check(Check("critical-protection", "Critical Protection", (), protection.amount)).succeeds()
    return protection.rule is ProtectionRule.ORDINARY_HIT
