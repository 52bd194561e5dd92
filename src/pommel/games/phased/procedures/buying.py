"""Adding to the count of ammunition, or of weapons to throw."""

from pommel import kernel
from pommel.games.phased.combat.ammunition import shot_price
from pommel.games.phased.equipment.profile import profile_in
from pommel.games.phased.equipment.weapon import Weapon
from pommel.games.phased.options import Situation
from pommel.games.phased.state import Scene
from pommel.kernel import Play, Referee
from pommel.toolkit import procedures
from pommel.toolkit.options import Shots
from pommel.toolkit.procedures import priced, procedure


class Counting(Situation, frozen=True, kw_only=True):
    shots: Shots = 1


@procedure("Add ammunition, or weapons to throw.", "sling --shots 20", off_turn=True, any_weapon=True)
def buy(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    (stock, count), each = _goods(play, setup), shot_price(setup.main.weapon)
    actor = procedures.buy(play, "ammunition", scene.actor, {stock: count}, priced(each and each * count))
    return scene.with_actor(actor)


@procedure("Pick up what was shot or thrown.", "dagger --shots 2")
def recover(setup: kernel.Setup[Weapon, Counting], scene: Scene, play: Play) -> Scene:
    return scene.with_actor(procedures.recover(play, "ammunition", scene.actor, *_goods(play, setup)))


def _goods(referee: Referee, setup: kernel.Setup[Weapon, Counting]) -> tuple[str, int]:
    weapon = setup.main.weapon
    profile_in(setup.catalog, referee)
    if not weapon.stock:
        referee.forbid("ammunition", f"{weapon.name} has no ammunition, and is not thrown.")
    return weapon.stock or weapon.name, setup.situation.shots or 1
