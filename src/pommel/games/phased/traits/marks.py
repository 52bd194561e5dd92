"""The properties that say how a weapon is wielded, whatever the profile."""

from msgspec.structs import replace

from pommel.games.phased.traits.hooks import Trait

_FAMILY = (
    Trait(
        "light",
        "A Light melee weapon may be the secondary weapon of a pair.",
        features=lambda features: replace(features, light=True),
        trial={},
    ),
    Trait(
        "versatile",
        "It suits one hand or two, and cannot be the primary weapon of a pair.",
        features=lambda features: replace(features, versatile=True),
        trial={},
    ),
    Trait(
        "two-handed",
        "Wielding it takes both hands, so nothing else is held.",
        features=lambda features: replace(features, hands=2),
        trial={},
    ),
    Trait(
        "thrown",
        "It is a melee weapon, and is thrown at a target beyond its reach.",
        features=lambda features: replace(features, thrown=True),
        trial={},
    ),
)
MARKS = {mark.id: mark for mark in _FAMILY}
