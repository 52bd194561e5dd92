"""Buying ammunition, and having a weapon made."""

from pommel import kernel
from pommel.dice.pool import Pool
from pommel.games.oldschool.combat.ammunition import supply_for
from pommel.games.oldschool.equipment.materials import check_material, price_gp
from pommel.games.oldschool.equipment.reading import WEAPONS
from pommel.games.oldschool.equipment.weapon import Setup, Weapon
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.state import Scene
from pommel.games.oldschool.traits import TRAITS
from pommel.games.oldschool.traits.hooks import Way
from pommel.kernel import Play
from pommel.messages import plural
from pommel.toolkit import procedures
from pommel.toolkit.options import Shots
from pommel.toolkit.procedures import priced, procedure


class Buying(Situation, frozen=True, kw_only=True):
    shots: Shots = None


@procedure(
    "Buy ammunition, or weapons to throw.", "short bow --shots 12 --material silver", off_turn=True, any_weapon=True
)
def buy(setup: kernel.Setup[Weapon, Buying], scene: Scene, play: Play) -> Scene:
    weapon, situation, shots = setup.main.weapon, setup.situation, setup.situation.shots or 1
    check_material(play, weapon, situation)
    supply = supply_for(play, setup.main, setup.catalog)
    if not supply.stock:
        play.forbid("ammunition", f"{weapon.name} uses nothing up, so there is nothing to buy for it.")
        return scene
    each = price_gp(play, weapon, situation) if supply.stacks else supply.price
    price = priced(each and each * shots)
    return scene.with_actor(procedures.buy(play, "ammunition", scene.actor, {supply.stock: shots}, price))


@procedure("Have a hand crossbow made.", "hand crossbow", weapon="optional", off_turn=True, any_weapon=True)
def commission(setup: Setup, scene: Scene, play: Play) -> Scene:
    weapon = setup.arm.weapon if setup.arm else setup.catalog.find(WEAPONS, "hand crossbow", play)
    TRAITS.require(play, Way.COMMISSIONED, weapon.traits, weapon.name)
    play.begin(f"Commission {weapon.name}")
    play.verdict(plural(play.roll("hand-crossbow", "months of trial and error", Pool(1, 3)), "month"))
    return scene
