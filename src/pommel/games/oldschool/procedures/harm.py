"""Harm from outside a fight."""

from typing import Annotated

from pommel import kernel
from pommel.games.oldschool.combat.defenses import resistance
from pommel.games.oldschool.equipment.damage_types import TYPES, read_types
from pommel.games.oldschool.equipment.weapon import Weapon
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.state import Scene
from pommel.kernel import Play
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import amount_given, take_harm
from pommel.toolkit.options import HarmAmount, Nonlethal
from pommel.toolkit.procedures import procedure

_WEAPON_HARM = frozenset([*TYPES.values(), "silver", "iron"])


class Harming(Situation, frozen=True, kw_only=True):
    amount: HarmAmount = None
    harm_type: Annotated[str, option("Its type, and whether it is silver or magic.", common=True)] = ""
    nonlethal: Nonlethal = False


@procedure("Take harm from outside.", "--amount 2d6 --harm-type fire", weapon="none", targeted=True)
def damage(setup: kernel.Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    harm = setup.situation
    amount, types = amount_given(play, harm.amount), read_types(harm.harm_type)
    physical = not types or not _WEAPON_HARM.isdisjoint(types)
    stages = resistance(harm.dr, {*types, *["cold iron", "cold-iron"] * ("iron" in types)}) if physical else ()
    take_harm(play, "outside-harm", amount, " ".join(types), tuple(stages), lethal=not harm.nonlethal)
    return scene
