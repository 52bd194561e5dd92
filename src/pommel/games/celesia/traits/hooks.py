"""The hooks through which a trait acts, and what each is shown."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from pommel.dice.pool import Formula
from pommel.games.celesia.conditions import FLAT_FOOTED
from pommel.games.celesia.options import Ability, AttackMode, Situation
from pommel.games.celesia.state import Scene, Turn
from pommel.kernel import Amount, Condition, DamageStage, Play, Referee, Step
from pommel.toolkit.traits import TraitDefinition

Dice = tuple[Formula, tuple[tuple[str, ...], ...]]
"""With the damage types on offer."""


class Way(Enum):
    """A way of using a weapon that needs a trait."""

    BOTH_ENDS = auto()
    BRACED = auto()
    CASTING = auto()
    GRAPPLED = auto()
    MONK_ABILITY = auto()
    PELLETS = auto()
    TRIPPING = auto()


class Features(Struct, frozen=True):
    """What traits make of the weapon itself. `thrown_ft` is None unless it is made for throwing, and then may be 0.
    One that is `worn` fills no hand."""

    thrown_ft: int | None = None
    second_end: Dice | None = None
    melee_blow: Dice | None = None
    familiar_to: tuple[str, ...] = ()
    worn: bool = False


class ExtraAbility(Struct, frozen=True):
    """An ability that an attack would not otherwise add. `damage` is given the name and the value of its modifier,
    and what the grip multiplies a bonus by."""

    ability: Ability
    attack: Callable[[str, int], Step]
    damage: Callable[[Referee, str, int, Amount], Step]


class Form(Struct, frozen=True):
    """The weapon as it is about to be used. `dice_rule` is what last changed its dice, `nonlethal_rule` what makes
    them nonlethal, and `type_rules` pairs a damage type with the rule that offers it."""

    mode: AttackMode
    dice: Formula
    types: tuple[tuple[str, ...], ...]
    two_handed: bool
    pellets: bool
    increments: int
    reach_ft: int
    dice_rule: str
    nonlethal_rule: str = ""
    type_rules: tuple[tuple[str, str], ...] = ()
    fatal_sides: int = 0
    attack: tuple[Step, ...] = ()
    extra_ability: ExtraAbility | None = None


class Moment(Struct, frozen=True, gc=False):
    """One attack as it is about to be rolled. `dice` is the weapon's number of damage dice."""

    situation: Situation
    scene: Scene
    item: str
    melee: bool
    dice: int
    charging: bool

    @property
    def own_turn(self) -> bool:
        return not self.situation.opportunity or self.scene.actor.in_own_turn

    @property
    def turn(self) -> Turn:
        """Momentum belongs to the wielder's own turn."""
        return self.scene.actor.turn if self.own_turn else Turn()

    @property
    def moved(self) -> bool:
        return self.charging or self.turn.moved or (self.situation.moved and not self.turn.swings)

    @property
    def flat_footed(self) -> bool:
        return bool(self.situation.flat_footed or FLAT_FOOTED.on(self.scene.target))


Sequel = Callable[[Play, Moment, Scene], Scene]
"""What follows an attack. It is given the scene as the attack has left it."""


class Stance(Struct, frozen=True):
    """A condition that 1 act puts the wielder in. The rest words its procedure."""

    condition: Condition
    text: str
    summary: str
    example: str


class Trait(TraitDefinition, frozen=True, eq=False):
    """`features` runs as the weapon is read, `shape` as it is readied, and the rest with each attack.

    `attack` and `damage` give a bonus of kind `bonus`, and `defenses` changes what the damage passes through.
    `checks` are bonuses to maneuvers and skills. `check` reports a `finding`, and cards a `special_group`.
    """

    features: Callable[[Features, Any], Features] | None = None
    shape: Callable[[Referee, Form, Any], Form] | None = None
    attack: Callable[[Moment], int] | None = None
    damage: Callable[[Moment], int] | None = None
    bonus: str = "circumstance"
    defenses: Callable[[Referee, Moment, tuple[DamageStage, ...]], tuple[DamageStage, ...]] | None = None
    on_attack: Sequel | None = None
    on_miss: Sequel | None = None
    on_hit: Sequel | None = None
    on_critical: Sequel | None = None
    checks: Mapping[str, int] = {}
    stance: Stance | None = None
    finding: str = ""
    special_group: bool = False

    @property
    def acts_with_attacks(self) -> bool:
        sequels = self.on_attack or self.on_miss or self.on_hit or self.on_critical
        return bool(self.attack or self.damage or self.defenses or sequels)
