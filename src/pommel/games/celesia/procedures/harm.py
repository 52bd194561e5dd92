"""Harm from outside a fight, and the powder that it may set off."""

from typing import Annotated

from pommel import kernel
from pommel.errors import BadInput, quoted
from pommel.games.celesia.combat.defenses import defenses
from pommel.games.celesia.combat.detonation import Doses, Risk, detonate, idle_gun, risk_to, soaked
from pommel.games.celesia.combat.saves import Save, makes_save
from pommel.games.celesia.equipment.damage_types import ENERGY
from pommel.games.celesia.equipment.weapon import Weapon
from pommel.games.celesia.options import Situation
from pommel.games.celesia.state import Fighter, Scene
from pommel.kernel import HALF, DamageStage, Play, Scale
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.damage_types import read_type
from pommel.toolkit.harm import amount_given, take_harm
from pommel.toolkit.options import HarmAmount, Nonlethal
from pommel.toolkit.procedures import procedure

DAMAGE_PER_DOSE = 5


def _harm_type(text: str) -> str:
    """Any word will do, but a slip for fire or force must not quietly spare the powder."""
    type = read_type(text)
    if type not in ENERGY and (near := [each for each in ENERGY if sorted(each) == sorted(type) or each[:-1] == type]):
        raise BadInput(f"{quoted(text)} is not a damage type; did you mean {near[0]}")
    return type


class Harming(Situation, frozen=True, kw_only=True):
    amount: HarmAmount = None
    harm_type: Annotated[str, option("Its type: fire, force, slashing.", common=True, parse=_harm_type)] = ""
    area: Annotated[bool, option("It is an area effect, such as a fireball.", common=True)] = False
    dc: Annotated[int | None, option("The source's save DC; else the damage is the DC.", 0, 200)] = None
    doses: Annotated[int | None, option("Doses carried; else those in the stock.", 0, 10_000, True)] = None
    metal: Annotated[bool, option("The doses carried are metal cartridges.")] = False
    nonlethal: Nonlethal = False


class Blasting(Harming, frozen=True, kw_only=True):
    half_on: Annotated[Save | None, option(Message("The save that halves it, against {dc}."))] = None


@procedure(
    "Take harm from outside, powder and all.",
    "--amount 12 --harm-type slashing --armor 4",
    weapon="optional",
    targeted=True,
)
def damage(setup: kernel.Setup[Weapon, Blasting], scene: Scene, play: Play) -> Scene:
    """Untyped damage is taken whole; a typed one meets the target's defenses."""
    harm = setup.situation
    amount = amount_given(play, harm.amount)
    qualities = frozenset([harm.harm_type, harm.material, "magic" if harm.potency else ""])
    stages = defenses(play, harm, setup.catalog, qualities, False) if harm.harm_type else ()
    stages = _halved(play, harm, scene.target) + stages
    dealt = take_harm(play, "damage-reduction", amount, harm.harm_type, stages, lethal=not harm.nonlethal)
    # The odds fork for each amount, so it is read only if there is powder that this type would set off.
    threatened = _risk(setup, scene.target, play, harm.harm_type, DAMAGE_PER_DOSE)
    risk = threatened and _risk(setup, scene.target, play, harm.harm_type, int(dealt.amount()))
    return scene.with_target(_detonate(setup, scene, risk, play)) if risk else scene


def _halved(play: Play, harm: Blasting, victim: Fighter) -> tuple[DamageStage, ...]:
    if harm.half_on is None:
        return ()
    dc = play.ask("dc", "What is the save's DC?") if harm.dc is None else harm.dc
    play.begin(f"{harm.half_on.capitalize()} save against {harm.amount} {harm.harm_type}".rstrip() + " damage")
    saved = makes_save(play, "conditions", harm.half_on, dc, harm, victim)
    return (Scale("conditions", "halved by the save", HALF),) * saved


@procedure(
    "See whether fire or force sets off powder.",
    "--amount 23 --area --dc 15 --doses 6 --reflex 3",
    weapon="optional",
    targeted=True,
)
def powder_detonation(setup: kernel.Setup[Weapon, Harming], scene: Scene, play: Play) -> Scene:
    harm, victim = setup.situation, scene.target
    amount = harm.amount if harm.amount is not None else play.ask("amount", "How much damage was taken?")
    if harm.doses is None and not (setup.arm or victim.items or victim.stock or victim.held is not None):
        play.ask("doses", "How many doses does the target carry?")
    taken = int(amount.flat) + sum(play.roll("powder-detonation", "damage taken", each) for each in amount.dice.pools)
    if risk := _risk(setup, victim, play, harm.harm_type or harm.target_powder.set_off_by, max(taken, 0)):
        return scene.with_target(_detonate(setup, scene, risk, play))
    play.begin("Powder")
    if soaked(harm, harm.target_powder):
        play.effect("wet-powder", "Wet black powder does not ignite.")
    else:
        play.effect("powder-detonation", "No dose is at risk.")
    play.verdict("safe")
    return scene


def _risk(setup: kernel.Setup[Weapon, Harming], victim: Fighter, play: Play, type: str, taken: int) -> Risk | None:
    harm = setup.situation
    if setup.arm is not None:
        gun = idle_gun(play, setup, setup.arm)
        victim = gun.opened(victim.with_item(victim.item(gun.arm.id) or gun.fresh))
    loose = None if harm.doses is None else Doses("", harm.doses, harm.target_powder, harm.metal)
    doses = taken // DAMAGE_PER_DOSE if harm.area else min(taken, 1)
    return risk_to(setup, victim, type, doses, taken if harm.dc is None else harm.dc, loose)


def _detonate(setup: kernel.Setup[Weapon, Harming], scene: Scene, risk: Risk, play: Play) -> Fighter:
    victim, went_off = detonate(setup, scene, risk, play, setup.arm)
    play.verdict("detonated" if went_off else "safe")
    return victim
