"""Properties that say in what ways a weapon can be used, and at what cost."""

import re

from msgspec.structs import replace

from pommel.games.starfinder.traits.hooks import Trait, Way, read_dice, sets
from pommel.parsing import cells


def _power_figures(text: str) -> tuple[str, str]:
    capacity, usage = (re.search(rf"{word} ([0-9]+)", text) for word in ("capacity", "usage"))
    return capacity[1] if capacity else "", usage[1] if usage else ""


FAMILY = (
    Trait(
        "analog", "Effects that target technology cannot touch it.", features=sets(technological=False), in_macro=True
    ),
    Trait(
        "boost",
        "A move action and a second usage add the listed dice to the attack that follows.",
        read=read_dice,
        features=lambda features, dice: replace(features, boost=dice),
        trial={"boost": True},
        in_macro=True,
    ),
    Trait(
        "powered",
        "Its usage pays for each started minute, not each attack. With no charge it is an improvised weapon.",
        read=_power_figures,
        features=lambda features, figures: replace(features, powered=True, printed_power=figures),
    ),
    Trait(
        "quick-reload",
        "Drawing its ammunition or reloading is part of the attack.",
        features=sets(quick_reload=True),
        trial={},
    ),
    Trait(
        "sniper",
        "Aiming with a move action gives the attack that follows the listed range increment.",
        read=cells.distance_ft,
        features=lambda features, feet: replace(features, aimed_ft=feet),
        trial=lambda feet: {"aim": True, "distance": min(feet, 250)},
        in_macro=True,
    ),
    Trait(
        "stun",
        "A move action sets it to deal nonlethal damage, or back.",
        permits=(Way.STUN,),
        refusal="{} lacks the stun property. Leave out {stun}.",
    ),
    Trait(
        "thrown",
        "It can be thrown up to 5 range increments, with Strength to attack and damage.",
        read=lambda text: cells.distance_ft(text.removeprefix("range ")) if text else 0,
        features=lambda features, feet: replace(features, thrown_ft=feet),
        in_macro=True,
    ),
    Trait(
        "unwieldy",
        "One attack a round: no full attack, and no attack of opportunity.",
        features=sets(unwieldy=True),
        trial={},
    ),
)
