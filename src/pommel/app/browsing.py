"""The catalog a page at a time: searched, filtered and sorted."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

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


@lru_cache(maxsize=16)
def _sorted(library: Library, sort: str) -> list[tuple[str, Facts]]:
    def figure(facts: Facts) -> Any:
        if sort in ("name", "type", "critical"):
            return getattr(facts, sort).casefold()
        return float(
            _mean_damage(facts)
            if sort == "damage"
            else facts.merits.get(sort, 0)
            if sort == "range"
            else getattr(facts, sort) or 0
        )

    if sort not in ("", "name", "type", "critical", "damage", "range", "price", "level", "hands"):
        raise BadInput(f"Weapons cannot be sorted by {quoted(sort)}.", field="sort")
    return sorted(library.facts.items(), key=lambda each: figure(each[1])) if sort else list(library.facts.items())


@lru_cache(maxsize=16)
def _words(library: Library) -> tuple[tuple[str, ...], tuple[str, ...]]:
    every = library.facts.values()
    types = {word for facts in every for word in (facts.type, *facts.tags) if word}
    return tuple(sorted(types)[:200]), tuple(
        sorted({each.rule for facts in every for each in facts.traits if each.rule})
    )


def catalog_page(library: Library, search: str, type: str, trait: str, sort: str, offset: int) -> CatalogPage:
    """`sort` is a column's name, with `-` before it for falling order."""
    found = _sorted(library, sort.removeprefix("-"))[:: -1 if sort.startswith("-") else 1]
    for word in name_key(search).split():
        found = [(key, facts) for key, facts in found if word in key]
    if type:
        found = [(key, facts) for key, facts in found if type == facts.type or type in facts.tags]
    if trait:
        found = [(key, facts) for key, facts in found if any(each.rule == trait for each in facts.traits)]
    return CatalogPage(len(found), tuple(facts for _, facts in found[offset : offset + PAGE]), *_words(library))
