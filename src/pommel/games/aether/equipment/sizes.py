"""The sizes of creatures, and the qualities of weapons."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from pommel.kernel import HALF, Amount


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


class Grade(Struct, frozen=True):
    """`material` is the only one that a weapon of this quality can be made of. A shoddy one has none."""

    bonus: Amount
    price_factor: Amount
    appraisal_dr: int
    material: str


GRADES = {
    Quality.SHODDY: Grade(-2, HALF, 4, ""),
    Quality.NORMAL: Grade(0, 1, 8, "steel"),
    Quality.FINE: Grade(1, 2, 12, "steel"),
    Quality.EXQUISITE: Grade(2 + HALF, 8, 16, "adamantite"),
    Quality.MASTERFUL: Grade(4, 48, 20, "adamantite"),
}
