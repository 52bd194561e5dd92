"""What a monster's hit dice decide."""

import re

from msgspec import Struct

from pommel.dice.pool import Pool
from pommel.errors import BadInput, quoted
from pommel.games.oldschool.equipment.tables import MONSTERS
from pommel.kernel import Catalog, Play, Referee

MOST_HIT_DICE = 24


class HitDice(Struct, frozen=True):
    """A `count` of 0 is less than one die."""

    count: int
    extra: int = 0

    @property
    def row(self) -> str:
        if self.count > MOST_HIT_DICE:
            return f"{MOST_HIT_DICE} plus"
        if self.count == 0 or (self.count == 1 and self.extra < 0):
            return "1 minus" if (self.count, self.extra) == (1, -1) else "0 even"
        return f"{self.count} {'plus' if self.extra > 0 else 'even'}"


def is_monster(classes: str) -> bool:
    return classes.lower() == "monster"


def hit_dice(text: str) -> HitDice:
    found = re.fullmatch(r"([0-9]+)([-+][0-9]+)?", "0" if text == "1/2" else text)
    if found is None:
        raise BadInput(f"{quoted(text)} is not a monster's hit dice; give 3, 4+1, 1-1 or 1/2.", field="level")
    return HitDice(int(found[1]), int(found[2] or 0))


def figures(referee: Referee, catalog: Catalog, level: str) -> dict[str, int]:
    return catalog.find(MONSTERS, hit_dice(level).row, referee)


def rolled_hit_points(play: Play, name: str, level: str) -> int:
    """Each die gives at least 1, and less than one die is a d4."""
    dice = hit_dice(level)
    pool = Pool(dice.count, 8) if dice.count else Pool(1, 4)
    return max(play.roll("monsters", f"{name}'s hit points", pool) + dice.extra, pool.count)
