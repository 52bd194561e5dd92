"""Where a thrown thing lands when it misses."""

from typing import NamedTuple

from pommel.dice.pool import Pool
from pommel.kernel import Play

SQUARE_FT = 5


class Direction(NamedTuple):
    """One square's step: `along` the line of the throw, and whether it goes `aside` from it."""

    words: str
    along: int
    aside: int


_CLOCKWISE = (
    Direction("short", -1, 0),
    Direction("short and left", -1, 1),
    Direction("to the left", 0, 1),
    Direction("long and left", 1, 1),
    Direction("long", 1, 0),
    Direction("long and right", 1, 1),
    Direction("to the right", 0, 1),
    Direction("short and right", -1, 1),
)


def roll_direction(play: Play, rule: str) -> Direction:
    """A d8, on which 1 is back towards the thrower."""
    return _CLOCKWISE[play.roll(rule, "direction", Pool(1, 8)) - 1]
