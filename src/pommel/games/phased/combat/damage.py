"""What an ordinary hit deals."""

from collections.abc import Sequence

from pommel.dice.pool import Formula, Pool
from pommel.games.phased.combat.bonuses import bonuses
from pommel.games.phased.combat.wielding import Wielding
from pommel.games.phased.traits.hooks import Figure
from pommel.kernel import Damage, Referee, Step, Term, counted, terms


def _weapon_dice(referee: Referee, used: Wielding, dice: Formula) -> tuple[Term, ...]:
    """As many as the proficiency level gives."""
    standing = used.standing
    if used.arm.printed:
        return terms("weapon-entry", "as printed,", dice)
    if standing.level:
        return terms(standing.rule, f"{standing.why}:", dice.times(used.profile.damage_dice[standing.level - 1]))
    single = Formula(tuple(Pool(1, pool.sides) for pool in dice.pools[:1]))
    limited = referee.decide("one-die", entry=Formula(dice.pools), single=single)
    return terms("non-proficient", "Non-Proficient:", limited)


def damage_of(
    referee: Referee, used: Wielding, wielded: Sequence[Wielding], dice: Formula, type: str
) -> tuple[Damage, int]:
    """With how many of its leading terms are the weapon's own."""
    weapon, situation, printed = used.arm.weapon, used.arm.situation, used.arm.printed
    rolled = own = _weapon_dice(referee, used, dice)
    steps = [Step("weapon-entry", "as printed" if printed else "weapon", dice.flat)]
    steps += () if printed else bonuses(referee, Figure.DAMAGE, wielded, used)
    for rider in (*weapon.riders, *(printed.riders if printed else ()), *situation.damage_dice):
        label = f"extra {rider.words}".rstrip()
        rolled += terms("attack-roll", label, rider.dice)
        steps.append(Step("attack-roll", label, rider.dice.flat))
    steps.append(Step("attack-roll", "GM's bonus", situation.damage_bonus))
    return Damage(rolled, counted(*steps), type=type), len(own)
