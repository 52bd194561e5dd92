"""The attack roll, which is the damage: its dice, those that advantage fixes, and its bonuses."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.aether import hold
from pommel.games.aether.handling import Handling
from pommel.games.aether.harm import PHYSICAL, covers, damage_type
from pommel.games.aether.hooks import Edge
from pommel.games.aether.measures import lean
from pommel.games.aether.portions import Portion
from pommel.games.aether.weapon import WEAPON_SKILLS, Score
from pommel.kernel import HALF, Amount, Play, Referee, Step, Term, counted, shown, terms, total
from pommel.parsing.cells import Rider


class Roll(Struct, frozen=True):
    """`dice` and `fixed` are the weapon's own, which an `untrained` wielder halves. `added` always counts in
    full: first the portion of the weapon's type, then one for each other type."""

    dice: tuple[Term, ...]
    fixed: tuple[Step, ...]
    added: tuple[Portion, ...]
    edges: tuple[Edge, ...]
    untrained: bool

    @property
    def portions(self) -> tuple[Portion, ...]:
        """All of it, before an untrained wielder's halving."""
        own, *others = self.added
        return Portion(own.type, self.dice + own.dice, self.fixed + own.bonuses), *others


def halved(referee: Referee, amount: Amount) -> Amount:
    return lean(referee.decide("halving", half=Fraction(amount // 1, 2), whole=Fraction(amount // 2)))


def riders_by_type(handling: Handling) -> dict[str, list[Rider]]:
    """The weapon's own type comes first, and has the riders that name none."""
    arm, own = handling.kit.arm, handling.form.type
    riders: dict[str, list[Rider]] = {own: []}
    for rider in (
        arm.printed.riders if arm.printed else arm.weapon.used_for(handling.form.use).riders
    ) + arm.situation.damage_dice:
        type = damage_type(rider.words) if rider.words[:1].isalpha() else own
        riders.setdefault(own if type == PHYSICAL and covers((type,), own) else type, []).append(rider)
    return riders


def _portion(type: str, riders: list[Rider]) -> Portion:
    dice = tuple([term for each in riders for term in terms("attack", each.words or "extra", each.dice)])
    flats = [Step("attack", each.words or "extra damage", each.dice.flat) for each in riders]
    return Portion(type, dice, counted(*flats))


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


def fix_dice(referee: Referee, dice: Formula, maximised: int, net: int) -> tuple[tuple[Pool, ...], list[Step]]:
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
    own: tuple[Step, ...]
    if arm.printed:
        own = (Step(handling.form.rule, "as printed", lean(arm.printed.damage.flat + arm.printed.half * HALF)),)
    else:
        score, value = hold.score(referee, arm, handling.form.score)
        own = (
            Step(handling.form.dex_rule if score is Score.DEX else "attack", score, lean(value)),
            Step("quality", f"{situation.quality} quality", situation.quality.bonus),
        )
    return counted(
        *own,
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
    pools, fixed = fix_dice(referee, dice, form.maximised, sum([edge.by for edge in edges]))
    flat = counted(Step(rule, "the weapon's bonus" if dice.pools else label.rstrip(":"), dice.flat))
    own, *others = [_portion(type, riders) for type, riders in riders_by_type(handling).items()]
    bonuses = (flat if dice.pools else ()) + _bonuses(referee, handling) + own.bonuses
    return Roll(
        terms(rule, label, Formula(pools)),
        tuple(fixed) if dice.pools else flat,
        (Portion(own.type, form.extra + own.dice, bonuses), *others),
        edges,
        untrained=not points,
    )


def thrown(play: Play, roll: Roll) -> tuple[Portion, ...]:
    """What there is to deal. An untrained wielder's die is rolled here, since it alone is halved."""
    if not roll.untrained:
        return roll.portions
    full = total(roll.fixed) + sum([play.roll(each.rule, "untrained die", each.pool) for each in roll.dice])
    half = Step("attack", f"no proficiency: half of {shown(full)}", halved(play, full))
    own, *others = roll.added
    return replace(own, bonuses=(half, *own.bonuses)), *others
