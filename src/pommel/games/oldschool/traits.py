"""Weapon attributes. Each is one entry: its words, the hooks that it uses, and where it can be measured."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from msgspec import Struct

from pommel.dice.pool import Pool
from pommel.games.oldschool.classes import target_save
from pommel.games.oldschool.scale import Size
from pommel.games.oldschool.situation import Situation
from pommel.kernel import Catalog, Condition, Play, Referee, Roll
from pommel.parsing import cells

KNOCK_OUT_PCT = 2
TRIP_FROM = 18


class Moment(Struct, frozen=True):
    """An attack as it is about to be rolled. `opening` marks the one that a charge goes with."""

    situation: Situation
    melee: bool
    short_range: bool
    proficient: bool
    length_ft: Fraction
    opening: bool


class Wound(Struct, frozen=True):
    """A hit that did damage. `blows` counts this round's knock-out blows on the victim, this one too."""

    situation: Situation
    catalog: Catalog
    roll: Roll
    opening: bool
    blows: int = 0


class Definition(Struct, frozen=True, eq=False):
    """`doubles` says whether an attack deals double, and `wounds` what else befalls the target, which
    `outcome` names. Each is given what the weapon lists in brackets. `trial` has options under which damage
    measures it. An attribute with no hook opens a way of using the weapon, and the rule for that looks it up.
    One with no `text` points to a rule in `rules.toml`."""

    id: str
    text: str = ""
    listed_as: str = ""
    doubles: Callable[[Referee, Moment, str], bool] | None = None
    wounds: Callable[[Play, Wound], Condition | None] | None = None
    outcome: str = ""
    trial: Mapping[str, object] | None = None


def percent_chance(play: Play, rule: str, title: str, chance: int) -> bool:
    return play.roll(rule, f"{title} ({chance}% chance): rolled", Pool(1, 100)) <= chance


def _brace(referee: Referee, now: Moment, only: str) -> bool:
    situation, rival_ft = now.situation, now.situation.charger_length
    if not (now.melee and now.opening and situation.braced and situation.target_charging):
        return False
    if only.startswith("l") and situation.target_size < Size.LARGE:
        return False
    if rival_ft is None:
        referee.assume("charger-length", "the charger's weapon is the shorter (see --charger-length)")
    return rival_ft is None or now.length_ft > rival_ft


def _mounted_charge(referee: Referee, now: Moment, _: str) -> bool:
    return now.melee and now.opening and now.situation.mounted and now.situation.charging


def _dismount(play: Play, wound: Wound) -> Condition | None:
    if not (wound.opening and wound.situation.target_mounted and wound.situation.target_charging):
        return None
    if play.check(target_save(play, wound.catalog, wound.situation, "breath", "Dexterity")).succeeds():
        return None
    play.effect("dismount", "The target is thrown from its mount.")
    return Condition("dismounted")


def _knock_out(play: Play, wound: Wound) -> Condition | None:
    chance = KNOCK_OUT_PCT * play.decide("knock-out-chance", rising=wound.blows, flat=1)
    if not play.part(percent_chance, "knock-out", "knock-out", chance):
        return None
    play.effect("knock-out", "The target is knocked unconscious.")
    return Condition("unconscious")


def _trip(play: Play, wound: Wound) -> Condition | None:
    if not wound.roll.natural_at_least(TRIP_FROM):
        return None
    if play.check(target_save(play, wound.catalog, wound.situation, "petrify", "Dexterity")).succeeds():
        return None
    play.effect("trip", "The target falls prone.")
    return Condition("prone")


_DEFINITIONS = (
    Definition("arcing", "With nothing overhead, long range reaches twice as far, or three times if marked x3."),
    Definition(
        "brace",
        "Set for a charge, it deals double to a charger whose weapon is shorter. Marked (L), it does so only "
        "to a Large one.",
        doubles=_brace,
        trial={"braced": True, "target_charging": True, "target_size": "large"},
    ),
    Definition(
        "disarm", "A fighter, paladin or ranger who is trained in it may try to disarm. The GM says how it goes."
    ),
    Definition(
        "dismount",
        "A charging rider whom it wounds is unseated, unless it makes a Dexterity save against Breath.",
        wounds=_dismount,
        outcome="dismounted",
    ),
    Definition(
        "exacting",
        "Proficiency needs Strength and Dexterity of 12. After 1st level it costs two slots, the first of "
        "which halves the penalty.",
        trial={"str": 10, "dex": 10},
    ),
    Definition(
        "knock-out",
        "Each wounding blow on one victim in a round adds 2% to the chance that the blow leaves it unconscious.",
        wounds=_knock_out,
        outcome="knocked out",
    ),
    Definition(
        "loading",
        "If it starts the round empty, loading holds the wielder still and delays the shot to LOW initiative, "
        "too late for a charger. At a fire rate of 1/2, loading takes the whole round.",
    ),
    Definition(
        "mounted-charge",
        "It deals double when the wielder charges on a mount.",
        doubles=_mounted_charge,
        trial={"mounted": True, "charging": True},
    ),
    Definition("off-hand", "A Small creature can use it in either hand."),
    Definition(
        "polearm", "A monk may learn it, for a slot of its own. Over 20 lb. it is too much for a wielder under 100 lb."
    ),
    Definition(
        "precise",
        "For the proficient, it deals double at short range, Goes First when loaded and at the ready, and shoots "
        "from prone at no penalty. Any but a small one cannot be loaded prone.",
        doubles=lambda _, now, __: now.short_range and now.proficient,
        trial={},
    ),
    Definition("primitive", "A natural 1 on the attack destroys it.", trial={}),
    Definition(
        "shield", "Once it has struck, it protects no more that round. As the secondary weapon it takes a further -2."
    ),
    Definition(
        "hand-crossbow",
        "It is seldom for sale, and a master new to it needs 1d3 months to make one. Crossbow proficiency does "
        "not cover it.",
        "special",
    ),
    Definition(
        "trip",
        "When a natural 18 or more wounds, the target falls prone unless it makes a Dexterity save against Petrify.",
        wounds=_trip,
        outcome="tripped",
    ),
    Definition(
        "versatile",
        "A proficient wielder of man size or more can use it in one hand, with the figures of the weapon in "
        "brackets. It disarms in neither grip.",
    ),
    Definition(
        "lances",
        "On foot it has the figures of the spear or pike in brackets, and takes a man-sized wielder's two hands "
        "unless set for a charge.",
        "lance",
    ),
    Definition(
        "lash",
        "It reaches only melee range, stays in the hand, and does no damage through metal armor. Spikes or "
        "blades change its damage type.",
    ),
    Definition("small-prey", "It has no effect on a Large creature."),
    Definition("cestus", "Pummeling proficiency covers it, but it can neither pummel nor deal nonlethal damage."),
    Definition("improvised"),
    Definition("routine"),
    Definition("damage-by-size", listed_as="by size"),
    Definition("pummel", listed_as="pummeling"),
    Definition("snag"),
    Definition("pull", listed_as="control"),
    Definition("envelop", listed_as="entangle"),
    Definition("garrote-grapple", listed_as="garrote"),
    Definition("thrown-proficiency", listed_as="thrown"),
)
TRAITS = {each.id: each for each in _DEFINITIONS}
_BY_WORD = {re.sub(r"\W", "", each.listed_as or each.id): each.id for each in _DEFINITIONS}


def read_trait(text: str, weapon: str) -> tuple[str | None, str]:
    """An attribute's id and what follows it. Other games' Special and Versatile mean other things."""
    word, argument = (*re.split(r" ?\(| (?=\*?x?[0-9])", cells.plain(text).rstrip(")"), maxsplit=1), "")[:2]
    id = _BY_WORD.get(re.sub(r"\W", "", word))
    if id == "hand-crossbow" and "crossbow" not in weapon.lower():
        return None, ""
    if id in ("versatile", "lances") and not argument[:1].isalpha():
        return None, ""
    return id, argument
