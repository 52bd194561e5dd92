"""The hooks through which a trait acts, and what each is shown."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.games.aether.equipment.units import STANDARD_REACH_M, Range, Ticks
from pommel.games.aether.options import AttackMode, Score, Situation
from pommel.games.aether.state import SPLIT, Fighter, Item, Scene
from pommel.kernel import Amount, Dealt, Play, Referee, Term
from pommel.toolkit.traits import TraitDefinition


class Way(Enum):
    """A way of using a weapon that needs a trait. A trait may permit a further `AttackMode` too."""

    DUAL_WIELDED = auto()
    PULLED = auto()


class Load(Struct, frozen=True):
    """How many shots a weapon holds, and what each one takes from which stock."""

    shots: int
    needs: tuple[tuple[str, int], ...]


class Feed(Struct, frozen=True):
    """How a weapon is loaded: all at once in `time`, or `singly`. With no time it shoots from the stock."""

    rule: str = "ammunition"
    time: Ticks = 0
    singly: bool = False
    chamber: Ticks = 0


class Folding(Struct, frozen=True):
    """A mechanism with two states, and the time from one to the other. It `hides` the weapon while it is shifted."""

    rule: str
    usual: str
    shifted: str
    time: Ticks = 0
    hides: bool = False


class Features(Struct, frozen=True):
    """What traits make of the weapon itself. `firearm` is a guess at its skill, for a row that names none, and
    `shield` the armor that it unfolds into."""

    load: Load | None = None
    feed: Feed = Feed()
    firearm: bool = False
    gun_blade: bool = False
    thrown: bool = False
    reach_m: Amount = STANDARD_REACH_M
    reach_rule: str = "attack"
    strength_needed: Amount | None = None
    two_handed: bool = False
    may_bludgeon: bool = False
    folding: Folding | None = None
    shield: str = ""
    slotless: bool = False

    @property
    def capacity(self) -> int:
        return self.load.shots if self.load and self.feed.time else 0

    @property
    def splits(self) -> bool:
        return self.folding is not None and self.folding.shifted == SPLIT


class Edge(Struct, frozen=True, gc=False):
    """A source of advantage or, below zero, of disadvantage."""

    rule: str
    why: str
    by: int


class Form(Struct, frozen=True, kw_only=True):
    """An attack as it is about to be made: in melee, thrown, shot or launched.

    `rule` is behind its dice and time, `reach_rule` behind its reach or range, and `dex_rule` behind any DEX.
    `cramped` is what a narrow space does to it, and `two_hands` the rule that asks for both hands, if any does.
    `shifted` is the state that a folding weapon must be in. `guards` says that it is one of a weapon's own pair of
    blades. `lodges` is the rule that lets a shot follow this stab, and `after_stab` is that rule for the shot.
    """

    mode: AttackMode
    skill: str
    dice: Formula
    time: Ticks
    score: Score
    type: str
    range: Range | None
    reach_m: Amount
    reach_rule: str
    rule: str = "base-damage"
    dex_rule: str = "dex"
    finesse: bool = False
    scales: bool = True
    maximised: int = 0
    extra: tuple[Term, ...] = ()
    edges: tuple[Edge, ...] = ()
    cramped: Edge | None = None
    ignores_defense: bool = False
    two_hands: str = ""
    shifted: str = ""
    guards: bool = False
    lodges: str = ""
    after_stab: str = ""
    primed: bool = False
    tethered: bool = False

    @property
    def ranged(self) -> bool:
        return self.mode is not AttackMode.MELEE

    def with_edge(self, rule: str, why: str, by: int) -> "Form":
        return replace(self, edges=(*self.edges, Edge(rule, why, by)))


class Readying(Struct, frozen=True):
    """A weapon as it is readied. `mode` is the one asked for, `listed_score` any that the row gives this attack,
    and `argument` the trait's own."""

    referee: Referee
    situation: Situation
    features: Features
    mode: AttackMode
    listed_score: Score | None
    argument: Any


class Moment(Struct, frozen=True, gc=False):
    """One attack as it is about to be rolled against one target, whom the `situation` and the `scene` both have
    as theirs. `argument` is the trait's own."""

    situation: Situation
    scene: Scene
    form: Form
    argument: Any


Sequel = Callable[[Play, Fighter, Dealt], Fighter]
"""Gives a target as it ends up, once this damage has been dealt to it."""


class Throw(Struct, frozen=True):
    """A weapon that has just left the hand."""

    situation: Situation
    form: Form
    item: Item
    hit: bool


class Trait(TraitDefinition, frozen=True, eq=False):
    """`features` runs as the weapon is read and `shape` as it is readied. One roll is both the attack and its damage,
    so `attack` and `damage` each give a bonus to that. `on_throw` gives the item as it ends up, or None to leave it
    where it fell.

    Of a weapon that is like several others, a trait `of_usual_attack` is given only to the first of them, and
    one `of_grip` is taken only from that.
    """

    features: Callable[[Features, Any], Features] | None = None
    shape: Callable[[Form, Readying], Form] | None = None
    attack: Callable[[Moment], Amount] | None = None
    damage: Callable[[Moment], Amount] | None = None
    on_damage: Sequel | None = None
    on_throw: Callable[[Play, Throw], Item | None] | None = None
    of_usual_attack: bool = False
    of_grip: bool = False
