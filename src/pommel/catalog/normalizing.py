"""The ways of writing a weapon that books share across games, rewritten as the shared columns expect."""

import re
from collections.abc import Iterator

from pommel.errors import BadInput, quoted
from pommel.parsing.cells import plain
from pommel.parsing.tables import CRITICAL_MULTIPLIER, DAMAGE_BONUS, DICE_COUNT

VAGUE = frozenset(["special", "varies", "variable", "see text", "see below", "see description", "unknown", "tbd", "*"])
_FIGURES = ("price", "cost", "weight", "damage", "damage_large", "range", "critical", "capacity", "speed", "length")
_PLAIN_DAMAGE = re.compile(r"[0-9]*d[0-9]+(?:[+-][0-9]+)?(?: [a-z]+)?", re.I)
_ABILITY = re.compile(r" ?\+ ?(?:str|dex|strength|dexterity)\b\.?(?: (?:mod|modifier|bonus)\b\.?)?", re.I)
_RANGED = re.compile(r"\b(ammunition|thrown|missile|range) \((?:range )?([0-9][^()]*/[^()]*)\)", re.I)
_DICE_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)


def normalize(cells: dict[str, str], traits: str, *, has_range: bool) -> Iterator[str]:
    """Change the cells in place, and yield a remark for each change that is more than spelling.
    `traits` is the name of the column that holds them."""
    for column in [column for column in _FIGURES if cells.get(column, "").lower() in VAGUE]:
        yield f"the {column} {cells.pop(column)!r} is taken as unknown"
    for column in "price", "cost":
        if cells.get(column, "").lower() == "free":
            cells[column] = "0"
    _join_columns(cells)
    if 0 < len(damage := cells.get("damage", "")) < 200 and not _PLAIN_DAMAGE.fullmatch(damage):
        yield from _damage(cells, traits)
    if (bonus := plain(cells.pop(DAMAGE_BONUS.name, "")).lstrip("+")).strip("0-"):
        dice, space, words = cells.get("damage", "").partition(" ")
        cells["damage"] = f"{dice}+{bonus}{space}{words}"
    if (
        has_range
        and not cells.get("range")
        and len(cells.get(traits, "")) < 2_000
        and (found := _RANGED.search(cells.get(traits, "")))
    ):
        cells["range"] = re.sub(r"[0-9]+['’]? ?[-–] ?|['’ ](?=['’ ]*(?:/|$))|(?<=/) ", "", found[2])
        cells[traits] = cells[traits].replace(found[0], found[1])


def _join_columns(cells: dict[str, str]) -> None:
    count = cells.pop(DICE_COUNT.name, "")
    if count and re.fullmatch("d?[0-9]+", sides := cells.get("damage", "").lower()):
        cells["damage"] = f"{count}d{sides.lstrip('d')}" if count != "0" else sides.lstrip("d0")
    if multiplier := cells.pop(CRITICAL_MULTIPLIER.name, "").lstrip("xX×*"):
        cells["critical"] = f"{cells.get('critical', '20')}/x{multiplier}"


def _damage(cells: dict[str, str], traits: str) -> Iterator[str]:
    """Footnotes and `+ Str` go, a second type's dice become a rider, and other dice are kept as a trait."""
    if re.match(r"[0-9d]+[x×][0-9]", cells["damage"], re.I):
        raise BadInput(f"damage: {quoted(cells['damage'])} is not damage; write it like 1d8 or 2d6+1.")
    text = _ABILITY.sub("", re.sub(r"\[[0-9a-z]{1,2}\]", "", cells["damage"]))
    text = re.sub(r"(?<=[a-z]{2}) ?\+ ?(?=[0-9]+d[0-9])", " plus ", text, flags=re.I)
    if other := re.search(r" ?\(([0-9]*d[0-9][^()]*)\)", text):
        text = text.replace(other[0], "")
        cells[traits] = ", ".join(filter(None, (cells.get(traits), f"other damage {other[1]}")))
    cells["damage"] = text
    for column in "damage", "damage_large":
        if (span := re.fullmatch(r"([0-9]{1,2}) ?[-–] ?([0-9]{1,3})", cells.get(column, ""))) and (
            dice := _fewest_dice(int(span[1]), int(span[2]))
        ):
            cells[column] = dice
            yield "damage given as a span, such as 2-8, was read as the fewest dice that give it"


def _fewest_dice(low: int, high: int) -> str:
    fitting = [
        (count, sides) for count in range(1, low + 1) for sides in _DICE_SIDES if count * (sides - 1) == high - low
    ]
    if not fitting:
        return ""
    count, sides = min(fitting, key=lambda dice: dice[0] != low)
    return f"{count}d{sides}" + f"+{low - count}" * (low > count)
