"""The game's small vocabularies: sizes, Strength scores and damage types."""

import re
from enum import IntEnum

from msgspec import Struct

from pommel.errors import BadInput, quoted
from pommel.parsing.cells import plain

MELEE_RANGE_FT = 10


class Size(IntEnum):
    """Of a weapon or a creature. A medium creature is man-sized, and a huge one very large."""

    SMALL = 0
    MEDIUM = 1
    LARGE = 2
    HUGE = 3
    COLOSSAL = 4

    def __str__(self) -> str:
        return self.name.lower()


_SIZE_WORDS = {str(size): size for size in Size} | {"man": Size.MEDIUM, "gargantuan": Size.COLOSSAL}
_SIZE_WORDS |= dict.fromkeys(("tiny", "diminutive", "fine"), Size.SMALL)


def read_size(text: str) -> Size:
    word = re.split(r"[ .-]", plain(text))[0]
    size = next((size for name, size in _SIZE_WORDS.items() if word and name.startswith(word)), None)
    if size is None:
        raise BadInput(f"{quoted(text)} is not one of {', '.join(map(str, Size))}")
    return size


class Score(Struct, frozen=True, order=True):
    """An ability score. Only an exceptional Strength of 18 has a `percentile`, and 100 is written 00."""

    points: int
    percentile: int = 0

    def __str__(self) -> str:
        return f"{self.points}/{self.percentile % 100:02}" if self.percentile else str(self.points)


AVERAGE = Score(10)


def read_strength(text: str) -> Score:
    """A spreadsheet may have made 18.5 of 18/50."""
    found = re.fullmatch(r"([0-9]{1,2})|18(?:/([0-9]{2})|\.([0-9]{1,2}))", plain(text))
    if found is None or not 3 <= int(found[1] or 18) <= 25:
        raise BadInput(f"{quoted(text)} is not a Strength score; give 3 to 25, or 18/01 to 18/00")
    if found[1]:
        return Score(int(found[1]))
    return Score(18, int(found[3].ljust(2, "0")) if found[3] else int(found[2]) or 100)


_TYPES = {"b": "bludgeoning", "c": "chopping", "p": "piercing", "s": "slashing"}
_TYPES |= {"blunt": "bludgeoning", "cutting": "chopping", "pierce": "piercing", "slash": "slashing"}


def damage_types(text: str) -> tuple[str, ...]:
    """`P/S`, `P or S` and `piercing, slashing` are alike: the weapon counts as each."""
    words = re.findall(r"[^\W\d_]+", plain(text))
    return tuple(dict.fromkeys(_TYPES.get(word, word) for word in words if word not in ("and", "or")))


_RUN_TOGETHER = re.compile(r"\b(long|short|broad|battle|hand|pick|pole|morning)(bow|sword|axe|arm|star)\b")
_KEPT_APART = re.compile(r"\b(war|quarter|cross)[ -](hammer|staff|bow)\b")


def as_listed(name: str) -> str:
    """With the catalog's spacing: `long sword`, but `warhammer`."""
    return _KEPT_APART.sub(r"\1\2", _RUN_TOGETHER.sub(r"\1 \2", name.casefold()))


def words(name: str) -> frozenset[str]:
    """A name in any letter case, spacing and word order."""
    return frozenset(re.findall(r"[^\W_]+", as_listed(name)))
