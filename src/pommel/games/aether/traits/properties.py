"""The properties that any weapon may list."""

import re

from msgspec.structs import replace

from pommel.dice.pool import Pool
from pommel.errors import BadInput, quoted
from pommel.games.aether.conditions import BURNING
from pommel.games.aether.equipment.damage_types import BLUNT
from pommel.games.aether.equipment.sizes import Size
from pommel.games.aether.equipment.units import STANDARD_REACH_M, metres, read_halves, read_metres, read_time
from pommel.games.aether.options import AttackMode, Score
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits.hooks import Edge, Feed, Form, Load, Readying, Trait
from pommel.kernel import Condition, Dealt, Play, reused
from pommel.messages import Message

LONG_REACH_M = 3
SHORT_REACH_M = 1
IGNITES_UP_TO = 8


def _read_star(text: str) -> bool:
    if text not in ("", "*"):
        raise BadInput(f"{quoted(text)} is not a star")
    return bool(text)


def _read_load(text: str) -> Load:
    """`6 bullets`, or `1 miniball & 2 oz. gunpowder`."""
    shots, needs = 1, []
    for part in filter(None, re.split(" & | and ", text)):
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


def _read_feed(text: str) -> Feed:
    """`>=1s` is a time for each bullet."""
    return Feed("reload", read_time(text.lstrip(">=≥ ")), singly=text.startswith((">", "≥")))


def _too_near(form: Form, now: Readying) -> Form:
    distance_m = now.situation.distance
    if now.mode is not AttackMode.SHOT or distance_m is None:
        return form
    near = now.referee.decide("melee-range", standard=distance_m <= STANDARD_REACH_M, short=distance_m <= SHORT_REACH_M)
    return form.with_edge("ammunition", "a shot at melee range", -1) if near else form


def _blunt(form: Form, now: Readying) -> Form:
    chosen = now.situation.blunt and now.mode is AttackMode.MELEE
    return replace(form, type=BLUNT) if chosen or not now.argument else form


def _dex(form: Form, now: Readying) -> Form:
    return form if now.listed_score else replace(form, score=Score.EITHER if now.argument else Score.DEX)


@reused
def _catches(play: Play) -> bool:
    """A player who has typed only the damage dice has this one rolled for them."""
    return play.roll_unforeseen("ignites", "ignition", Pool(1, 10)) <= IGNITES_UP_TO


def _ignite(play: Play, target: Fighter, dealt: Dealt) -> Fighter:
    def catch_fire() -> Condition | None:
        if BURNING.on(target) or not (dealt.got_through() and _catches(play)):
            return None
        play.effect("burning", "It catches fire.")
        return BURNING.of()

    return BURNING.inflict_by(target, catch_fire)


def _long(form: Form, now: Readying) -> Form:
    cramped = now.situation.narrow and not form.ranged
    return replace(form, cramped=Edge("long", "a Long weapon in a narrow space", -1)) if cramped else form


def _thrown(form: Form, now: Readying) -> Form:
    if form.mode is not AttackMode.THROWN or form.range is None:
        return form
    strength, span = now.situation.strength or 0, form.range
    extended = replace(span, normal_m=span.normal_m + strength, long_m=span.long_m + 2 * strength)
    return replace(form, range=extended, reach_rule="throwing-range")


def _two_handed(form: Form, now: Readying) -> Form:
    strong = (now.situation.strength or 0) >= (now.features.strength_needed or 0) + 1
    return form if strong and now.situation.size >= Size.BIG else replace(form, two_hands="two-handed")


PROPERTIES = (
    Trait(
        "fixed-damage",
        "Its dice do not grow with any proficiency, and it adds no score unless it has DEX.",
        shape=lambda form, _: replace(form, rule="fixed-damage", scales=False, score=Score.NONE),
    ),
    Trait(
        "ammunition",
        "It shoots only what has been loaded or is at hand. A shot at long range or at melee range has "
        "disadvantage, and none carries past long range.",
        read=_read_load,
        features=lambda features, load: replace(features, load=load),
        shape=_too_near,
    ),
    Trait(
        "blunt",
        Message(
            "A Blunt weapon only bludgeons, and causes no bleeding. Blunt* leaves the choice to the wielder "
            "({blunt:True}). Which weapons are Blunt is a stand-in."
        ),
        read=_read_star,
        features=lambda features, starred: replace(features, may_bludgeon=starred),
        shape=_blunt,
        stand_in=True,
    ),
    Trait(
        "dex",
        "With DEX the attack adds DEX in place of STR; with DEX* it may add either.",
        read=_read_star,
        shape=_dex,
        of_usual_attack=True,
        trial={"str": 4, "dex": 5},
    ),
    Trait(
        "ignites",
        f"A target that it hurts starts burning on 1 to {IGNITES_UP_TO} of a d10.",
        on_damage=_ignite,
        trial={},
    ),
    Trait(
        "long",
        f"It reaches {metres(LONG_REACH_M)}, or as listed, and has disadvantage in a narrow space.",
        read=lambda text: read_metres(text) if text else LONG_REACH_M,
        features=lambda features, reach_m: replace(features, reach_m=reach_m, reach_rule="long"),
        shape=_long,
    ),
    Trait(
        "reload",
        "Once empty it takes the listed time to load, over as many turns as that needs.",
        read=_read_feed,
        features=lambda features, feed: replace(features, feed=feed, firearm=True),
        trial={},
    ),
    Trait(
        "short",
        f"It reaches only {metres(SHORT_REACH_M)}.",
        features=lambda features, _: replace(features, reach_m=SHORT_REACH_M, reach_rule="short"),
    ),
    Trait(
        "strength-requirement",
        "It cannot be wielded with less than the listed STR.",
        read=read_halves,
        spellings=("str", "strength-requirement"),
        features=lambda features, strength: replace(features, strength_needed=strength),
    ),
    Trait(
        "throwing-range",
        "It can be thrown. STR adds to its range in metres, and twice STR to its long range, where the "
        "throw has disadvantage.",
        read=str,
        spellings=("thrown", "throwing-range"),
        features=lambda features, _: replace(features, thrown=True),
        shape=_thrown,
    ),
    Trait(
        "two-handed",
        "It takes both hands and two slots. A Big wielder with 1 STR over its requirement needs one hand.",
        features=lambda features, _: replace(features, two_handed=True),
        shape=_two_handed,
        of_grip=True,
    ),
)
