"""The weapons table, and how a row of it is read."""

import re
from fractions import Fraction
from typing import Any, TypeVar

from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.errors import BadInput, quoted
from pommel.games.aether import figures, gear
from pommel.games.aether.harm import PHYSICAL, SHARP, damage_type
from pommel.games.aether.situation import Use
from pommel.games.aether.traits import in_order, read_trait
from pommel.games.aether.weapon import Category, Likeness, Range, Score, Way, Weapon
from pommel.kernel import ListedTrait
from pommel.parsing import cells, tables
from pommel.parsing.tables import Cells, Column, DataTable

T = TypeVar("T")

_USES = {"melee": Use.MELEE, "thrown": Use.THROWN, "shot": Use.SHOT, "ranged": Use.SHOT}
_USE_OF_SKILL = {"archery": "shot", "firearm": "shot", "throwing": "thrown"}
_SKILL_OF_USE = {Use.MELEE: "medium", Use.THROWN: "throwing", Use.SHOT: "archery"}
_SCORES = {"no": Score.STR, "may": Score.EITHER, "must": Score.DEX}
_NO_FIGURES = Way(Use.MELEE, "medium", None, 0)
_RANGE_IN_TRAIT = re.compile(r"(?:^|(?<=\()|,? (?=[0-9]))(?:range )?([0-9][0-9.,]*[a-z .]*/[^()]+)(?=\)|$)", re.I)


def _one_of(choices: dict[str, T], text: str) -> T:
    if (word := cells.plain(text)) not in choices:
        raise BadInput(f"{quoted(text)} is not one of {', '.join(choices)}")
    return choices[word]


def _category(row: Cells) -> Category:
    word = cells.plain(row.text("category")).partition(" ")[0].replace("trick", "mechanical")
    if word in list(Category):
        return Category(word)
    row.assume("category normal")
    return Category.NORMAL


def _traits(row: Cells) -> tuple[dict[str, Any], list[ListedTrait], str]:
    """The implemented traits' arguments, all traits as written, and any range that one of them gives."""
    traits, listed, span = {}, [], ""
    for text in cells.listed(row.text("traits")):
        bare = text
        if (found := _RANGE_IN_TRAIT.search(text)) and figures.is_span(found[1]):
            span, bare = found[1], text.replace(found[0], "") or "thrown"
        id, argument = read_trait(row.text("name").partition(",")[0] if _is_description(text) else bare)
        listed.append(ListedTrait(text, id))
        if id:
            traits[id] = argument
    return traits, listed, span


def _is_description(text: str) -> bool:
    return text.lower() == "description"


def _range(row: Cells, in_trait: str, needed: bool) -> Range | None:
    found = row.get("range", figures.span) or (figures.span(in_trait) if in_trait else None)
    if found is None and needed:
        found = row.need("range", figures.span, "10/20 m")
    for assumption in found[1] if found else ():
        row.assume(assumption)
    return found[0] if found else None


def _likely_use(row: Cells, traits: dict[str, Any]) -> str:
    if skill := _USE_OF_SKILL.get(cells.plain(row.text("skill"))):
        return skill
    blade = "gundagger" in traits or "gunsword" in traits or "throwing-range" in traits
    return "shot" if not blade and ("ammunition" in traits or row.text("range")) else "melee"


def _usual(row: Cells, traits: dict[str, Any], category: Category, dice: Formula | None) -> Way:
    use = row.need("use", lambda text: _one_of(_USES, text), _likely_use(row, traits))
    if use is Use.SHOT and "throwing-range" in traits and "ammunition" not in traits:
        use = Use.THROWN
    skill = "firearm" if use is Use.SHOT and "reload" in traits else _SKILL_OF_USE[use]
    skill = row.need("skill", cells.plain, row.text("name") if category is Category.EXOTIC else skill)
    return Way(use, skill, dice, row.need("time", figures.time, "2 s") if dice else 0)


def _given(**figures: Any) -> dict[str, Any]:
    return {name: value for name, value in figures.items() if value is not None}


def _second_figures(row: Cells, traits: dict[str, Any], written: str) -> dict[str, Any]:
    damage = row.get("second_damage", cells.damage)
    if damage is None and (found := re.search(r"/ ?([0-9]+d[0-9]+)", written)) and "ammunition" in traits:
        damage = cells.damage(found[1])
    return _given(
        skill=row.get("second_skill", cells.plain),
        dice=damage.dice if damage else None,
        time=row.get("second_time", figures.time),
        score=row.get("second_dex", lambda text: _one_of(_SCORES, text)),
    )


def _second(usual: Way, given: dict[str, Any], traits: dict[str, Any], ranged: bool) -> Way | None:
    """A blade's throw or shot, or a bow's blades. What the row leaves blank is as for the usual way."""
    if usual.use is not Use.MELEE:
        use = Use.MELEE if "dice" in given else None
    else:
        use = Use.SHOT if "ammunition" in traits else Use.THROWN if ranged else None
    if use is None:
        return None
    own_skill = use is Use.THROWN and usual.skill not in ("small", "medium", "large", "polearm", "unarmed")
    return replace(usual, use=use, **{"skill": usual.skill if own_skill else _SKILL_OF_USE[use]} | given)


def _likeness(row: Cells, dice: Formula | None, second: dict[str, Any], type: str) -> Likeness | None:
    if not row.text("like"):
        return None
    usual = _given(
        use=row.get("use", lambda text: _one_of(_USES, text)),
        skill=row.get("skill", cells.plain),
        dice=dice,
        time=row.get("time", figures.time),
    )
    return Likeness(tuple([name.strip() for name in row.text("like").split("&")]), usual, second, type)


def _price(row: Cells) -> Fraction | None:
    if (unit := re.search(r"[a-z]+", cells.plain(row.text("price")))) and unit[0] not in figures.AEONS:
        row.assume("1 gp is 1 A")
    return row.get("price", figures.price)


def _read(row: Cells) -> Weapon:
    traits, listed, span = _traits(row)
    damage, category = row.get("damage", cells.damage), _category(row)
    written, *riders = cells.types_and_riders(damage)
    dice, given = damage.dice if damage else None, _second_figures(row, traits, written)
    type = row.get("damage_type", damage_type) or (damage_type(written) if written[:1].isalpha() else "")
    type = SHARP if type == PHYSICAL else type
    like = _likeness(row, dice, given, type)
    usual = _NO_FIGURES if like else _usual(row, traits, category, dice)
    ranged = usual.use is not Use.MELEE or not traits.keys().isdisjoint(("ammunition", "throwing-range"))
    reach = _range(row, span, ranged and not like)
    second = None if like else _second(usual, given, traits, reach is not None)
    ways = {way.use: way for way in (usual, second) if way}
    for use, text in (Use.SHOT, "Ammunition"), (Use.THROWN, "Thrown"):
        id, argument = read_trait(text)
        if id and use in ways and id not in traits:
            row.assume(f"the {text} property")
            traits[id] = argument
            listed.append(ListedTrait(text, id))
    if "/" in written[:1] and "ammunition" not in traits:
        listed.append(ListedTrait(f"second damage {written[1:]}", None))
    return Weapon(
        name=row.text("name"),
        category=category,
        price=_price(row),
        weight_lb=row.get("weight", cells.weight_lb),
        ways=ways,
        type=type or SHARP,
        riders=tuple(map(cells.damage, riders)),
        range=reach,
        traits=in_order(traits),
        listed=tuple(listed),
        like=like,
    )


def _tidy(row: dict[str, str]) -> None:
    """A book gives the category and use in its headings, and a spreadsheet may have them under Type."""
    said = cells.plain(row.pop("type", ""))
    if said and not re.search("melee|ranged|thrown|simple|martial|exotic|normal|mechanical", said):
        row.setdefault("damage_type", said)
    headings = " > ".join(cells.plain(row.get(cell, "")) for cell in (tables.TITLE, tables.HEADING))
    skills = "archery|firearm|polearm|throwing|unarmed"
    for column, words in ("use", "melee|ranged"), ("category", "|".join(Category)), ("skill", skills):
        found = re.findall(rf"\b({words})s?\b", f"{headings} > {said}")
        if found and cells.is_blank(row.get(column, "")):
            row[column] = found[-1]


WEAPONS = DataTable(
    "weapons",
    (
        tables.NAME,
        Column("category", "normal, exotic, mechanical or additional.", "table"),
        Column("skill", "The weapon skill: small, medium, archery and so on.", "group, weapon skill"),
        Column("use", "How it usually attacks: melee, thrown or shot."),
        gear.PRICE,
        tables.DAMAGE,
        tables.DAMAGE_TYPE,
        gear.WEIGHT,
        Column("time", "The time cost of an attack, in seconds.", "time cost, time s, seconds"),
        Column("range", "Range and long range, and any area: 5/10 m cone.", tables.RANGE.aliases),
        tables.TRAITS,
        Column("second_skill", "The skill for its second use: a blade's throw or shot, or a bow's blades."),
        Column("second_damage", "The second use's dice, if they differ."),
        Column("second_time", "The second use's time cost, if it differs."),
        Column("second_dex", "Whether the second use adds DEX, if that differs: no, may or must."),
        Column("like", "Weapons that give it their traits, and the figures left blank here: Longbow & Sword."),
    ),
    _read,
    stand_in="the game's own, from an older edition",
    tidy=_tidy,
    loose=(Column("type", "Use, category or damage type."),),
)
