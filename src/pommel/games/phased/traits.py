"""What a property or feature can be: a mark that the rules look for, or a set of effects."""

from collections.abc import Mapping

from msgspec import Struct


class Kind(Struct, frozen=True, eq=False):
    """`trial` has the options under which damage measures it, if it can."""

    id: str
    text: str
    trial: Mapping[str, object] | None = None


class Effect(Kind, frozen=True, eq=False, kw_only=True):
    """`key` names it in a profile. `better` is the sign of a benefit. A `passive` effect needs no attack."""

    key: str
    noun: str
    better: int = 1
    passive: bool = False


_UNLOCKED = {"proficiency": "highest"}

LIGHT = Kind("light", "A Light melee weapon may be the secondary weapon of a pair.")
VERSATILE = Kind("versatile", "It suits one hand or two, and cannot be the primary weapon of a pair.", {"grip": "two"})
TWO_HANDED = Kind("two-handed", "Wielding it takes both hands, so nothing else is held.")
THROWN = Kind("thrown", "It is a melee weapon, and is thrown at a target beyond its reach.")
MARKS = {mark.id: mark for mark in (LIGHT, VERSATILE, TWO_HANDED, THROWN)}

ATTACK = Effect("effect-attack", "It changes the attack roll.", _UNLOCKED, key="attack", noun="to attack")
DAMAGE = Effect(
    "effect-damage",
    "It changes a hit's damage once, however many dice are rolled.",
    _UNLOCKED,
    key="damage",
    noun="damage",
)
CRITICAL_RANGE = Effect(
    "effect-critical-range",
    "It changes how many natural rolls are critical.",
    _UNLOCKED,
    key="critical_range",
    noun="critical range",
)
SPEED = Effect(
    "effect-speed",
    "It changes the Speed Factor, which is never below 0.",
    key="speed",
    noun="Speed Factor",
    better=-1,
)
DEFENSE = Effect(
    "effect-defense",
    "It changes the wielder's defense while the weapon is wielded.",
    key="defense",
    noun="defense",
    passive=True,
)
EFFECTS = (ATTACK, DAMAGE, CRITICAL_RANGE, SPEED, DEFENSE)

KINDS: dict[str, Kind] = MARKS | {effect.id: effect for effect in EFFECTS}
