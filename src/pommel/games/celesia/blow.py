"""The damage of a hit or a critical."""

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.kernel.damage import Damage, Term, terms
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.steps import Step, counted

MARGIN = 10


class Blow(Struct, frozen=True, gc=False, cache_hash=True):
    """`rest` has all but the weapon's dice. `extras` are riders of energy, each dealt on its own.
    Only a critical has a `multiplier`."""

    dice: Formula
    rest: Damage
    extras: tuple[Damage, ...]
    rule: str
    margin_rule: str
    multiplier: int = 0
    fatal_sides: int = 0
    pick: bool = False


def wound(play: Play, blow: Blow, type: str, margin: int, sparks: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
    """Deal it, and say how much each helping came to whose type is among `sparks`."""
    taken: tuple[tuple[str, int], ...] = ()
    for damage in play.recall(damages, blow, type, margin):
        dealt = play.deal(damage)
        if damage.type in sparks:
            taken += ((damage.type, int(dealt.amount())),)
    return taken


def damages(referee: Referee, blow: Blow, type: str, margin: int) -> tuple[Damage, ...]:
    """The weapon's own damage, then each rider of energy."""
    dice = blow.dice
    if blow.fatal_sides and dice.pools:
        dice = Formula((Pool(dice.count, blow.fatal_sides),), dice.flat)
    if blow.multiplier:
        rest, *extras = [_maximised(each) for each in (blow.rest, *blow.extras)]
        rolled, flat = tuple[Term, ...](), _multiplied(referee, blow, dice, margin)
    else:
        rest, *extras = blow.rest, *blow.extras
        rolled, flat = terms(blow.rule, "weapon", dice), [Step(blow.rule, "weapon", dice.flat)]
    if margin:
        label, again = f"beat DV by {MARGIN * margin}:", dice.times(margin)
        rolled += terms(blow.margin_rule, label, again)
        flat.append(Step(blow.margin_rule, f"{label} weapon", again.flat))
    return Damage(rolled + rest.dice, counted(*flat) + rest.bonuses, rest.stages, type, rest.lethal), *extras


def _multiplied(referee: Referee, blow: Blow, dice: Formula, margin: int) -> list[Step]:
    steps = [Step("critical", f"{dice} at its maximum × {blow.multiplier}", dice.maximum * blow.multiplier)]
    if blow.fatal_sides:
        extra = referee.decide("fatal", extra_die=blow.fatal_sides, swap=0)
        steps.append(Step("fatal", f"one more d{blow.fatal_sides} at its maximum", extra))
    if blow.pick:
        each = referee.decide("pick-dice", multiplied=dice.count * (blow.multiplier + margin), weapon=dice.count)
        steps.append(Step("group-pick", "1 for each die", each))
    return steps


def _maximised(damage: Damage) -> Damage:
    if not damage.dice:
        return damage
    most = [Step("critical", f"{term.label} {term.pool} at its maximum", term.pool.maximum) for term in damage.dice]
    return replace(damage, dice=(), bonuses=(*most, *damage.bonuses))
