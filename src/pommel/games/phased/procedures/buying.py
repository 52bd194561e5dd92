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
    actor, (stock, count) = scene.actor, _goods(play, setup)
    if actor.guard is not None and (lying := dict(actor.lying).get(stock, 0)) < count:
        play.forbid("ammunition", f"Of {stock}, {lying} can be picked up. Only what was counted and then used can be.")
    return scene.with_actor(procedures.recover(play, "ammunition", actor.with_lying(stock, -count), stock, count))


def _goods(referee: Referee, setup: kernel.Setup[Weapon, Counting]) -> tuple[str, int]:
    weapon = setup.main.weapon
    profile_in(setup.catalog, referee)
    if not weapon.stock:
        referee.forbid("ammunition", f"{weapon.name} has no ammunition, and is not thrown.")
    return weapon.stock or weapon.name, setup.situation.shots or 1
