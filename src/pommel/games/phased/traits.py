"""What a property or feature can be: a mark that the rules look for, or a set of effects."""

from msgspec import Struct


class Kind(Struct, frozen=True, eq=False):
    id: str
    text: str


class Effect(Kind, frozen=True, eq=False, kw_only=True):
    """`key` names it in a profile, and `most` is its limit either way. `better` is the sign of a benefit.
    A `passive` effect needs no attack, and a `measured` one shows in damage."""

    key: str
    noun: str
    most: int = 100
    better: int = 1
    passive: bool = False
    measured: bool = True


LIGHT = Kind("light", "A Light melee weapon may be the secondary weapon of a pair.")
VERSATILE = Kind("versatile", "It suits one hand or two, and cannot be the primary weapon of a pair.")
TWO_HANDED = Kind("two-handed", "Wielding it takes both hands, so nothing else is held.")
THROWN = Kind("thrown", "It is a melee weapon, and is thrown at a target beyond its reach.")
MARKS = {mark.id: mark for mark in (LIGHT, VERSATILE, TWO_HANDED, THROWN)}

ATTACK = Effect("effect-attack", "It changes the attack roll.", key="attack", noun="to attack")
DAMAGE = Effect(
    "effect-damage", "It changes a hit's damage once, however many dice are rolled.", key="damage", noun="damage"
)
CRITICAL_RANGE = Effect(
    "effect-critical-range",
    "It changes how many natural rolls are critical.",
    key="critical_range",
    noun="critical range",
    most=10,
)
SPEED = Effect(
    "effect-speed",
    "It changes the Speed Factor, which is never below 0.",
    key="speed",
    noun="Speed Factor",
    better=-1,
    measured=False,
)
DEFENSE = Effect(
    "effect-defense",
    "It changes the wielder's defense while the weapon is wielded.",
    key="defense",
    noun="defense",
    passive=True,
    measured=False,
)
EFFECTS = (ATTACK, DAMAGE, CRITICAL_RANGE, SPEED, DEFENSE)

KINDS: dict[str, Kind] = MARKS | {effect.id: effect for effect in EFFECTS}
