"""The catalog a page at a time: searched, filtered and sorted."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from pommel.catalog.library import Library
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, PommelError, quoted
from pommel.kernel.sheets import Facts
from pommel.parsing import cells

PAGE = 100


class CatalogPage(Struct, frozen=True):
    """One page of the weapons that match, out of `total`; and every type and trait that there is to filter by."""

    total: int
    weapons: tuple[Facts, ...]
    types: tuple[str, ...]
    traits: tuple[str, ...]


def _mean_damage(facts: Facts) -> Fraction:
    try:
        return cells.damage(facts.damage).dice.mean
    except PommelError:
        return Fraction(0)


_SORT_KEYS: dict[str, Callable[[Facts], str | float]] = {
    "": lambda facts: 0,
    "name": lambda facts: facts.name.casefold(),
    "type": lambda facts: facts.type.casefold(),
    "critical": lambda facts: facts.critical.casefold(),
    "damage": lambda facts: float(_mean_damage(facts)),
    "range": lambda facts: float(facts.merits.get("range", 0)),
    "price": lambda facts: float(facts.price or 0),
    "level": lambda facts: facts.level or 0,
    "hands": lambda facts: facts.hands,
}


@lru_cache(maxsize=16)
def _sorted(library: Library, sort: str) -> list[tuple[str, Facts]]:
    if sort not in _SORT_KEYS:
        raise BadInput(f"Weapons cannot be sorted by {quoted(sort)}.", field="sort")
    return sorted(library.facts.items(), key=lambda each: _SORT_KEYS[sort](each[1]))


@lru_cache(maxsize=16)
def _types_and_traits(library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    every = library.facts.values()
    types = {word for facts in every for word in (facts.type, *facts.tags) if word}
    traits = {each.rule for facts in every for each in facts.traits if each.rule}
    return tuple(sorted(types)[:200]), tuple(sorted(traits))


def catalog_page(library: Library, search: str, type: str, trait: str, sort: str, offset: int) -> CatalogPage:
    """`sort` is a column's name, with `-` before it for falling order."""
    found = _sorted(library, sort.removeprefix("-"))[:: -1 if sort.startswith("-") else 1]
    for word in name_key(search).split():
        found = [(key, facts) for key, facts in found if word in key]
    if type:
        found = [(key, facts) for key, facts in found if type == facts.type or type in facts.tags]
    if trait:
        found = [(key, facts) for key, facts in found if any(each.rule == trait for each in facts.traits)]
    page = tuple(facts for _, facts in found[offset : offset + PAGE])
    return CatalogPage(len(found), page, *_types_and_traits(library))
