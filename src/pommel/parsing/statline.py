"""A line pasted from a stat block: `+1 katana +9 (2d4+6/19–20 plus 1d6 fire)`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import PLAIN_SIGNS, Formula
from pommel.errors import BadInput, quoted
from pommel.messages import Message, as_clause
from pommel.parsing import cells
from pommel.parsing.cells import Rider
from pommel.parsing.routines import DAMAGE_RANGE, dice_for_range, routine


class StatLine(Struct, frozen=True):
    """Its totals already count the wielder and the weapon, so a game adds only the situation.

    `types` and `critical` are the printed words. Where a line opens with an effect and its figures, as in
    `explode [15 ft., 1d6 P]`, `types` has all of it and `damage` its dice, if any. `extras` are clauses with no
    dice, such as `grab`. `half` is 1 or -1 if half a point goes with the damage's bonus, as in 3d6+2.5.
    `heading` is the stat block's word before the line: melee, ranged or multiattack. `further` has a line for each
    attack that is made along with this one. Those after an `or` are among the `extras`.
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
    heading: str = ""
    further: tuple[str, ...] = ()

    @property
    def opens_with_effect(self) -> bool:
        return re.match(_EFFECT, self.types) is not None


_EFFECT = r"[a-z]+ ?[\[(]"
_LINE = re.compile(
    r"(?:(?P<heading>melee|ranged|multiattack):? )?"
    r"(?P<names>(?:(?P<count>[1-9]|[1-9][0-9](?= [a-z]+s\b))(?: ?[x*])? )?(?:\+(?P<plus>[1-9]) )?(?P<name>.+?)"
    r"(?: [x*] ?(?P<times>[2-9]))?) ?"
    r"(?:(?P<attack>[+-] ?[0-9]{1,3})(?P<later>(?:/[+-][0-9]{1,3})*)(?: (?:melee|ranged|touch))* ?)?"
    rf"\((?P<inside>(?:d?[0-9]|(?(attack){_EFFECT}|(?!))).*)\)[.,;]?",
    re.I,
)
_NEXT_ATTACK = re.compile(r"(?<=\))(?:[,;]? (?:or|and)|[,;]) (?=[^()]+\()", re.I)
_ALTERNATIVE = re.compile(r"(?<=\))[,;]? or (?=[^()]+\()", re.I)
_SLASH = re.compile(" ?/ ?")
_PLAINLY_DAMAGE = re.compile(rf"[0-9]*d[0-9]|[0-9]+ damage\b|{DAMAGE_RANGE.pattern}", re.I)
_NEXT_CLAUSE = re.compile(r"; ?|,? plus |, (?=critical)| and (?=[0-9])| ?\+ ?(?=[0-9]+d[0-9]+ [a-z])")
_NOT_NOW = re.compile(
    r"\b(bleed|drain|sneak|vs|versus|against|if|when|str|dex|con|int|wis|cha|strength|constitution)\b"
)
"""Dice that are not hit point damage dealt with every hit."""
_HALF_POINT = re.compile(r"([0-9]*d[0-9]+ ?([+-]) ?)([0-9]*)(?:[.,]5| ?1⁄2)(?![0-9])(.*)")


def read_stat_line(text: str, burn_lingers: bool = True) -> StatLine | None:
    """The line's parts, or None if the text is not shaped like one. Of several attacks, it is the first."""
    together, *alternatives = _split(_ALTERNATIVE, " ".join(text.translate(PLAIN_SIGNS).split()))
    try:
        first, *further = [each for attack in attacks_in(together) for each in _unslashed(attack)]
        line = _one_attack(first, burn_lingers)
    except BadInput as error:
        message = Message("In the stat line {}, {}.", quoted(text), as_clause(error.message))
        raise BadInput(message, field="weapon") from None
    others = [other_attack(each) for alternative in alternatives for each in attacks_in(alternative)]
    return line and replace(line, extras=(*line.extras, *others), further=tuple(further))


def other_attack(text: str) -> str:
    """How a note names an attack after the first."""
    return f"the other attack, {text}"


def _unslashed(attack: str) -> list[str]:
    found = _LINE.fullmatch(attack)
    if found is None or not (found["attack"] or _PLAINLY_DAMAGE.search(found["inside"])):
        return [attack]
    bonuses = f"{found['attack'] or ''}{found['later'] or ''}".split("/")
    each = routine(_split(_SLASH, found["names"]), bonuses, _split(_SLASH, found["inside"]))
    return [attack[: found.start("names")] + line for line in each] or [attack]


def _one_attack(text: str, burn_lingers: bool) -> StatLine | None:
    found = _LINE.fullmatch(text)
    if found is None or not (found["attack"] or _PLAINLY_DAMAGE.match(found["inside"])):
        return None
    line = StatLine(
        found["name"],
        int(found["attack"].replace(" ", "")) if found["attack"] else None,
        Formula(),
        enhancement=int(found["plus"] or 0),
        count=int(found["count"] or found["times"] or 1),
        heading=(found["heading"] or "").lower(),
    )
    main, *clauses = _split(_NEXT_CLAUSE, cells.plain(found["inside"]).replace("*", "x"))
    line = _with_effect(line, main) if re.match(_EFFECT, main) else _with_damage(line, main)
    for clause in clauses:
        line = _with_clause(line, clause, burn_lingers)
    later = [f"further attacks at {found['later'][1:]}"] if found["later"] else []
    return replace(line, extras=(*line.extras, *later))


def attacks_in(text: str) -> list[str]:
    """Each attack of a line such as `bite +8 (1d8+5), 2 claws +8 (1d6+5)`."""
    return _split(_NEXT_ATTACK, " ".join(text.split()))


def routines_in(text: str) -> list[str]:
    """As `attacks_in`, but the first of the attacks that are made together has them all."""
    routines = _split(_ALTERNATIVE, " ".join(text.split()))
    return [each for together in routines for each in (together, *attacks_in(together)[1:])]


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    """The text, split at each separator that stands outside brackets."""
    pieces, start = [], 0
    for found in separator.finditer(text):
        piece = text[start : found.start()]
        if piece.count("(") + piece.count("[") <= piece.count(")") + piece.count("]"):
            pieces.append(piece)
            start = found.end()
    return [*pieces, text[start:]]


def _with_effect(line: StatLine, text: str) -> StatLine:
    dice = re.search(r"[\[(,;] ?([0-9]*d[0-9].*)", text)
    return replace(line, damage=cells.typed_damage(dice[1]).dice if dice else Formula(), types=text)


def _with_damage(line: StatLine, text: str) -> StatLine:
    """The opening dice, with the types and the critical that follow them in either order."""
    if halved := _HALF_POINT.fullmatch(text):
        line, text = replace(line, half=int(f"{halved[2]}1")), f"{halved[1]}{halved[3] or 0}{halved[4]}"
    if spread := DAMAGE_RANGE.match(text):
        text = dice_for_range(spread) + text[spread.end() :]
    main = cells.typed_damage(re.sub(r"(?<=[0-9]) damage\b", "", text))
    types, _, critical = re.sub(r"[ ,]+(?=x[0-9]|[0-9]{2}-20)", "/", f" {main.words}", count=1).partition("/")
    if tail := re.fullmatch(r"([-/x0-9]+) ([a-z].*)", critical):
        critical, types = tail[1], f"{types} {tail[2]}"
    return replace(line, damage=main.dice, types=types.strip(), critical=critical.strip())


def _with_clause(line: StatLine, clause: str, burn_lingers: bool) -> StatLine:
    if critical := re.fullmatch(r"critical:? (.*)", clause):
        return replace(line, critical=critical[1])
    later = _NOT_NOW.search(clause) or (burn_lingers and re.search(r"\bburn\b", clause))
    if re.match(r"[0-9]+(d+[0-9]| )", clause) and not later:
        return replace(line, riders=(*line.riders, cells.typed_damage(clause)))
    return replace(line, extras=(*line.extras, clause)) if clause else line
