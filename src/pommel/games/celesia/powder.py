"""Harm from outside a bout, and the powder that it may set off."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.celesia.bout import fresh_item, opened
from pommel.games.celesia.defenses import defenses
from pommel.games.celesia.gear import AMMUNITION
from pommel.games.celesia.harm import Powder, read_type
from pommel.games.celesia.hold import Arm
from pommel.games.celesia.mishaps import misfire
from pommel.games.celesia.saves import saves
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Fighter, Item, Scene
from pommel.games.celesia.use import Use, ready
from pommel.games.celesia.weapon import Weapon
from pommel.kernel.damage import plain_damage
from pommel.kernel.options import scene as option
from pommel.kernel.play import Play
from pommel.kernel.setup import Setup
from pommel.kernel.steps import TARGET

DAMAGE_PER_DOSE = 5


class Harm(Situation, frozen=True, kw_only=True):
    amount: Annotated[int | None, option("The damage, before the target's defenses.", 0, 100_000, True)] = (
        None
    )
    harm_type: Annotated[str, option("Its type: fire, force, slashing.", common=True, parse=read_type)] = ""
    area: Annotated[bool, option("It is an area effect, such as a fireball.", common=True)] = False
    dc: Annotated[int | None, option("The source's save DC; else the damage is the DC.", 0, 200)] = None
    doses: Annotated[int | None, option("Doses carried; else those in the stock.", 0, 10_000, True)] = None
    metal: Annotated[bool, option("The doses carried are metal cartridges.")] = False
    nonlethal: Annotated[bool, option("The damage is nonlethal.")] = False


def damage(setup: Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    """Untyped damage is taken whole; a typed one meets the target's defenses."""
    harm = setup.situation
    amount = harm.amount if harm.amount is not None else play.ask("amount", "How much damage?")
    stages = defenses(play, harm, setup.figures, frozenset([harm.harm_type]), False) if harm.harm_type else ()
    play.begin(f"{amount} {harm.harm_type} damage".replace("  ", " "))
    blow = plain_damage("damage-reduction", "damage", Formula(flat=amount), stages, harm.harm_type)
    taken = play.deal(replace(blow, lethal=int(not harm.nonlethal))).amount()
    play.verdict("harmed" if taken else "unharmed")
    risk = _risk(setup, scene.target, play, harm.harm_type, int(taken))
    return scene.with_target(_detonate(setup, risk, play)) if risk else scene


def detonation(setup: Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    harm, victim = setup.situation, scene.target
    amount = harm.amount if harm.amount is not None else play.ask("amount", "How much damage was taken?")
    if harm.doses is None and not (setup.arm or victim.items or victim.stock or victim.held is not None):
        play.ask("doses", "How many doses does the target carry?")
    if risk := _risk(setup, victim, play, harm.harm_type or harm.target_powder.set_off_by, amount):
        return scene.with_target(_detonate(setup, risk, play))
    play.begin("Powder")
    if _soaked(harm, harm.target_powder):
        play.effect("wet-powder", "Wet black powder does not ignite.")
    else:
        play.effect("powder-detonation", "No dose is at risk.")
    play.verdict("safe")
    return scene


class _Doses(Struct, frozen=True):
    """`stock` is empty for those given with `--doses`."""

    stock: str
    count: int
    powder: Powder | None
    metal: bool


class _Risk(Struct, frozen=True):
    """Up to `doses` go off, from those `carried` and then from the `guns`, unless a save makes `dc`."""

    victim: Fighter
    doses: int
    dc: int
    carried: list[_Doses]
    guns: list[Item]


def _soaked(harm: Harm, powder: Powder) -> bool:
    return powder is Powder.BLACK and (harm.wet or harm.underwater)


def _carried(setup: Setup[Weapon, Harm], victim: Fighter) -> list[_Doses]:
    """Metal cartridges come last, being the hardest to set off."""
    harm = setup.situation
    if harm.doses is not None:
        return [_Doses("", harm.doses, harm.target_powder, harm.metal)]
    carried = [
        _Doses(name, count, ammo.powder(harm.target_powder), "metal" in ammo.traits)
        for name, count in victim.stock
        if (ammo := setup.figures.get(AMMUNITION, name))
    ]
    return sorted(carried, key=lambda doses: doses.metal)


def _gun(play: Play, setup: Setup[Weapon, Harm], arm: Arm) -> Use:
    """A gun in the target's hands, which is not being fired."""
    idle = replace(
        arm.situation, powder=setup.situation.target_powder, wet=False, underwater=False, distance=0
    )
    return ready(play, replace(arm, situation=idle), setup.figures, None)


def _risk(setup: Setup[Weapon, Harm], victim: Fighter, play: Play, type: str, taken: int) -> _Risk | None:
    harm = setup.situation

    def catches(powder: Powder | None) -> bool:
        return powder is not None and powder.set_off_by == type and not _soaked(harm, powder)

    if setup.arm is not None:
        gun = _gun(play, setup, setup.arm)
        victim = opened(victim.holding(victim.item(gun.arm.id) or fresh_item(gun)), gun)
    carried = [doses for doses in _carried(setup, victim) if doses.count and catches(doses.powder)]
    guns = [item for item in victim.items if item.loaded and catches(item.powder)]
    doses = taken // DAMAGE_PER_DOSE if harm.area else min(taken, 1)
    dc = taken if harm.dc is None else harm.dc
    return _Risk(victim, doses, dc, carried, guns) if doses and (carried or guns) else None


def _all_metal(setup: Setup[Weapon, Harm], risk: _Risk) -> bool:
    """Whether every dose at risk is a metal cartridge."""
    reaches_guns = sum(doses.count for doses in risk.carried) < risk.doses
    loaded = [setup.figures.get(AMMUNITION, item.ammo) for item in risk.guns if reaches_guns]
    return all(doses.metal for doses in risk.carried) and all(
        ammo and "metal" in ammo.traits for ammo in loaded
    )


def _detonate(setup: Setup[Weapon, Harm], risk: _Risk, play: Play) -> Fighter:
    victim, left, rule = risk.victim, risk.doses, "powder-detonation"
    play.begin("Powder")
    if saves(play, rule, "Reflex", setup.situation.reflex, risk.dc, int(_all_metal(setup, risk))):
        play.effect(rule, "The powder holds.", risk.dc)
        play.verdict("safe")
        return victim
    play.verdict("detonated")
    for doses in risk.carried:
        lost = min(doses.count, left)
        left -= lost
        if doses.stock:
            victim, _ = victim.drawing(doses.stock, lost)
            play.spend(lost, 0)
    fired = []
    for item in risk.guns:
        if lost := min(item.loaded or 0, left):
            left -= lost
            play.spend(lost, 0)
            fired.append(replace(item, loaded=(item.loaded or 0) - lost))
    count = risk.doses - left
    play.effect(rule, f"{count} dose{'s go' if count > 1 else ' goes'} off.", risk.dc)
    play.deal(plain_damage(rule, "powder", Formula((Pool(count, 4),)), type="fire"))
    for item in fired:
        arm = setup.arm if setup.arm and setup.arm.id == item.id else setup.other_arm(item.id)
        victim = victim.holding(misfire(play, item, _gun(play, setup, arm), setup, TARGET))
    return victim
