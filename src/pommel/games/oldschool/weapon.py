"""A weapon, and how its row is read."""

import re
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from pommel.dice.pool import Formula
from pommel.errors import BadInput, quoted
from pommel.games.oldschool.scale import Size, damage_types, read_size
from pommel.games.oldschool.traits import read_trait
from pommel.kernel import ListedTrait
from pommel.parsing import cells, tables
from pommel.parsing.cells import Rider
from pommel.parsing.tables import Cells, Column, DataTable

ARMOR_TYPES = range(10, -1, -1)
_BODILY = re.compile(r"\b(bite|claw|tusk|talon|gore|horn|hoo[fv]e?|slam|sting|tail|tentacle|beak)s?\b", re.I)


class Kind(StrEnum):
    """A melee weapon that has a range can be thrown too. A thrown one has no other use."""

    MELEE = "melee"
    THROWN = "thrown"
    LAUNCHED = "launched"
    NATURAL = "natural"


class Weapon(Struct, frozen=True, kw_only=True, eq=False):
    """`ranges_ft` ends each band that it has, short first. Armor defense is by armor type, from 0.
    `traits` has what each implemented attribute lists in brackets, by id; `listed` has all as written."""

    name: str
    kind: Kind
    size: Size
    price_gp: Fraction | None
    weight_lb: Fraction | None
    speed: int | None
    length_ft: Fraction | None
    length_varies: bool
    space_ft: Fraction | None
    dice: Formula | None
    dice_large: Formula | None
    types: tuple[str, ...]
    riders: tuple[Rider, ...]
    fire_rate: Fraction
    ranges_ft: tuple[int, ...]
    ammunition: str
    proficiency: str
    traits: dict[str, str]
    listed: tuple[ListedTrait, ...]
    armor_defense: tuple[int, ...]
    armor_defense_thrown: tuple[int, ...]
    assigned: str

    @property
    def melee(self) -> bool:
        return self.kind in (Kind.MELEE, Kind.NATURAL)

    @property
    def fist(self) -> bool:
        return self.kind is Kind.NATURAL and "pummel" in self.traits

    @property
    def garrote(self) -> bool:
        return "garrote-grapple" in self.traits

    @property
    def entangles(self) -> bool:
        return "snag" in self.traits or "envelop" in self.traits

    @property
    def leaves_hand(self) -> bool:
        """Whether a throw uses one up. A line is hauled back, and a net gathered in."""
        thrown = bool(self.ranges_ft) and self.kind is not Kind.LAUNCHED
        return thrown and self.traits.keys().isdisjoint(("pull", "lash", "envelop"))


def _kind(text: str) -> Kind:
    word = cells.plain(text).partition(" ")[0]
    word = {"hurled": "thrown", "missile": "launched", "ranged": "launched"}.get(word, word)
    if word not in list(Kind):
        raise BadInput(f"{quoted(text)} is not one of {', '.join(Kind)}")
    return Kind(word)


def _speed(text: str) -> int:
    speed, _ = cells.quantity(text)
    if speed.denominator != 1 or not 1 <= speed <= 30:
        raise BadInput(f"{quoted(text)} is not a speed factor from 1 to 30")
    return int(speed)


def _feet(text: str) -> Fraction:
    return cells.measure(text, cells.FEET)


def _fire_rate(text: str) -> Fraction:
    found = re.fullmatch(r"([1-9])(?: ?[/⁄] ?([1-9]))?", cells.plain(text))
    rate = Fraction(int(found[1]), int(found[2] or 1)) if found else cells.number(text)
    if not 0 < rate < 10 or 1 not in (rate.numerator, rate.denominator):
        raise BadInput(f"{quoted(text)} is not a fire rate; write it like 2 or 1/2")
    return rate


def _ranges(row: Cells) -> tuple[int, ...]:
    """Three bands as written. Other games give an increment, or a near and a far range."""

    def bands(text: str) -> list[int]:
        return [0 if cells.is_blank(part.strip(" *")) else cells.distance_ft(part) for part in text.split("/")]

    given: list[int] = row.get("range", bands, [])
    if len(given) in (1, 2) and given[0]:
        near, far = given[0], max(given) if len(given) == 2 else 3 * given[0]
        given = [near, (near + far) // 2, far]
        row.assume(f"range {'/'.join(map(str, given))}")
    ends = [each for each in given if each]
    if len(ends) > 3 or ends != sorted(ends):
        row.fault(f"range: {quoted(row.text('range'))} is not short/medium/long, as in 10/20/30")
    return tuple(ends)


def _armor_defense(text: str) -> tuple[int, ...]:
    parts = re.split(r"[ ,;/|]+", cells.plain(text))
    if len(parts) != len(ARMOR_TYPES):
        raise BadInput(f"{quoted(text)} is not eleven adjustments, for armor types 10 down to 0")
    return tuple(0 if cells.is_blank(part) else cells.whole(part) for part in reversed(parts))


def _likely_kind(row: Cells, ranged: bool, traits: dict[str, str]) -> str:
    if not ranged:
        return Kind.NATURAL if _BODILY.search(row.text("name")) and not row.text("price") else Kind.MELEE
    hurled = "thrown-proficiency" in traits or row.text("speed")
    return Kind.MELEE if hurled else Kind.LAUNCHED


def _read(row: Cells) -> Weapon:
    name = row.text("name")
    found = [(text, *read_trait(text, name)) for text in cells.listed(row.text("traits"))]
    traits = {id: argument for _, id, argument in found if id}
    ranges = _ranges(row)
    kind = row.need("kind", _kind, _likely_kind(row, bool(ranges), traits))
    if kind is Kind.LAUNCHED and "thrown-proficiency" in traits:
        kind = Kind.THROWN
    if kind in (Kind.THROWN, Kind.LAUNCHED) and not ranges:
        row.assume("range 10/20/30")
        ranges = (10, 20, 30)
    damage, large = row.get("damage", cells.damage), row.get("damage_large", cells.damage)
    written, *riders = cells.types_and_riders(damage)
    if damage and not large and "small-prey" not in traits:
        row.assume("the same dice against a Large target")
    speed = row.need("speed", _speed, "5") if kind is Kind.MELEE else row.get("speed", _speed)
    return Weapon(
        name=name,
        kind=kind,
        size=row.need("size", read_size, "small" if kind is Kind.NATURAL else "medium"),
        price_gp=row.get("price", cells.price_gp),
        weight_lb=row.get("weight", cells.weight_lb),
        speed=speed or (1 if kind is Kind.NATURAL else None),
        length_ft=row.get("length", _feet),
        length_varies=bool(re.search(r"[+–-]", row.text("length"))),
        space_ft=row.get("space", _feet),
        dice=damage.dice if damage else None,
        dice_large=large.dice if large else damage.dice if damage else None,
        types=damage_types(row.text("damage_type") or re.sub(r"\S*[0-9]\S*", "", written)),
        riders=tuple(map(cells.damage, riders)),
        fire_rate=row.need("fire_rate", _fire_rate, "1") if ranges else Fraction(1),
        ranges_ft=ranges,
        ammunition=row.text("ammunition") or (f"{name} shot" if kind is Kind.LAUNCHED else ""),
        proficiency=cells.plain(row.text("proficiency")),
        traits=traits,
        listed=tuple(ListedTrait(text, id) for text, id, _ in found),
        armor_defense=row.get("armor_defense", _armor_defense, ()),
        armor_defense_thrown=row.get("armor_defense_thrown", _armor_defense, ()),
        assigned=row.text("assigned"),
    )


def _tidy(row: dict[str, str]) -> None:
    """A book spreads ranges and armor defense over columns, and other games put other things under ours."""
    said = cells.plain(row.pop("type", ""))
    if said and not re.search("melee|ranged|missile|thrown|natural|simple|martial|exotic", said):
        row.setdefault("damage_type", said)
    kinds = r"\b(melee|thrown|hurled|launched|missile|ranged|natural)\b"
    context = f"{row.get(tables.TITLE, '')} {row.get(tables.HEADING, '')} {said} {row.get('kind', '')}"
    row["kind"] = next(reversed(re.findall(kinds, context.lower())), "")
    if re.match("simple|martial|exotic", row.get("proficiency", ""), re.I):
        del row["proficiency"]
    if "size" not in row and re.search(r"two[ -]handed", f"{context} {row.get('traits', '')}", re.I):
        row["size"] = "large"
    if not re.match(r"[0-9½]", row.get("fire_rate", "").strip()):
        row.pop("fire_rate", None)
    if cells.is_blank(row.get("damage_large", "")) and (
        both := re.fullmatch(r"(.+?) ?/ ?([0-9]*d[0-9].*)", row.get("damage", ""), re.I)
    ):
        row["damage"], row["damage_large"] = both.groups()
    for column, parts, mark in (
        ("range", ("short", "medium", "long"), "/"),
        ("armor_defense", [f"ac{type}" for type in ARMOR_TYPES], " "),
    ):
        texts = [row.pop(part, "").strip() for part in parts]
        if not all(map(cells.is_blank, texts)):
            row[column] = mark.join(text or "-" for text in texts)


WEAPONS = DataTable(
    "weapons",
    (
        tables.NAME,
        Column("kind", "melee (thrown too, if it has a range), thrown, launched or natural.", "weapon type"),
        Column("size", "small, medium, large, huge or colossal.", "siz, weapon size"),
        tables.PRICE,
        tables.WEIGHT,
        Column("speed", "Its speed factor.", "spd, speed factor, weapon speed, sf"),
        Column("length", "Its length in feet; 8+ if that varies.", "len, length ft"),
        Column("space", "The space that it needs, in feet.", "spc, space ft, space required"),
        Column(
            "damage",
            "Dice against a Small or man-sized target.",
            f"{tables.DAMAGE.aliases}, sm, damage sm, dmg sm, dice sm, damage vs sm",
        ),
        Column(
            "damage_large",
            "Dice against a Large target.",
            "l, lrg, large, damage l, dmg l, dice l, damage lrg, damage vs l, damage vs large",
        ),
        tables.DAMAGE_TYPE,
        Column("fire_rate", "Attacks a round as a missile: 2, 1 or 1/2.", "rof, rate of fire, rate"),
        Column("range", "Short, medium and long, in feet: 10/20/30.", f"{tables.RANGE.aliases}, range increment ft"),
        Column("ammunition", "What it shoots.", "ammo"),
        Column("proficiency", "The proficiency that it shares with similar weapons, if any."),
        tables.TRAITS,
        Column("armor_defense", "Eleven adjustments, for armor types 10 down to 0. Positive helps the target."),
        Column("armor_defense_thrown", "The same when it is thrown, if they differ."),
        Column("assigned", "Which of its figures are model-assigned, for want of a source."),
    ),
    _read,
    stand_in=True,
    tidy=_tidy,
    loose=(
        Column("type", "Kind or damage type."),
        Column("short", "Short range.", "sh, short range"),
        Column("medium", "Medium range.", "md, medium range"),
        Column("long", "Long range.", "lg, long range"),
        *(Column(f"ac{type}", f"Armor defense against type {type}.") for type in ARMOR_TYPES),
    ),
)
