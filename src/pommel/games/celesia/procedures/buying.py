"""Ammunition and its prices."""

from pommel import kernel
from pommel.games.celesia.combat.ammunition import fitting
from pommel.games.celesia.combat.wielding import price_gp
from pommel.games.celesia.equipment.gear import AMMUNITION
from pommel.games.celesia.equipment.weapon import Setup, Weapon
from pommel.games.celesia.procedures.equipment import Counting, supplied
from pommel.games.celesia.state import Scene
from pommel.kernel import Play
from pommel.toolkit import procedures
from pommel.toolkit.procedures import priced, procedure


@procedure("List ammunition and its prices.", "shotgun --powder blast", weapon="optional")
def ammunition(setup: Setup, scene: Scene, play: Play) -> Scene:
    catalog, arm = setup.catalog, setup.arm
    kinds = fitting(play, arm.weapon, catalog) if arm else tuple(catalog.values(AMMUNITION))
    play.begin(f"Ammunition for {arm.id}" if arm else "Ammunition")
    for ammo in kinds:
        play.effect("ammunition", f"{ammo.name}: {ammo.offer(setup.situation.powder)}")
    play.verdict(f"{len(kinds)} listed")
    return scene


@procedure("Buy ammunition for a weapon.", "revolver --shots 12", off_turn=True, any_weapon=True)
def buy(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    readied, supply = supplied(play, setup)
    weapon = readied.arm.weapon
    shots = setup.situation.shots or (readied.ammo.pack if readied.ammo else weapon.pack)
    pack_gp = price_gp(weapon, setup.situation)
    each = pack_gp and pack_gp / weapon.pack if supply.thrown else supply.price
    goods = dict.fromkeys(filter(None, (supply.stock, supply.loose_powder)), shots)
    actor = readied.opened(scene.actor)
    return scene.with_actor(procedures.buy(play, "ammunition", actor, goods, priced(each and each * shots)))
