"""Telling a header from a row, which of a game's tables it heads, and which column is which."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest

from msgspec import Struct

from pommel.parsing import cells
from pommel.parsing.tables import CRITICAL_MULTIPLIER, DAMAGE_BONUS, DICE_COUNT, AnyTable

_UNITS = frozenset([*cells.COINS, *cells.POUNDS, *cells.FEET]) - {"m", "g"}


class Header(Struct, frozen=True):
    """`columns` names the column of each cell, or is empty for one that is not read. `units` has any that a
    header gives, as `Weight (kg)` does. `heading` is the cell over the names, if it is no known header."""

    table: AnyTable
    columns: tuple[str, ...]
    units: dict[str, str]
    heading: str
    unread: tuple[str, ...]


@lru_cache(maxsize=4096)
def _spellings(header: str) -> tuple[str, str, str]:
    """A header's letters and digits; the same less any footnote, bracket or unit; and that unit."""
    words = cells.plain(header.replace('"', ""))
    parts = re.fullmatch(r"(.*?)(?: ?[(\[]([^()\[\]]*)[)\]]|[ _](?:in )?([a-z]+)\.?)?", words)
    assert parts
    unit = (parts[2] or parts[3] or "").removeprefix("in ").strip(". ")
    metres = unit == "m" and parts[1].startswith(("range", "reach", "length"))
    bare = parts[1] if parts[2] or unit in _UNITS or metres else words
    exact, loose = (re.sub(r"[\W_]", "", each) for each in (words, bare))
    return exact, loose.rstrip("0123456789"), unit if unit in _UNITS or metres else ""


@cache
def _aliases(table: AnyTable) -> dict[str, str]:
    columns = (*table.columns, *table.loose)
    columns = (DICE_COUNT, DAMAGE_BONUS, CRITICAL_MULTIPLIER) * any(
        column.name == "damage" for column in columns
    ) + columns
    spelt = {_spellings(alias)[0]: column.name for column in columns for alias in column.aliases.split(",") if alias}
    return spelt | {_spellings(column.name)[0]: column.name for column in columns}


def match(table: AnyTable, texts: Sequence[str]) -> Header:
    """Exact headers take their columns first, so that `Damage (M)` wins over `Damage (S)`."""
    known, columns, units = _aliases(table), [""] * len(texts), {}
    for exactness in 0, 1:
        for at, text in enumerate(texts):
            spellings = _spellings(text[:100])
            column = known.get(spellings[exactness], "")
            if column and not columns[at] and (column not in columns or column == table.traits):
                columns[at] = column
                if spellings[2] and not column.endswith(f"_{spellings[2]}"):
                    units[column] = spellings[2]
    heading, first = "", table.columns[0].name
    known_from = next((at for at, column in enumerate(columns) if column), 0)
    if first not in columns and known_from:
        at = next((at for at in range(known_from) if len(texts[at]) > 2), known_from - 1)
        columns[at], heading = first, texts[at]
    elif first not in columns and texts and "weapon" in texts[0].lower():
        columns[0] = first
    unread = tuple(text for text, column in zip(texts, columns, strict=True) if text and not column)
    return Header(table, tuple(columns), units, heading, unread)


def stacked(tables: Sequence[AnyTable], above: list[str], below: list[str]) -> list[str] | None:
    """Two lines as one header, if that is what they are. A cell spans the blanks to its right."""
    pairs = [(top.strip(), low.strip()) for top, low in zip_longest(above[:200], below[:200], fillvalue="")]
    top, low = next((pair for pair in pairs if any(pair)), ("", ""))
    filled, known = sum(bool(text.strip()) for text in above), known_headers(tables, above)
    leads_into = known_headers(tables, below) > 1 if not top else low.lower() in ("", top.lower(), "unit", "units")
    if filled < 2 or not known or not leads_into or all(top == low for top, low in pairs):
        return None
    joined, spanning = list[str](), ""
    for top, low in pairs:
        spanning, both = top or spanning, f"{top or spanning} ({low.strip('()[]')})"
        if not low or low == top or not spanning or (not joined and top):
            joined.append(top or low)
        elif any(_spellings(both)[0] in _aliases(table) for table in tables):
            joined.append(both)
        else:
            alone = known_headers(tables, [low]) and not (top and known_headers(tables, [top]))
            joined.append(low if alone else both)
    return joined


def known_headers(tables: Sequence[AnyTable], texts: Sequence[str]) -> int:
    spelt = [_spellings(text[:100]) for text in texts[:200]]
    return max(sum(exact in known or loose in known for exact, loose, _ in spelt) for known in map(_aliases, tables))


def header_of(tables: Sequence[AnyTable], texts: Sequence[str], title: str, file: str) -> Header | None:
    """The best reading of these cells as a header. The first of `tables` is the weapons; another must be named
    by the file or the title, or else account for every cell."""
    candidates = []
    for table in tables:
        header, is_weapons = match(table, texts), table is tables[0]
        found = {*header.columns} - {""}
        named = not is_weapons and re.fullmatch(rf"{table.name}(\..*)?", file, re.I) is not None
        titled = bool(table.titled) and table.titled in title.lower() and "weapon" not in title.lower()
        fits = "damage" in found if is_weapons else len(found) * 2 > len(table.columns) and not header.unread
        guessed = bool(header.heading) and "weapon" not in header.heading.lower()
        keyed = {column.name for column in table.columns[: table.key]} <= found and len(found) - guessed >= 2
        if keyed and (named or titled or (fits and (is_weapons or not header.heading))):
            candidates.append(((titled, len(found), named, is_weapons), header))
    return max(candidates, key=lambda each: each[0])[1] if candidates else None
