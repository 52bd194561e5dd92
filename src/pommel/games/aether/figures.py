"""Cells as this game writes them: `1.5s`, `500m/1km`, `50 change`, `1 miniball & 2 oz. gunpowder`."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from pommel.errors import BadInput, quoted
from pommel.games.aether.measures import Ticks, lean, ticks
from pommel.games.aether.weapon import Range
from pommel.kernel import Amount
from pommel.parsing import cells

LONGEST_S = 3_600
AEONS: dict[str, Amount] = dict.fromkeys(["a", "aeon", "aeons"], 1)
AEONS |= dict.fromkeys(["c", "change"], Fraction(1, 100))

_SECONDS: dict[str, Amount] = dict.fromkeys(["s", "sec", "second", "seconds"], 1)
_SECONDS |= dict.fromkeys(["m", "min", "minute", "minutes"], 60)
_METRES: dict[str, Amount] = {unit: size * Fraction(3, 10) for unit, size in cells.FEET.items()} | {"km": 1_000}
_DISTANCE = rf"([0-9][0-9.,]*(?<![.,])) ?({'|'.join(sorted(_METRES, key=len, reverse=True))})?\.?"
_RANGE = re.compile(rf"{_DISTANCE}(?: ?/ ?{_DISTANCE})?(?:,? (cone|line|([0-9.]+ ?m) radius))?")


@lru_cache(maxsize=4096)
def price(text: str) -> Fraction:
    """In Aeons. Another game's gold pieces are taken one for one."""
    return cells.measure(text, cells.COINS | AEONS)


@lru_cache(maxsize=256)
def time(text: str) -> Ticks:
    """Of `2 or 3`, the slower is the weapon's full attack."""
    time_s = max(cells.measure(each, _SECONDS) for each in cells.plain(text).split(" or "))
    if time_s.denominator > 2 or not 0 < time_s <= LONGEST_S:
        raise BadInput(f"{quoted(text)} is not a time in half-seconds, from 0.5 s to an hour")
    return ticks(time_s)


def distance_m(text: str) -> Amount:
    return lean(cells.measure(text, _METRES))


@lru_cache(maxsize=1024)
def span(text: str) -> tuple[Range, tuple[str, ...]]:
    """A range, and what had to be assumed to read it."""
    found = _RANGE.fullmatch(cells.plain(text).rstrip("*"))
    if found is None:
        raise BadInput(f"{quoted(text)} is not a range; write it like 20/60 m")
    normal, unit, long, long_unit, area, radius = found.groups("")
    normal_m = distance_m(f"{normal} {unit or long_unit}")
    long_m = distance_m(f"{long} {long_unit or unit}") if long else 2 * normal_m
    if long_m < normal_m:
        raise BadInput(f"{quoted(text)} has a long range that is the shorter; write it like 20/60 m")
    assumed = ("range in metres",) * (not unit and not long_unit) + ("long range double",) * (not long)
    return Range(normal_m, long_m, area, distance_m(radius) if radius else 0), assumed


def is_span(text: str) -> bool:
    return "/" in text and _RANGE.fullmatch(cells.plain(text)) is not None


class Load(Struct, frozen=True):
    """How many shots a weapon holds, and what each one takes from which stock."""

    shots: int = 1
    needs: tuple[tuple[str, int], ...] = ()


def load(text: str) -> Load:
    shots, needs = 1, []
    for part in filter(None, re.split(" & | and ", cells.plain(text))):
        found = re.fullmatch(r"(?:([1-9][0-9]{0,2}) ?)?(oz\.? )?([^\W\d].*)", part)
        if found is None:
            raise BadInput(f"{quoted(text)} is not ammunition; write it like 6 bullets")
        count, ounces, name = found.groups("")
        if ounces:
            needs.append((name, int(count or 1)))
        else:
            shots = int(count or 1)
            needs.append((f"{name.removesuffix('s')}s" if count else name, 1))
    return Load(shots, tuple(needs))
