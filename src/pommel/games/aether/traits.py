"""Every trait by id, and how one is recognised in a table."""

import re
from functools import lru_cache
from typing import Any

from pommel.errors import PommelError
from pommel.games.aether.described import EXOTIC, MECHANICAL, NORMAL
from pommel.games.aether.hooks import Definition
from pommel.games.aether.properties import PROPERTIES
from pommel.games.aether.weapon import Weapon
from pommel.kernel import Rule
from pommel.parsing import cells

_SECTIONS = {
    "Properties": PROPERTIES,
    "Normal weapons": NORMAL,
    "Exotic weapons": EXOTIC,
    "Mechanical weapons": MECHANICAL,
}
_SPELLINGS = {"str": "strength-requirement", "thrown": "throwing-range"}

TRAITS = {each.id: each for section in _SECTIONS.values() for each in section}
"""In the order in which their hooks run: a description has the last word over a property."""

RULES = tuple(
    Rule(each.id, title, each.text, stand_in=each.stand_in) for title, section in _SECTIONS.items() for each in section
)


@lru_cache(maxsize=4096)
def read_trait(text: str) -> tuple[str | None, Any]:
    """A trait's id and argument, from `Reload (3s)`, `STR 3` or `DEX*`. The id is None if it is unknown."""
    found = re.fullmatch(r"([a-z'’ -]+?) ?(?:\((.*)\)|(\*|[0-9].*))?", cells.plain(text))
    if found is None:
        return None, None
    name = re.sub("['’]", "", found[1]).replace(" ", "-")
    trait = TRAITS.get(_SPELLINGS.get(name, name))
    if trait is None:
        return None, None
    try:
        return trait.id, trait.read(found[2] or found[3] or "") if trait.read else None
    except PommelError:
        return None, None


def in_order(traits: dict[str, Any]) -> dict[str, Any]:
    return {id: traits[id] for id in TRAITS if id in traits}


def definitions(weapon: Weapon) -> list[Definition]:
    return [TRAITS[id] for id in weapon.traits]
