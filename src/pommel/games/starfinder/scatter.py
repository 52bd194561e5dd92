"""Where an explosion lands when it misses its point."""

from msgspec import Struct

from pommel.dice.pool import Pool
from pommel.games.starfinder.foes import SQUARE_FT, Foe
from pommel.kernel import Play

_DIRECTIONS = (
    ("short, toward the attacker", -1, 0),
    ("short and to the left", -1, 1),
    ("to the left", 0, 1),
    ("long and to the left", 1, 1),
    ("long", 1, 0),
    ("long and to the right", 1, 1),
    ("to the right", 0, 1),
    ("short and to the right", -1, 1),
)
"""Each with its step past the point, and its step aside."""


class Landing(Struct, frozen=True):
    """How far past the point it lands, and how far to either side of the targets' row."""

    beyond_ft: int
    aside_ft: int

    def feet_to(self, foe: Foe) -> int:
        """A diagonal square counts as one, as in the roll for squares off."""
        return max(abs(foe.beyond_ft - self.beyond_ft), self.aside_ft)


ON_THE_POINT = Landing(0, 0)


def scattered(play: Play, crowded: bool, radius_ft: int, dc: int) -> Landing:
    """A lone target is as far from it in any direction, so the odds roll one only for a crowd."""
    feet = play.roll("grenade", "squares off", Pool(1, 4)) * SQUARE_FT
    face = play.roll("grenade", "direction", Pool(1, 8)) if crowded or play.narrating else 1
    direction, beyond, aside = _DIRECTIONS[face - 1]
    play.effect("grenade", f"It lands {feet} ft. off, {direction}. Anyone within {radius_ft} ft. saves at DC {dc}.", dc)
    return Landing(beyond * feet, aside * feet)
