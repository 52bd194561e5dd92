"""The nine sizes of the d20 games, as steps from Medium."""

from enum import IntEnum


class Size(IntEnum):
    FINE = -4
    DIMINUTIVE = -3
    TINY = -2
    SMALL = -1
    MEDIUM = 0
    LARGE = 1
    HUGE = 2
    GARGANTUAN = 3
    COLOSSAL = 4

    def __str__(self) -> str:
        return self.name.capitalize()
