"""Damage types, of which chopping is this game's own."""

import re

from pommel.parsing import cells
from pommel.toolkit.damage_types import SPELLINGS

TYPES = SPELLINGS | {"c": "chopping", "cutting": "chopping"}


def read_types(text: str) -> tuple[str, ...]:
    """`P/S`, `P or S` and `piercing, slashing` are alike: the weapon counts as each."""
    words = re.findall(r"[^\W\d_]+", cells.plain(text))
    return tuple(dict.fromkeys(TYPES.get(word, word) for word in words if word not in ("and", "or")))
