"""Harm from outside a bout, and the powder that it may set off."""

from typing import Annotated

from msgspec.structs import replace

from pommel.dice.pool import Formula, Pool
from pommel.games.celesia.bout import fresh_item, opened
from pommel.games.celesia.gear import AMMUNITION
from pommel.games.celesia.harm import PHYSICAL, Powder, damage_type
from pommel.games.celesia.mishaps import misfire
from pommel.games.celesia.saves import saves
from pommel.games.celesia.situation import Situation
from pommel.games.celesia.state import Fighter, Scene
from pommel.games.celesia.use import defenses, ready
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
    harm_type: Annotated[str, option("Its type: fire, force, slashing.", common=True, parse=damage_type)] = ""
    area: Annotated[bool, option("It is an area effect, such as a fireball.", common=True)] = False
    dc: Annotated[int | None, option("The source's save DC; else the damage is the DC.", 0, 200)] = None
    doses: Annotated[int | None, option("Doses carried; else those in the stock.", 0, 10_000, True)] = None
    metal: Annotated[bool, option("The doses carried are metal cartridges.")] = False
    nonlethal: Annotated[bool, option("The damage is nonlethal.")] = False


def damage(setup: Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    """Untyped damage is taken whole; a typed one meets the target's defenses."""
    harm = setup.situation
    amount = harm.amount if harm.amount is not None else play.ask("amount", "How much damage?")
    meets_defenses = harm.harm_type in PHYSICAL.values() or play.house.choice("energy") == "reduced"
    stages = defenses(play, harm, setup.figures, frozenset([harm.harm_type]), False) if meets_defenses else ()
    play.begin(f"{amount} {harm.harm_type} damage".replace("  ", " "))
    blow = plain_damage("damage-reduction", "damage", Formula(flat=amount), stages, harm.harm_type)
    taken = play.deal(replace(blow, lethal=int(not harm.nonlethal))).amount()
    play.verdict("harmed" if taken else "unharmed")
    return _detonate(setup, scene, play, harm.harm_type, int(taken), report=False)


def detonation(setup: Setup[Weapon, Harm], scene: Scene, play: Play) -> Scene:
    harm = setup.situation
    amount = harm.amount if harm.amount is not None else play.ask("amount", "How much damage was taken?")
    return _detonate(setup, scene, play, harm.harm_type or harm.target_powder.set_off_by, amount, report=True)


def _carried(setup: Setup[Weapon, Harm], victim: Fighter, harm: Harm) -> list[tuple[str, int, Powder, bool]]:
    """Each stock of doses: its name, how many, their powder, and whether they are metal cartridges."""
    if harm.doses is not None:
        return [("", harm.doses, harm.target_powder, harm.metal)]
    kinds = [(setup.figures.get(AMMUNITION, name), name, count) for name, count in victim.stock]
    return [
        (name, count, powder, "metal" in ammo.traits)
        for ammo, name, count in kinds
        if ammo and (powder := ammo.powder(harm.target_powder))
    ]


def _detonate(
    setup: Setup[Weapon, Harm], scene: Scene, play: Play, type: str, taken: int, *, report: bool
) -> Scene:
    harm, victim = setup.situation, scene.target
    if setup.arm is not None:
        gun = ready(
            play, replace(setup.arm, situation=Situation(powder=harm.target_powder)), setup.figures, None
        )
        victim = opened(
            victim.holding(victim.item(gun.arm.id) or fresh_item(gun)), replace(gun, arm=setup.arm)
        )

    def catches(powder: Powder | None) -> bool:
        wet = powder is Powder.BLACK and (harm.wet or harm.underwater)
        return powder is not None and powder.set_off_by == type and not wet

    stocks = [stock for stock in _carried(setup, victim, harm) if stock[1] and catches(stock[2])]
    guns = [item for item in victim.items if item.loaded and catches(item.powder)]
    at_risk = taken // DAMAGE_PER_DOSE if harm.area else min(taken, 1)
    if not (at_risk and (stocks or guns)):
        if report:
            play.begin("Powder")
            soaked = harm.target_powder is Powder.BLACK and (harm.wet or harm.underwater)
            play.effect("wet-powder" if soaked else "powder-detonation", "No dose is at risk.")
            play.verdict("safe")
        return scene
    play.begin("Powder")
    loose = sum(count for _, count, _, _ in stocks)
    metal = all(is_metal for *_, is_metal in stocks) and (
        loose >= at_risk or all("metal" in item.ammo.lower() for item in guns)
    )
    dc = taken if harm.dc is None else harm.dc
    if saves(play, "powder-detonation", "Reflex", harm.reflex, dc, int(metal)):
        play.effect("powder-detonation", "The powder holds.", dc)
        play.verdict("safe")
        return scene.with_target(victim)
    play.verdict("detonated")
    left, fired = at_risk, []
    for name, count, _, _ in sorted(stocks, key=lambda stock: stock[3]):
        lost = min(count, left)
        left -= lost
        if name:
            victim, _ = victim.drawing(name, lost)
            play.spend(lost, 0)
    for item in guns:
        if lost := min(item.loaded or 0, left):
            left -= lost
            play.spend(lost, 0)
            fired.append(replace(item, loaded=(item.loaded or 0) - lost))
    doses = at_risk - left
    play.effect("powder-detonation", f"{doses} dose{'s go' if doses > 1 else ' goes'} off.", dc)
    play.deal(plain_damage("powder-detonation", "powder", Formula((Pool(doses, 4),)), type="fire"))
    for item in fired:
        arm = setup.arm if setup.arm and setup.arm.id == item.id else setup.other_arm(item.id)
        use = ready(
            play,
            replace(arm, situation=replace(arm.situation, wet=False, underwater=False, distance=None)),
            setup.figures,
            None,
        )
        victim = victim.holding(misfire(play, item, use, setup, TARGET))
    return scene.with_target(victim)
