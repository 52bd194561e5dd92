"""Harm from outside a fight, and rest after one."""

from typing import Annotated

from msgspec.structs import replace

from pommel import kernel
from pommel.games.starfinder.combat.damage import Portion
from pommel.games.starfinder.combat.defenses import Impact, defenses
from pommel.games.starfinder.combat.targets import foe_of
from pommel.games.starfinder.equipment.damage_types import read_types, spelt
from pommel.games.starfinder.equipment.weapon import Setup, Weapon
from pommel.games.starfinder.options import Situation
from pommel.games.starfinder.state import Scene
from pommel.kernel import HALF, Play, Scale
from pommel.kernel.options import scene as option
from pommel.toolkit.harm import amount_given
from pommel.toolkit.options import HarmAmount, Nonlethal
from pommel.toolkit.procedures import procedure, report


class Harming(Situation, frozen=True, kw_only=True):
    amount: HarmAmount = None
    harm_type: Annotated[str, option("Its type or types: fire, 'B & F'.", common=True, parse=spelt)] = ""
    dc: Annotated[int | None, option("The DC of a Reflex save for half.", 0, 100, True)] = None
    nonlethal: Nonlethal = False


@procedure("Take harm from outside.", "--amount 9 --harm-type fire --hp 20 --stamina 6", weapon="none", targeted=True)
def damage(setup: kernel.Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    """Dice that are saved against are rolled before the save."""
    harm, foe = setup.situation, foe_of(setup.situation)
    amount, types = amount_given(play, harm.amount), read_types(harm.harm_type)
    play.begin(" ".join(filter(None, (str(amount), harm.harm_type, "damage"))))
    given = amount.damage("hit-points", "damage", type=harm.harm_type)
    if harm.dc is not None:
        given = replace(given, dice=Portion(types, given.dice).thrown(play).first)
        if foe.saves(play, "save-dc", "Reflex", harm.dc):
            given = replace(given, stages=(Scale("save-dc", "halved by the save", HALF),))
    stages = given.stages + defenses(play, types, foe.guard, Impact(harm.material, 0, harm.odd_point))
    dealt = play.deal(replace(given, stages=stages, lethal=int(not harm.nonlethal)))
    play.verdict("harmed" if dealt.got_through() else "unharmed")
    return scene


@procedure(
    "Regain all stamina.",
    "--stamina 14 --state fight.json",
    weapon="none",
    by_target=True,
    lead_in="resolve starfinder damage --amount 9 --hp 20 --stamina 14 --state fight.json",
)
def rest(setup: Setup, scene: Scene, play: Play) -> Scene:
    stamina = max(setup.situation.stamina, scene.target.stamina)
    report(play, "Rest", "hit-points", f"Stamina goes from {scene.target.stamina} to {stamina}.", "rested")
    return scene.with_target(replace(scene.target, stamina=stamina))
