"""The distribution of a plain dice expression."""

from math import exp, lgamma, log

import numpy as np

from pommel.dice.notation import Chain, Dice, Negative, Node, Number, operate
from pommel.exact.arrays import CERTAIN, Array, Budget, added, pools_cost, sum_of

Chances = dict[int, float]


def chances_of(node: Node, budget: Budget) -> Chances:
    match node:
        case Number():
            return {node.value: 1.0}
        case Negative():
            return {-value: chance for value, chance in chances_of(node.operand, budget).items()}
        case Dice():
            return _dice(node, budget)
        case Chain():
            chances = chances_of(node.first, budget)
            for operator, operand in node.rest:
                chances = _combined(operator, chances, chances_of(operand, budget), budget)
            return chances


def _combined(operator: str, left: Chances, right: Chances, budget: Budget) -> Chances:
    if operator == "-":
        operator, right = "+", {-value: chance for value, chance in right.items()}
    if operator == "+" and _dense(left) and _dense(right):
        budget.charge_products(len(left) * len(right) + 1_000 * (len(left) + len(right)))
        summed = np.convolve([left[at] for at in sorted(left)], [right[at] for at in sorted(right)])
        operate("+", max(left), max(right))
        return dict(enumerate(summed.tolist(), start=operate("+", min(left), min(right))))
    budget.charge(len(left) * len(right) * 0.8)
    chances: Chances = {}
    for first, chance in left.items():
        for second, more in right.items():
            value = operate(operator, first, second)
            chances[value] = chances.get(value, 0.0) + chance * more
    return chances


def _dense(chances: Chances) -> bool:
    return max(chances) - min(chances) + 1 == len(chances)


def _dice(dice: Dice, budget: Budget) -> Chances:
    count, sides, keep = dice.pool.count, dice.pool.sides, dice.keep
    if keep == count:
        budget.charge_products(pools_cost((dice.pool,)))
        return dict(enumerate(sum_of((dice.pool,)).tolist(), start=count))
    budget.charge(sides * keep * (count / 2 + keep * (3 + keep * sides / 2_000)))
    highest = _highest(count, sides, keep)[keep:] if keep else CERTAIN
    return dict(enumerate((highest if dice.highest else highest[::-1]).tolist(), start=keep))


def _highest(count: int, sides: int, keep: int) -> Array:
    """Go down the faces. `waiting[n]` has the sums so far when n dice have shown a higher face."""
    waiting: dict[int, Array] = {0: CERTAIN}
    done = np.zeros(keep * sides + 1)
    for face in range(sides, 0, -1):
        current, waiting = waiting, {}
        for placed, sums in current.items():
            showing, wanted = _binomial(count - placed, face), keep - placed
            for more in range(wanted):
                moved = np.concatenate((np.zeros(more * face), sums * showing[more]))
                waiting[placed + more] = added(waiting.get(placed + more), moved)
            done[wanted * face :][: len(sums)] += sums * sum(showing[wanted:])
    return done


def _binomial(dice: int, faces: int) -> list[float]:
    """The chance that each number of these dice shows the top one of so many faces."""
    if faces == 1:
        return [0.0] * dice + [1.0]
    chances = [
        exp(lgamma(dice + 1) - lgamma(n + 1) - lgamma(dice - n + 1) + (dice - n) * log(faces - 1) - dice * log(faces))
        for n in range(dice + 1)
    ]
    whole = sum(chances)
    return [chance / whole for chance in chances]
