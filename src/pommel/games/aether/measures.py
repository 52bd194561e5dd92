"""The game's units: halves, seconds, sizes and qualities."""

from enum import IntEnum, StrEnum
from fractions import Fraction

from pommel.kernel import HALF, Amount, shown

Ticks = int
"""Time in half-seconds, the smallest time cost that there is."""

STANDARD_REACH_M = 2


def ticks(time_s: Amount | str) -> Ticks:
    return int(Fraction(time_s) * 2)


ROUND = ticks(3)
CHANGE_EQUIPMENT = ticks("3.5")


def seconds(time: Ticks) -> str:
    return f"{time // 2}{'.5' * (time % 2)} s"


def metres(distance_m: Amount) -> str:
    return f"{shown(distance_m)} m"


def money(aeons: Amount) -> str:
    return f"{shown(aeons)} A" if aeons >= 1 or not aeons else f"{shown(aeons * 100)} change"


def lean(amount: Amount) -> Amount:
    """A whole amount as an int, which adds and hashes many times faster than a Fraction."""
    return amount.numerator if amount.denominator == 1 else amount


class Size(IntEnum):
    TINY = -2
    SMALL = -1
    MEDIUM = 0
    BIG = 1
    LARGE = 2
    HUGE = 3
    MASSIVE = 4
    COLOSSAL = 5

    def __str__(self) -> str:
        return self.name.capitalize()


class Quality(StrEnum):
    SHODDY = "shoddy"
    NORMAL = "normal"
    FINE = "fine"
    EXQUISITE = "exquisite"
    MASTERFUL = "masterful"

    @property
    def bonus(self) -> Amount:
        return _GRADES[self][0]

    @property
    def price_factor(self) -> Amount:
        return _GRADES[self][1]

    @property
    def appraisal_dr(self) -> int:
        return _GRADES[self][2]

    @property
    def material(self) -> str:
        """The one material that it can be made of. A shoddy weapon has none."""
        return _GRADES[self][3]


_GRADES: dict[Quality, tuple[Amount, Amount, int, str]] = {
    Quality.SHODDY: (-2, HALF, 4, ""),
    Quality.NORMAL: (0, 1, 8, "steel"),
    Quality.FINE: (1, 2, 12, "steel"),
    Quality.EXQUISITE: (2 + HALF, 8, 16, "adamantite"),
    Quality.MASTERFUL: (4, 48, 20, "adamantite"),
}
