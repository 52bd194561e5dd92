"""The sizes of weapons and creatures."""

import re
from enum import IntEnum

from pommel.errors import BadInput, quoted
from pommel.parsing import cells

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
    word = re.split(r"[ .-]", cells.plain(text))[0]
    size = next((size for name, size in _SIZE_WORDS.items() if word and name.startswith(word)), None)
    if size is None:
        raise BadInput(f"{quoted(text)} is not one of {', '.join(map(str, Size))}")
    return size
