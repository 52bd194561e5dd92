"""What a property or a weapon's description can change, and how it is declared."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.games.aether.measures import STANDARD_REACH_M, Ticks
from pommel.games.aether.situation import Situation, Use
from pommel.games.aether.weapon import Range, Score, Weapon
from pommel.kernel import Amount, Referee, Term


class Edge(Struct, frozen=True):
    """A source of advantage or, below zero, of disadvantage."""

    rule: str
    why: str
    by: int


class Form(Struct, frozen=True, kw_only=True):
    """An attack as it is about to be made: in melee, thrown or shot. `shape` hooks change it.

    `rule` is behind its dice and time, `reach_rule` behind its reach or range, and `dex_rule` behind any DEX.
    `two_hands` is the rule that asks for both hands, if any does. `shifted` is the state that a folding weapon
    must be in. `guards` says that it is one of a weapon's own pair of blades.
    `lodges` is the rule that lets a shot follow this stab, and `after_stab` is that rule for the shot.
    """

    use: Use
    skill: str
    dice: Formula
    time: Ticks
    score: Score
    type: str
    range: Range | None
    rule: str = "base-damage"
    dex_rule: str = "dex"
    scales: bool = True
    maximised: int = 0
    extra: tuple[Term, ...] = ()
    edges: tuple[Edge, ...] = ()
    ignores_defense: bool = False
    reach_m: Amount = STANDARD_REACH_M
    reach_rule: str = "attack"
    two_hands: str = ""
    shifted: str = ""
    guards: bool = False
    lodges: str = ""
    after_stab: str = ""
    primed: bool = False
    returns: bool = False
    tethered: bool = False

    @property
    def ranged(self) -> bool:
        return self.use is not Use.MELEE

    def given(self, rule: str, why: str, by: int) -> "Form":
        return replace(self, edges=(*self.edges, Edge(rule, why, by)))


class Feed(Struct, frozen=True):
    """How a weapon is loaded: all at once in `time`, or `singly`. With no time it shoots from the stock."""

    rule: str = "ammunition"
    time: Ticks = 0
    singly: bool = False
    chamber: Ticks = 0


class Folding(Struct, frozen=True):
    """A mechanism with two states, and the time from one to the other."""

    usual: str
    shifted: str
    time: Ticks = 0


class Asked(Struct, frozen=True):
    """What a `shape` hook may look at. `argument` is its own trait's."""

    referee: Referee
    weapon: Weapon
    situation: Situation
    use: Use
    argument: Any


class Definition(Struct, frozen=True, eq=False):
    """A property, or the behaviour that a weapon's description gives it.

    `read` parses what follows its name. `opens` maps each further use to the one whose figures it starts
    from. `pairs` allows dual-wielding. `trial` gives options under which damage measures it.
    """

    id: str
    text: str
    read: Callable[[str], Any] | None = None
    shape: Callable[[Form, Asked], Form] | None = None
    feed: Callable[[Feed, Any], Feed] | None = None
    opens: Mapping[Use, Use] = {}
    folding: Folding | None = None
    pairs: bool = False
    slotless: bool = False
    trial: Mapping[str, object] | None = None
    stand_in: bool = False
