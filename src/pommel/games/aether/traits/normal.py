"""The normal weapons that the chapter describes."""

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.aether.equipment.damage_types import BLUNT
from pommel.games.aether.equipment.units import Ticks, ticks
from pommel.games.aether.options import AttackMode, Score
from pommel.games.aether.state import Item
from pommel.games.aether.traits.hooks import Feed, Form, Readying, Throw, Trait
from pommel.kernel import Play
from pommel.messages import Message


def six_shooter(id: str, text: str, chamber: Ticks = 0) -> Trait:
    feed = Feed(id, ticks(1), singly=True, chamber=chamber)
    return Trait(id, text, features=lambda features, _: replace(features, feed=feed), trial={})


def _come_back(play: Play, throw: Throw) -> Item | None:
    if throw.hit or throw.situation.returns is False:
        return None
    if throw.situation.returns is None and play.ruling("boomerang-miss") == "asked":
        play.ask("returns", "The boomerang dealt no damage. Did it hit nothing, and so return?", ("yes", "no"))
    play.effect("boomerang", "It hit nothing, and returns.")
    return throw.item


def _sword(form: Form, now: Readying) -> Form:
    finesse = now.situation.finesse and not form.ranged and form.score is Score.STR
    return replace(form, score=Score.EITHER, dex_rule="sword", finesse=True) if finesse else form


def _trident(form: Form, _: Readying) -> Form:
    dice = Formula(tuple(Pool(pool.count, 6) for pool in form.dice.pools), form.dice.flat)
    return replace(form, rule="trident", dice=dice, time=ticks(2)) if form.type == BLUNT else form


NORMAL = (
    Trait("boomerang", "Thrown, it comes back if it hits nothing.", on_throw=_come_back, options=("returns",)),
    Trait(
        "long-range-rifle",
        "It holds one shot, and its bulk gives every attack disadvantage, which firing prone cancels.",
        shape=lambda form, _: form.with_edge("long-range-rifle", "the rifle's bulk", -1),
        trial={},
    ),
    six_shooter(
        "repeater", "It holds 6 bullets, loaded at 1 s each. Each round is chambered by hand, in 1.5 s.", ticks(1.5)
    ),
    six_shooter("revolver", "It holds 6 bullets, loaded at 1 s each, and needs no chambering."),
    Trait(
        "sword",
        Message(
            "A katana, a rapier or the like ({finesse:True}) may add DEX. "
            "Held by the blade ({blunt:True}), it bludgeons."
        ),
        shape=_sword,
        trial={"use": AttackMode.MELEE, "finesse": True, "str": 4, "dex": 5},
    ),
    Trait(
        "trident",
        Message("Its points take 3 s. Swung like a staff ({blunt:True}) it takes 2 s, and rolls d6s."),
        shape=_trident,
        trial={"blunt": True},
    ),
)
