"""Harm from outside a fight."""

from functools import partial
from typing import Annotated

from pommel.games.aether.combat.defenses import Defenses, defenses_of
from pommel.games.aether.equipment.damage_types import PHYSICAL, damage_type
from pommel.games.aether.equipment.weapon import Weapon
from pommel.games.aether.options import AttackMode, Situation
from pommel.games.aether.state import Scene
from pommel.kernel import Play, Setup
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import GivenDamage, amount_given, read_amount, take_harm
from pommel.toolkit.procedures import procedure


class Harming(Situation, frozen=True, kw_only=True):
    amount: Annotated[
        GivenDamage | None, option("The damage: a number, or dice.", common=True, parse=partial(read_amount, parts=2))
    ] = None
    harm_type: Annotated[str, option("Its type.", common=True, parse=damage_type)] = PHYSICAL
    defended: Annotated[bool, option("It is an attack's total, so defense comes off.", common=True)] = False


@procedure("Take harm from outside.", "--amount 7.5 --harm-type burn --resistance burn", weapon="none", targeted=True)
def damage(setup: Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    harm, amount = setup.situation, amount_given(play, setup.situation.amount)
    defenses = Defenses((), harm.resistance, harm.vulnerability)
    if harm.defended:
        defenses = defenses_of(play, setup.catalog, harm, scene.target, _from_afar(harm), "")
    take_harm(play, "attack", amount, harm.harm_type, defenses.reductions + defenses.scales(play, harm.harm_type))
    return scene


def _from_afar(situation: Situation) -> bool:
    """Whether harm is a ranged attack's: by its mode, or else because only a ranged defense is given."""
    if situation.use:
        return situation.use not in (AttackMode.MELEE, AttackMode.DRAW)
    return situation.thrown or (situation.ranged_defense is not None and situation.defense is None)
