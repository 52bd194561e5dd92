"""Whether a weapon reaches, and what is added to its roll."""

from collections.abc import Sequence
from enum import Enum, auto

from pommel.games.phased.combat.bonuses import bonuses
from pommel.games.phased.combat.training import Standing
from pommel.games.phased.combat.wielding import Wielding
from pommel.games.phased.equipment.weapon import Arm, Weapon
from pommel.games.phased.traits.hooks import Figure
from pommel.kernel import Referee, Step, counted


class Span(Enum):
    """Where the target stands, for one weapon."""

    REACH = auto()
    NORMAL = auto()
    LONG = auto()
    BEYOND = auto()


def span_of(weapon: Weapon, distance_ft: int | None) -> Span:
    distance_ft = distance_ft or 0
    if weapon.melee and distance_ft <= weapon.reach_ft:
        return Span.REACH
    if weapon.range is None or distance_ft > weapon.range.long_ft:
        return Span.BEYOND
    return Span.NORMAL if distance_ft <= weapon.range.normal_ft else Span.LONG


def out_of_range(arm: Arm) -> str:
    most = f"carries {arm.weapon.range.long_ft}" if arm.weapon.range else f"reaches {arm.weapon.reach_ft}"
    return f"The target is {arm.situation.distance} ft. away, and {arm.id} {most} ft."


def attack_steps(referee: Referee, used: Wielding, wielded: Sequence[Wielding], span: Span) -> tuple[Step, ...]:
    arm = used.arm
    if arm.printed and arm.printed.attack is not None:
        own = [Step("attack-roll", "as printed", arm.printed.attack)]
    else:
        own = [
            _combat_bonus(used.standing, arm.situation.combat_bonus),
            *bonuses(referee, Figure.ATTACK, wielded, used),
        ]
    far = arm.weapon.range is not None and span in (Span.LONG, Span.BEYOND)
    long_range = Step("range", "long range", used.profile.long_range_penalty * far)
    return counted(*own, long_range, Step("attack-roll", "GM's bonus", arm.situation.attack_bonus))


def _combat_bonus(standing: Standing, bonus: int) -> Step:
    if standing.has_combat_bonus:
        return Step(standing.rule, f"Combat Bonus, {standing.why}", bonus)
    return Step(standing.rule, "Combat Bonus", bonus, why_not=standing.why)
