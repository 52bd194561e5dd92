"""Harm from outside a fight."""

from typing import Annotated

from pommel import kernel
from pommel.games.phased.equipment.damage_types import damage_type
from pommel.games.phased.equipment.weapon import Weapon
from pommel.games.phased.options import Situation
from pommel.games.phased.state import Scene
from pommel.kernel import Play
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import amount_given, take_harm
from pommel.toolkit.options import HarmAmount
from pommel.toolkit.procedures import procedure


class Harming(Situation, frozen=True, kw_only=True):
    amount: HarmAmount = None
    harm_type: Annotated[str, option("Its damage type.", common=True, parse=damage_type)] = ""


@procedure("Take harm from outside.", "--amount 2d6 --harm-type fire", weapon="optional", targeted=True)
def damage(setup: kernel.Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    take_harm(play, "attack-roll", amount_given(play, setup.situation.amount), setup.situation.harm_type)
    return scene
