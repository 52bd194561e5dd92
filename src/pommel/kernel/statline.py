"""A line pasted from a stat block: `+1 katana +9 (2d4+6/19–20 plus 1d6 fire)`."""

import re

from msgspec import Struct

from pommel.dice.pool import PLAIN_SIGNS, Formula
from pommel.errors import BadInput, quoted
from pommel.kernel import cells
from pommel.kernel.cells import Rider


class StatLine(Struct, frozen=True):
    """Its totals already count the wielder and the weapon, so a game adds only the situation.

    `types` and `critical` are the printed words. `extras` are clauses with no dice, such as `grab`.
    `half` is 1 or -1 if half a point goes with the damage's bonus, as in 3d6+2.5.
    """

    name: str
    attack: int | None
    damage: Formula
    types: str = ""
    critical: str = ""
    riders: tuple[Rider, ...] = ()
    extras: tuple[str, ...] = ()
    enhancement: int = 0
    count: int = 1
    half: int = 0


_LINE = re.compile(
    r"(?:(?:melee|ranged):? )?(?:(?P<count>[1-9]) )?(?:\+(?P<plus>[1-9]) )?(?P<name>.+?) ?"
    r"(?:(?P<attack>[+-] ?[0-9]{1,3})(?P<later>(?:/[+-][0-9]{1,3})*)(?: (?:melee|ranged|touch))* ?)?"
    r"\((?P<inside>[0-9]*d?[0-9].*)\)[.,]?",
    re.I,
)


def read_stat_line(text: str) -> StatLine | None:
    """The line's parts, or None if the text is not shaped like one."""
    found = _LINE.fullmatch(" ".join(text.translate(PLAIN_SIGNS).split()))
    if found is None or not (found["attack"] or re.match(r"[0-9]*d[0-9]", found["inside"], re.I)):
        return None
    first, *clauses = re.split(
        r"(; ?| plus | and (?=[0-9])| ?\+ ?(?=[0-9]+d[0-9]+ [a-z]))",
        cells.plain(found["inside"]).replace("*", "x"),
    )
    try:
        halved = re.fullmatch(r"([0-9]*d[0-9]+ ?([+-]) ?)([0-9]*)(?:[.,]5| ?1⁄2)(?![0-9])(.*)", first)
        main = cells.damage(f"{halved[1]}{halved[3] or 0}{halved[4]}" if halved else first)
        types, _, critical = re.sub(r"[ ,]+(?=x[0-9]|[0-9]{2}-20)", "/", f" {main.words}", count=1).partition("/")
        if (tail := re.fullmatch(r"([-/x0-9]+) ([a-z].*)", critical)) is not None:
            critical, types = tail[1], f"{types} {tail[2]}"
        riders, extras = [], []
        for clause in clauses[1::2]:
            if clause.startswith("critical "):
                critical = clause.removeprefix("critical ")
            elif re.match(r"[0-9]+(d[0-9]| )", clause):
                riders.append(cells.damage(clause))
            else:
                extras.append(clause)
    except BadInput as error:
        raise BadInput(f"In the stat line {quoted(text)}, {error}.", field="weapon") from None
    if found["later"]:
        extras.append(f"further attacks at {found['later'][1:]}")
    attack = int(found["attack"].replace(" ", "")) if found["attack"] else None
    return StatLine(
        found["name"],
        attack,
        main.dice,
        types.strip(),
        critical.strip(),
        tuple(riders),
        tuple(extras),
        int(found["plus"] or 0),
        int(found["count"] or 1),
        int(f"{halved[2]}1") if halved else 0,
    )
