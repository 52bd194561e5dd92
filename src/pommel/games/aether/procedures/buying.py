"""Buying ammunition, and weapons to throw."""

from pommel.games.aether.equipment.sizes import GRADES
from pommel.games.aether.equipment.units import money
from pommel.games.aether.equipment.weapon import Weapon
from pommel.games.aether.options import AttackMode
from pommel.games.aether.procedures.equipment import Counting, taken_up
from pommel.games.aether.state import Scene
from pommel.kernel import Play, Setup
from pommel.toolkit import procedures
from pommel.toolkit.procedures import priced, procedure


@procedure("Buy ammunition for a weapon.", "revolver --shots 12", off_turn=True, any_weapon=True)
def buy(setup: Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    owned, actor, _ = taken_up(play, setup, scene)
    weapon, supply = owned.arm.weapon, owned.supply
    if supply is None and AttackMode.THROWN not in weapon.attacks:
        play.forbid("ammunition", f"{weapon.name} is neither shot nor thrown, so there is nothing to buy.")
    shots = setup.situation.shots or (supply.pack if supply else 1)
    goods = {name: shots * count for name, count in supply.needs} if supply else {weapon.name: shots}
    each = supply.price if supply else weapon.price and weapon.price * GRADES[setup.situation.quality].price_factor
    price = priced(None) if each is None else f"for {money(each * shots)}"
    return scene.with_actor(procedures.buy(play, "ammunition", actor, goods, price))
