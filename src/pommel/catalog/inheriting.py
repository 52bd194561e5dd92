"""A user's row over a shipped one: what it does not mention stays as shipped."""

import re
from collections.abc import Collection, Mapping

from pommel.errors import PommelError
from pommel.parsing import cells
from pommel.parsing.tables import DAMAGE, DAMAGE_TYPE, RANGE, AnyTable


def inherited(
    table: AnyTable,
    own: Mapping[str, str],
    shipped: Mapping[str, str],
    blanked: Collection[str],
    *,
    partial: bool,
) -> dict[str, str]:
    """The cells to put into `own`. Its `blanked` columns were left empty on purpose. A `partial` row's list of
    traits adds to the shipped one, where any other row's is the whole list."""
    said = {*own, *blanked, *_given_in_brackets(table, own)}
    found = {column: text for column, text in shipped.items() if text and column not in said}
    if RANGE.name in own and table.traits in found:
        found[table.traits] = re.sub(r"\bthrown [0-9]+ ft\.", "thrown", found[table.traits])
    if damage := own.get(DAMAGE.name):
        if _types_in(damage):
            found.pop(DAMAGE_TYPE.name, None)
        elif DAMAGE_TYPE.name not in said and (types := _types_in(shipped.get(DAMAGE.name, ""))):
            dice, plus, riders = damage.partition(" plus ")
            found[DAMAGE.name] = f"{dice} {types}{plus}{riders}"
    for column in table.traits, "critical":
        entries, before = cells.listed(own.get(column, "")), cells.listed(shipped.get(column, ""))
        merged = [next((old for old in before if _says_more(old, new, partial)), new) for new in entries]
        if partial and entries and column == table.traits:
            merged += [old for old in before if not any(_is_same_trait(old, new) for new in entries)]
        if merged != entries:
            found[column] = ", ".join(merged)
    return found


def _given_in_brackets(table: AnyTable, own: Mapping[str, str]) -> list[str]:
    """Columns whose figure stands in another cell: `powered (capacity 40)`, or a misfire of `2 (5 ft.)`."""
    in_traits = re.findall(r"\(([a-z]+) [0-9]", cells.plain(own.get(table.traits, "")))
    return in_traits + ["burst"] * ("(" in own.get("misfire", ""))


def _types_in(damage: str) -> str:
    """As written. A cell that is no damage is left for the game to refuse."""
    try:
        types = cells.types_and_riders(cells.damage(damage))[0]
    except PommelError:
        return ""
    written = damage.partition(" plus ")[0][-len(types) :]
    return "" if types.startswith("/") else written if written.lower() == types else types


def _is_same_trait(old: str, new: str) -> bool:
    name = _words(re.split(r"[0-9(]", old)[0])
    return bool(name) and _words(new)[: len(name)] == name


def _says_more(old: str, new: str, partial: bool) -> bool:
    """As `boost 1d4` does than `boost`."""
    lacks_figure = bool(re.search("[0-9]", old)) and not re.search("[0-9(]", new)
    return _is_same_trait(old, new) and (lacks_figure or (partial and {*_words(new)} < {*_words(old)}))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", cells.plain(text))
