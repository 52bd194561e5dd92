"""The hooks through which a trait acts, and what each is shown."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula
from pommel.games.oldschool.combat.classes import Training
from pommel.games.oldschool.conditions import ConditionType
from pommel.games.oldschool.equipment.gear import Armor
from pommel.games.oldschool.options import Grip, Situation
from pommel.games.oldschool.state import Bond, Fighter, Scene
from pommel.kernel import Catalog, Condition, Dealt, Play, Referee, Roll, Step
from pommel.toolkit.traits import TraitDefinition

Remark = tuple[str, str]
"""A rule, and what it has to say."""
Aftermath = tuple[Scene, str]
"""The scene once an attack has landed, and a word for what came of it."""


class Way(Enum):
    """A way of using a weapon that a trait permits, or bars."""

    AT_READY = auto()
    COMMISSIONED = auto()
    DISARMING = auto()
    ENVELOPING = auto()
    IN_SHIELD_HAND = auto()
    IN_SMALL_OFF_HAND = auto()
    PRONE = auto()
    PUMMELING = auto()
    SNAGGING = auto()
    STRANGLING = auto()


class Features(Struct, frozen=True):
    """What traits make of the weapon itself. `line` is what its line is made of, and `held_line` says that the wielder
    keeps hold of it. `least_ft` is its length where that varies, and `heaviest_lb` the most that a light body can
    swing. With `routine`, the other attacks of its stat line follow."""

    arc_factor: int = 1
    line: str = ""
    held_line: bool = False
    least_ft: int | None = None
    heaviest_lb: int | None = None
    affects_large: bool = True
    brittle: bool = False
    hauled_back: bool = False
    hurled: bool = False
    improvised: bool = False
    loads: bool = False
    loads_upright: bool = False
    routine: bool = False
    takes_fittings: bool = False


class Borrowing(Struct, frozen=True):
    """Another `weapon` whose figures apply, and its traits too unless this one `keeps_traits`."""

    rule: str
    when: str
    weapon: str
    keeps_traits: bool = False


class Form(Struct, frozen=True):
    """The weapon as it is about to be used. A `contact` attack ignores armor, and one over an `area` falls on every
    target. `fitting_dice` replace its damage."""

    item: str
    name: str
    situation: Situation
    features: Features
    proficient: bool
    pummels: bool
    grip: Grip | None
    borrows: Borrowing | None = None
    attack: tuple[Step, ...] = ()
    contact: bool = False
    area: bool = False
    fitting_dice: Formula | None = None

    @property
    def needs_roll(self) -> bool:
        return not self.area or bool(self.situation.throwers)


class Approach(Struct, frozen=True):
    """One attack, whoever's state it is made in. `situation` describes its target, who wears `armor`. `opening` marks
    the attack that a charge or a backstab goes with."""

    form: Form
    situation: Situation
    catalog: Catalog
    armor: Armor | None
    melee: bool
    short_range: bool
    length_ft: Fraction
    opening: bool


class Moment(Approach, frozen=True):
    """One attack as it is about to be rolled. The `scene` has the wielder, and this attack's own target."""

    scene: Scene


class Hit(Struct, frozen=True):
    """An attack that has landed on the creature `at` that place in the scene. A big net, or a blow at the
    helpless, lands with no `roll`."""

    now: Approach
    at: int
    roll: Roll | None
    dealt: Sequence[Dealt]

    def wounds(self) -> bool:
        return any(each.got_through() for each in self.dealt)

    def natural_at_least(self, face: int) -> bool:
        return self.roll is not None and self.roll.natural_at_least(face)

    def inflict_by(
        self, scene: Scene, kind: ConditionType, roll: Callable[[], Condition | None], outcome: str
    ) -> Aftermath | None:
        before = scene.who(self.at)
        after = kind.inflict_by(before, roll)
        return None if after is before else (scene.with_target(after, self.at), outcome)


Sequel = Callable[[Play, Hit, Scene], Aftermath | None]
"""What follows a hit, if anything does. An empty word leaves the outcome as it was."""


class Trait(TraitDefinition, frozen=True, eq=False):
    """Its hooks, in the order in which they run."""

    only_for: str = ""
    """A word that the weapon's name must have, where other games mean something else by this trait."""
    features: Callable[[Features, Any], Features] | None = None
    bars: tuple[Way, ...] = ()
    hands: Callable[[Situation], int | None] | None = None
    training: Callable[[Referee, Catalog, Situation], Training | None] | None = None
    covered_by: Callable[[Referee, Situation, frozenset[str], frozenset[str]], bool] | None = None
    """Whether a proficiency covers it, given that one and its own."""
    shape: Callable[[Referee, Form, Any], Form] | None = None
    attack: Callable[[Moment], int] | None = None
    damage: Callable[[Moment], int] | None = None
    """A bonus like any other: a doubling multiplies it, and resistance comes off afterwards."""
    harmless: Callable[[Referee, Approach], Remark | None] | None = None
    doubles: Callable[[Referee, Approach, Any], bool] | None = None
    on_attack: Callable[[Play, Fighter], Fighter] | None = None
    when: Callable[[Approach], bool] = lambda _: True
    """The attacks to which `avoided` and `on_hit` apply."""
    avoided: Callable[[Play, Approach, Fighter], str] | None = None
    """The outcome of a hit that comes to nothing, before any damage. It is given the target."""
    on_hit: Sequel | None = None
    leaves: tuple[ConditionType, ...] = ()
    """What `on_hit` may inflict. It decides only what a result says of the options."""
    bond: Callable[[Form, Situation], Bond] | None = None
    """What it leaves on a target that it has caught."""
    finding: Callable[[set[str]], str] | None = None
    """What `check` tells a wielder of these classes."""
    typical: Mapping[str, object] = {}
    tag: str = ""


def having(**figures: object) -> Callable[[Features, object], Features]:
    """A `features` hook that sets these."""
    return lambda features, _: replace(features, **figures)
