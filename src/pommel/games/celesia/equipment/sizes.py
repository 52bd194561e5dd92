"""Sizes, quality and the damage scale."""

from enum import IntEnum
from fractions import Fraction

from pommel.dice.pool import Formula, Pool
from pommel.kernel import Referee
from pommel.toolkit.sizes import Size


def size_bonus(size: Size) -> int:
    """To attack."""
    return (8, 4, 2, 1, 0, -1, -2, -4, -8)[size + 4]


def natural_reach_ft(size: Size) -> int:
    return (5, 10, 15, 20, 30)[max(size, 0)]


class Quality(IntEnum):
    """Each value is the quality's modifier."""

    POOR = -1
    STANDARD = 0
    EXPERT = 1
    MASTER = 2
    LEGENDARY = 3

    @property
    def price_factor(self) -> Fraction:
        return Fraction((1, 2, 20, 50, 200)[self + 1], 2)

    @property
    def max_potency(self) -> int:
        return (0, 1, 2, 3, 5)[self + 1]


_BELOW_2D4 = (Formula(), Formula(flat=1), *(Formula((Pool(1, sides),)) for sides in (2, 3, 4, 6)))


def _rung(at: int) -> Formula:
    return _BELOW_2D4[max(at, 0)] if at < len(_BELOW_2D4) else Formula((Pool(at - 4, 4),))


def stepped(referee: Referee, dice: Formula, steps: int) -> Formula:
    """The dice so many steps along the damage scale. A constant beside dice stays as it is."""
    if not steps:
        return dice
    flat = dice.flat if dice.pools else 0
    mean = max(dice.mean - flat, Fraction(0))
    below = int(mean * 2 / 5) + 4 if mean >= 5 else max(at for at in range(6) if _rung(at).mean <= mean)
    nearer_above = _rung(below + 1).mean - mean < mean - _rung(below).mean
    start = referee.decide("off-scale-die", nearest=below + nearer_above, below=below)
    return _rung(start + steps) + Formula(flat=flat)


def scaled_range_ft(referee: Referee, range_ft: int, steps: int) -> int:
    if not steps:
        return range_ft
    factor = referee.decide("scaled-range", steps=abs(steps), doubling=int(2 ** abs(steps)))
    return range_ft * factor if steps > 0 else max(range_ft // factor, 1)
