"""Harm from outside a fight, and putting out a fire."""

from fractions import Fraction
from functools import partial
from typing import Annotated

from pommel import kernel
from pommel.games.aether.combat.action_costs import timed
from pommel.games.aether.combat.defenses import Defenses, defenses_of
from pommel.games.aether.combat.saves import called_edges, saves, wound_edges
from pommel.games.aether.conditions import BURNING, HELPLESS
from pommel.games.aether.equipment.damage_types import PHYSICAL, damage_type, halving
from pommel.games.aether.equipment.units import ticks
from pommel.games.aether.equipment.weapon import Setup, Weapon
from pommel.games.aether.options import AttackMode, Save, Situation
from pommel.games.aether.procedures.equipment import finished
from pommel.games.aether.state import Fighter, Scene
from pommel.kernel import Play
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import GivenDamage, amount_given, read_amount, take_harm
from pommel.toolkit.procedures import procedure

EXTINGUISHING = ticks(3)


class Harming(Situation, frozen=True, kw_only=True):
    amount: Annotated[
        GivenDamage | None, option("The damage: a number, or dice.", common=True, parse=partial(read_amount, parts=2))
    ] = None
    harm_type: Annotated[str, option("Its type.", common=True, parse=damage_type)] = PHYSICAL
    defended: Annotated[bool, option("It is an attack's total, so defense comes off.", common=True)] = False
    half_on: Annotated[Save | None, option("The save that halves it.", common=True)] = None
    dc: Annotated[Fraction | None, option("That save's DR.", 0, 200, True, aliases=("dr",))] = None


@procedure("Take harm from outside.", "--amount 7.5 --harm-type burn --resistance burn", weapon="none", targeted=True)
def damage(setup: kernel.Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    harm, amount = setup.situation, amount_given(play, setup.situation.amount)
    defenses = Defenses((), harm.resistance, harm.vulnerability)
    if harm.defended:
        defenses = defenses_of(play, setup.catalog, harm, scene.target, _from_afar(harm), "")
    saved = (halving(play, "saves", "saved for half"),) if _saves_for_half(play, harm, scene.target) else ()
    take_harm(
        play, "attack", amount, harm.harm_type, saved + defenses.reductions + defenses.scales(play, harm.harm_type)
    )
    return scene


@procedure("Put out the fire on oneself.", "--dex 1", weapon="none")
def extinguish(setup: Setup, scene: Scene, play: Play) -> Scene:
    if scene.actor.seated and not BURNING.on(scene.actor):
        play.forbid("burning", "It is not burning.")
    play.begin("Put out the fire")
    actor = timed(play, setup.situation, scene.actor, "burning", "putting out the fire", EXTINGUISHING)
    return finished(play, scene, actor if actor.task else BURNING.end(actor), "extinguished")


def _saves_for_half(play: Play, harm: Harming, victim: Fighter) -> bool:
    if harm.half_on is None:
        return False
    dr = play.ask("dc", "What is the save's DR?") if harm.dc is None else harm.dc
    play.begin(f"{harm.half_on.capitalize()} save")
    for condition in HELPLESS.on(victim):
        play.effect(condition.rule, f"{harm.target_name} is {condition.id}, and fails the save.")
        return False
    return saves(play, harm, harm.half_on, dr, called_edges(harm) + wound_edges(harm, victim))


def _from_afar(situation: Situation) -> bool:
    """Whether harm is a ranged attack's: by its mode, or else because only a ranged defense is given."""
    if situation.use:
        return situation.use not in (AttackMode.MELEE, AttackMode.DRAW)
    return situation.thrown or (situation.ranged_defense is not None and situation.defense is None)
