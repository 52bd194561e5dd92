"""Weapon traits. Each is one entry: its words, the hooks that it uses, and where it can be measured."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.errors import PommelError
from pommel.games.celesia.harm import damage_types, read_type
from pommel.games.celesia.scale import stepped
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Turn
from pommel.kernel.referee import Referee
from pommel.kernel.state import weapon_of
from pommel.kernel.steps import Step
from pommel.parsing import cells


class Form(Struct, frozen=True):
    """The weapon as it is about to be used. `shape` hooks change it. `dice_rule` is what last changed its dice."""

    dice: Formula
    types: tuple[tuple[str, ...], ...]
    two_handed: bool
    pellets: bool
    increments: int
    reach_ft: int
    dice_rule: str
    lethal: bool = True
    fatal_sides: int = 0
    attack: tuple[Step, ...] = ()


class Moment(Struct, frozen=True):
    """One attack as it is about to be rolled. `dice` is the weapon's number of damage dice."""

    situation: Situation
    turn: Turn
    item: str
    dice: int
    flat_footed: bool
    moved: bool


class Definition(Struct, frozen=True, eq=False):
    """`attack` and `damage` give a bonus of kind `bonus`. `checks` are bonuses to maneuvers and skills.
    `critical` names a free maneuver, or a condition. `trial` gives options under which damage measures it.
    A trait with no hook opens a way of using the weapon, and is looked up by the rule for that."""

    id: str
    text: str
    read: Callable[[str], Any] | None = None
    shape: Callable[[Referee, Form, Any], Form] | None = None
    attack: Callable[[Moment], int] | None = None
    damage: Callable[[Moment], int] | None = None
    bonus: str = "circumstance"
    dormant: Callable[[Situation], bool] | None = None
    """Whether its bonus can never arise for one weapon from a fresh start. Saying so only saves work."""
    checks: Mapping[str, int] = {}
    critical: str = ""
    trial: Callable[[Any], Mapping[str, object]] | None = None


def _always(_: object) -> Mapping[str, object]:
    return {}


def _when(**options: object) -> Callable[[object], Mapping[str, object]]:
    return lambda _: options


def _second_weapon(text: str) -> tuple[Formula, tuple[tuple[str, ...], ...]]:
    damage = cells.damage(text)
    return damage.dice, damage_types(damage.words)


def _backstab(now: Moment) -> int:
    return max(now.situation.quality, 0) + 1 if now.flat_footed else 0


def _sweep(now: Moment) -> int:
    return now.situation.attacked_another or any(foe != now.situation.target_name for foe in now.turn.foes)


def _twin(now: Moment) -> int:
    name = weapon_of(now.item)
    return now.dice * any(swing != now.item and weapon_of(swing) == name for swing in now.turn.swings)


def _scatter(referee: Referee, form: Form, _: None) -> Form:
    if not form.pellets:
        return form
    if form.increments == 1:
        return replace(form, attack=(*form.attack, Step("scatter", "pellets at close range", 2)))
    smaller = replace(form, dice=stepped(referee, form.dice, -1), dice_rule="scatter")
    return referee.decide("scatter-die", smaller=smaller, same=form)


def _two_hand(referee: Referee, form: Form, _: None) -> Form:
    return replace(form, dice=stepped(referee, form.dice, 1), dice_rule="two-hand") if form.two_handed else form


_FREE = "A critical allows a free {} maneuver, which provokes only a target that threatens the wielder."

_DEFINITIONS = (
    Definition(
        "backstabber",
        "Against a flat-footed target: 1 precision damage, or 2, 3 or 4 if expert, master or legendary.",
        damage=_backstab,
        bonus="precision",
        dormant=lambda given: not given.flat_footed,
        trial=_when(flat_footed=True),
    ),
    Definition(
        "backswing",
        "A miss gives +1 to the weapon's next attack in the same turn.",
        attack=lambda now: now.item in now.turn.missed_with,
        trial=_always,
    ),
    Definition("blocking", "Fighting defensively with it gives a +1 shield bonus to DV until the next turn."),
    Definition(
        "brace",
        "Once set, for 1 act, its first hit on a charging creature before the next turn ends deals double.",
        trial=_when(braced=True),
    ),
    Definition(
        "branched-spear",
        "+2 to an attack of opportunity that movement provoked.",
        attack=lambda now: 2 * (now.situation.opportunity and now.situation.target_moving),
        bonus="untyped",
        dormant=lambda given: not given.opportunity,
        trial=_when(opportunity=True, target_moving=True),
    ),
    Definition(
        "charge",
        "Right after moving 10 ft. or more: 1 more damage for each damage die.",
        damage=lambda now: now.dice * now.moved,
        dormant=lambda given: not (given.moved or given.charging or given.plan),
        trial=_when(moved=True),
    ),
    Definition("concealable", "+2 to Sleight of Hand for hiding it on the body.", checks={"conceal": 2}),
    Definition("deadly", "Its coup de grace has a save DC 4 higher, and no more damage.", checks={"coup-de-grace": 4}),
    Definition("disarm", "+2 to a disarm maneuver.", checks={"disarm": 2}),
    Definition("distracting", "+2 to Bluff for a feint.", checks={"feint": 2}),
    Definition(
        "double",
        "Its two ends fight as a one-handed and a light weapon, the second with the listed dice. "
        "Or one end is used in both hands, and then only that end for the round.",
        read=_second_weapon,
        trial=_when(double=True),
    ),
    Definition("drag", _FREE.format("drag"), critical="drag"),
    Definition(
        "fatal",
        "On a critical its die becomes the listed one, and one more such die is added at its maximum.",
        read=lambda text: max((pool.sides for pool in cells.damage(text).dice.pools), default=0),
        shape=lambda _, form, sides: replace(form, fatal_sides=sides),
        trial=_always,
    ),
    Definition(
        "forceful",
        "Its second attack of a turn deals 1 more for each damage die, and later ones 2 more for each.",
        damage=lambda now: now.dice * min(now.turn.swings.count(now.item), 2),
        trial=_always,
    ),
    Definition(
        "free-hand",
        "It takes up no hand and cannot be disarmed, but attacks only from an empty hand, and a hand wears "
        "only one. Casting with that hand takes a concentration check, DC 10 + the spell's level.",
    ),
    Definition(
        "grapple",
        _FREE.format("grapple") + " The hold lasts within the weapon's reach, and allows only moving or "
        "damaging the target.",
        critical="grapple",
    ),
    Definition("knockdown", "A critical knocks the target prone.", critical="prone", trial=_always),
    Definition(
        "melee",
        "This ranged weapon also strikes in melee with the listed dice, which knocks out what was loaded.",
        read=_second_weapon,
    ),
    Definition("monk", "A monk may use it for abilities that call for an unarmed attack."),
    Definition("nonlethal", "All its damage is nonlethal.", shape=lambda _, form, __: replace(form, lethal=False)),
    Definition("parry", "For 1 act it gives +1 DV until the wielder's next turn starts."),
    Definition("performance", "+2 to a combat performance check that it prompts.", checks={"performance": 2}),
    Definition(
        "propulsive",
        "Half a Strength bonus, or all of a Strength penalty, adds to its attack and damage.",
        trial=_always,
    ),
    Definition(
        "racial",
        "Weapon familiarity for the listed race gives proficiency with it.",
        read=lambda text: text.strip("() "),
    ),
    Definition(
        "reach",
        "Its melee reach is 5 ft. longer.",
        shape=lambda _, form, __: replace(form, reach_ft=form.reach_ft + 5),
    ),
    Definition("reposition", _FREE.format("reposition"), critical="reposition"),
    Definition(
        "routine",
        "A turn makes each attack of the stat line in order, for 1 act each, before it repeats any.",
    ),
    Definition(
        "scatter",
        "It also fires pellets: +2 to attack in the first range increment, and a smaller die beyond.",
        shape=_scatter,
        trial=_when(ammo="pellets"),
    ),
    Definition("shove", "+2 to a bull rush.", checks={"bull-rush": 2}),
    Definition("sunder", "+2 to a sunder maneuver.", checks={"sunder": 2}),
    Definition(
        "sweep",
        "+1 to attack once the wielder has attacked someone else this turn.",
        attack=_sweep,
        dormant=lambda given: not given.attacked_another,
        trial=_when(attacked_another=True),
    ),
    Definition(
        "thrown",
        "It is made for throwing, at the listed increment, and adds Strength to Dexterity and Wisdom.",
        read=lambda text: cells.distance_ft(text.strip("() ")) if text else 0,
    ),
    Definition("trip", "It can make trip maneuvers, and can be dropped to avoid being tripped in return."),
    Definition(
        "twin",
        "Once its matching weapon has attacked this turn: 1 more damage for each damage die.",
        damage=_twin,
        dormant=lambda given: not given.off_hand,
        trial=_when(off_hand="same", plan="attack,off-hand,attack"),
    ),
    Definition(
        "two-hand",
        "In two hands its dice go one step up the scale.",
        shape=_two_hand,
        trial=_when(grip="two"),
    ),
    Definition(
        "versatile",
        "Each attack may deal the listed damage type instead.",
        read=read_type,
        shape=lambda _, form, type: replace(form, types=(*form.types, (type,))),
        trial=lambda type: {"dr": f"5/{type}"},
    ),
)
TRAITS = {trait.id: trait for trait in _DEFINITIONS}

_SPELLINGS = {id.replace("-", ""): id for id in TRAITS} | {"throwing": "thrown"}
_NAME = re.compile(rf"({'|'.join(id.replace('-', '[ -]?') for id in [*TRAITS, 'throwing'])})(?:[ :]+|(?=\()|$)(.*)")


@lru_cache(maxsize=1024)
def read_trait(text: str, previous: str | None) -> tuple[str | None, Any]:
    """A trait's id and argument. The id is None if we have no such trait, or none with that argument."""
    words = cells.plain(text)
    if previous == "versatile" and len(words) == 1:
        words = f"versatile {words}"
    elif re.fullmatch(r"\+2 .*(aoo|opportunity).* movement", words):
        words = "branched-spear"
    found = _NAME.fullmatch(words)
    if found is None:
        return None, None
    trait = TRAITS[_SPELLINGS[re.sub("[ -]", "", found[1])]]
    if trait.read is None:
        return (None if found[2] else trait.id), None
    try:
        return trait.id, trait.read(found[2])
    except PommelError:
        return None, None
