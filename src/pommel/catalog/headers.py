"""Telling a header from a row, which of a game's tables it heads, and which column is which."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.kernel import cells
from pommel.kernel.tables import DICE_COUNT, Table

_UNITS = frozenset([*cells.COINS, *cells.POUNDS, *cells.FEET]) - {"m", "g"}


class Header(Struct, frozen=True):
    """`columns` names the column of each cell, or is empty for one that is not read. `units` has any that a
    header gives, as `Weight (kg)` does. `heading` is the cell over the names, if it is no known header."""

    table: Table[Any]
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
def _aliases(table: Table[Any]) -> dict[str, str]:
    columns = (*table.columns, *table.loose)
    columns += (DICE_COUNT,) * any(column.name == "damage" for column in columns)
    spelt = {_spellings(alias)[0]: column.name for column in columns for alias in column.aliases.split(",") if alias}
    return spelt | {_spellings(column.name)[0]: column.name for column in columns}


def match(table: Table[Any], texts: Sequence[str]) -> Header:
    """Exact headers take their columns first, so that `Damage (M)` wins over `Damage (S)`."""
    known, columns, units = _aliases(table), [""] * len(texts), {}
    for exactness in 0, 1:
        for at, text in enumerate(texts):
            spellings = _spellings(text[:100])
            column = known.get(spellings[exactness], "")
            if column and not columns[at] and (column not in columns or column == "traits"):
                columns[at] = column
                if spellings[2] and not column.endswith(f"_{spellings[2]}"):
                    units[column] = spellings[2]
    heading, first = "", table.columns[0].name
    known_from = next((at for at, column in enumerate(columns) if column), 0)
    if first not in columns and known_from:
        at = next((at for at in range(known_from) if len(texts[at]) > 2), known_from - 1)
        columns[at], heading = first, texts[at]
    unread = tuple(text for text, column in zip(texts, columns, strict=True) if text and not column)
    return Header(table, tuple(columns), units, heading, unread)


def with_units(header: Header, texts: Sequence[str]) -> Header | None:
    """The header with a second line, such as `,,gp,lb.`, if these cells are one."""
    words = {column: cells.plain(text).strip("()[]. ") for column, text in zip(header.columns, texts, strict=False)}
    if words.pop(header.table.columns[0].name, "") not in ("", "unit", "units") or any(
        map(str.isdigit, "".join(texts))
    ):
        return None
    return replace(header, units=header.units | {column: word for column, word in words.items() if word in _UNITS})


def known_headers(tables: Sequence[Table[Any]], texts: Sequence[str]) -> int:
    spelt = [_spellings(text[:100]) for text in texts[:200]]
    return max(sum(exact in known or loose in known for exact, loose, _ in spelt) for known in map(_aliases, tables))


def header_of(tables: Sequence[Table[Any]], texts: Sequence[str], title: str, file: str) -> Header | None:
    """The best reading of these cells as a header. The first of `tables` is the weapons."""
    candidates = []
    for table in tables:
        header = match(table, texts)
        found = {*header.columns} - {""}
        named = re.fullmatch(rf"{table.name}(\..*)?", file, re.I) is not None and table is not tables[0]
        titled = bool(table.titled) and table.titled in title.lower() and "weapon" not in title.lower()
        enough = (
            "damage" in found
            if table is tables[0]
            else table.columns[table.key].name in found and len(found) * 2 > len(table.columns) and not header.heading
        )
        keyed = {column.name for column in table.columns[: table.key]} <= found
        if keyed and (enough or named or titled) and len(found) - bool(header.heading) >= 2:
            candidates.append(((titled, len(found), named, table is tables[0]), header))
    return max(candidates, key=lambda each: each[0])[1] if candidates else None
