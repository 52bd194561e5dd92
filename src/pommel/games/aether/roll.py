"""The attack roll, which is the damage: its dice, those that advantage fixes, and its bonuses."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from pommel.dice.pool import Formula, Pool
from pommel.games.aether import hold
from pommel.games.aether.handling import Handling
from pommel.games.aether.hooks import Edge
from pommel.games.aether.measures import lean
from pommel.games.aether.weapon import WEAPON_SKILLS, Score
from pommel.kernel.cells import Rider
from pommel.kernel.damage import Term, terms
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.steps import Amount, Step, counted, shown, total


class Roll(Struct, frozen=True):
    """`dice` and `fixed` are the weapon's own, which an `untrained` wielder halves. `extra` dice are always
    rolled in full."""

    dice: tuple[Term, ...]
    fixed: tuple[Step, ...]
    extra: tuple[Term, ...]
    bonuses: tuple[Step, ...]
    edges: tuple[Edge, ...]
    untrained: bool


def halved(referee: Referee, amount: Amount) -> Amount:
    return lean(referee.decide("halving", half=Fraction(amount // 1, 2), whole=Fraction(amount // 2)))


def riders(handling: Handling) -> tuple[Rider, ...]:
    arm = handling.kit.arm
    return (arm.printed.riders if arm.printed else arm.weapon.riders) + arm.situation.damage_dice


def _edges(handling: Handling, rushed: bool, prone: bool) -> tuple[Edge, ...]:
    situation, form = handling.kit.arm.situation, handling.form
    sources = (
        Edge("rushed-attack", "the attack is rushed", -rushed),
        Edge("advantage", "a firearm fired prone", int(prone and form.skill == "firearm")),
        Edge("advantage", "partial cover", -(situation.cover and not form.ignores_defense)),
        Edge("advantage", "the GM's call", situation.advantage),
        Edge("advantage", "the GM's call", -situation.disadvantage),
    )
    return form.edges + tuple([edge for edge in sources if edge.by])


def _pools(sides: list[int]) -> tuple[Pool, ...]:
    return tuple([Pool(count, each) for each, count in Counter(sides).items()])


def _fix(referee: Referee, dice: Formula, maximised: int, net: int) -> tuple[tuple[Pool, ...], list[Step]]:
    """The dice left to roll, and steps for those that are set. The largest are set first."""
    sides = sorted([pool.sides for pool in dice.pools for _ in range(pool.count)], reverse=True)
    aside, rest = sides[:maximised], sides[maximised:]
    steps = [Step("meteor-hammer", f"{Formula(_pools(aside))} at its maximum", sum(aside))] if aside else []
    count = len(rest) if abs(net) > 1 else 0
    if abs(net) == 1:
        usual = min((len(sides) + 1) // 2, len(rest))
        count = referee.decide("meteor-dice", usual=usual, rest=(len(rest) + 1) // 2)
    if count:
        label = f"{Formula(_pools(rest[:count]))} set to {'maximum' if net > 0 else '1' + 's' * (count > 1)}"
        steps.append(Step("advantage", label, sum(rest[:count]) if net > 0 else count))
    return _pools(rest[count:]), steps


def _bonuses(referee: Referee, handling: Handling) -> tuple[Step, ...]:
    arm, situation = handling.kit.arm, handling.kit.arm.situation
    own: tuple[Step, ...] = ()
    if not arm.printed:
        score, value = hold.score(referee, arm, handling.form.score)
        own = (
            Step("dex" if score is Score.DEX else "attack", score, lean(value)),
            Step("quality", f"{situation.quality} quality", situation.quality.bonus),
        )
    return counted(
        *own,
        *[Step("attack", rider.words or "extra damage", rider.dice.flat) for rider in riders(handling)],
        Step("attack", "the GM's attack bonus", lean(situation.attack_bonus)),
        Step("attack", "the GM's damage bonus", lean(situation.damage_bonus)),
    )


def roll_of(referee: Referee, handling: Handling, rushed: bool, prone: bool) -> Roll:
    arm, form = handling.kit.arm, handling.form
    dice, rule, label, points = form.dice, form.rule, "as printed" if arm.printed else "fixed", 1
    if form.scales:
        points, skill = hold.proficiency(arm.situation, form.skill, form.use)
        label, scaled = f"{skill} proficiency {points}:", dice.times(max(points, 1))
        # A flat bonus beside dice is added once; a blowgun's lone 1 stands for a die.
        dice = Formula(scaled.pools, dice.flat) if dice.pools else scaled
        rule = rule if form.skill in WEAPON_SKILLS else "exotic-proficiency"
    edges = _edges(handling, rushed, prone)
    pools, fixed = _fix(referee, dice, form.maximised, sum([edge.by for edge in edges]))
    flat = counted(Step(rule, "the weapon's bonus" if dice.pools else label.rstrip(":"), dice.flat))
    extra = [term for each in riders(handling) for term in terms("attack", each.words or "extra", each.dice)]
    return Roll(
        terms(rule, label, Formula(pools)),
        tuple(fixed) if dice.pools else flat,
        (*form.extra, *extra),
        (flat if dice.pools else ()) + _bonuses(referee, handling),
        edges,
        untrained=not points,
    )


def thrown_dice(play: Play, roll: Roll) -> tuple[tuple[Term, ...], tuple[Step, ...]]:
    """The dice and bonuses to deal. An untrained wielder's die is rolled here, since it alone is halved."""
    if not roll.untrained:
        return roll.dice + roll.extra, roll.fixed + roll.bonuses
    full = total(roll.fixed) + sum([play.roll(each.rule, "untrained die", each.pool) for each in roll.dice])
    half = Step("attack", f"no proficiency: half of {shown(full)}", halved(play, full))
    return roll.extra, (half, *roll.bonuses)
