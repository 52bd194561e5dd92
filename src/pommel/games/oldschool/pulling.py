"""The tug of war on a line, and the wielder's ways of ending it."""

from typing import Annotated

from pommel.errors import Illegal
from pommel.games.oldschool import bonds
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.state import Bond, Scene, Tie
from pommel.games.oldschool.use import Setup
from pommel.games.oldschool.weapon import Weapon
from pommel.kernel import ACTOR, TARGET, Play
from pommel.kernel import setup as kernel
from pommel.kernel.options import scene as option

PULL_FT = 30
FOUGHT_PULL_FT = 10
_NAMES = {ACTOR: "wielder", TARGET: "target"}
_OTHER = {ACTOR: TARGET, TARGET: ACTOR}
_FIGHTING = {ACTOR: "anchored", TARGET: "fought"}


class Pulling(Situation, frozen=True, kw_only=True):
    resisted: Annotated[bool, option("The other side spends its round fighting it.", common=True)] = False


def _taut(play: Play, setup: Setup, scene: Scene) -> tuple[Scene, Bond]:
    scene, bond = bonds.find(play, setup, scene, "pull", Tie.LINE, Tie.NET)
    if not bond.held:
        raise Illegal(f"No one has hold of a line on {bond.item}.")
    return scene, bond


def _check_stronger(play: Play, situation: Situation, puller: int) -> None:
    strength = {ACTOR: situation.strength, TARGET: situation.target_str}
    weight = {ACTOR: situation.weight, TARGET: situation.target_weight}
    pulled = _OTHER[puller]
    rule = f"The {_NAMES[puller]} must be stronger and heavier than the {_NAMES[pulled]} to pull it"
    if strength[puller] <= strength[pulled]:
        scores = f"{strength[puller]} against {strength[pulled]}"
        return play.forbid("pull", f"{rule}, and has Strength {scores}. See --str and --target-str.")
    for who, name in (ACTOR, "weight"), (TARGET, "target_weight"):
        if weight[who] is None:
            play.ask(name, f"How many pounds does the {_NAMES[who]} weigh?")
    if (weight[puller] or 0) <= (weight[pulled] or 0):
        play.forbid("pull", f"{rule}, and weighs {weight[puller]} lb. against {weight[pulled]} lb.")
    return None


def pull(puller: int, setup: kernel.Setup[Weapon, Pulling], scene: Scene, play: Play) -> Scene:
    scene, bond = _taut(play, setup, scene)
    pulled = _OTHER[puller]
    scene = scene.with_target(scene.who(puller).busy(play, "pull", _NAMES[puller], "pulling").rooted(), puller)
    _check_stronger(play, setup.situation, puller)
    fought = bond.fought if pulled == TARGET else bond.anchored
    if setup.situation.resisted and not fought:
        scene, fought = _fighting(play, scene, pulled), True
    feet = FOUGHT_PULL_FT if fought else PULL_FT
    left = None if bond.distance_ft is None else max(bond.distance_ft - feet, 0)
    gap = "" if left is None else f" That leaves {left} ft. between them." if left else " That brings them together."
    play.begin(f"Pull on {bond.item}")
    text = f"The {_NAMES[pulled]}{', fighting it,' * fought} is dragged up to {feet} ft.{gap}"
    play.effect("pull", f"{text} The {_NAMES[puller]} is immobile this round.")
    play.verdict(f"pulled {feet} ft.")
    return bonds.changed(scene, bond, distance_ft=left, **{_FIGHTING[pulled]: False})


def _fighting(play: Play, scene: Scene, who: int) -> Scene:
    return scene.with_target(scene.who(who).busy(play, "pull", _NAMES[who], "fighting a pull"), who)


def fight_pull(who: int, setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = _taut(play, setup, scene)
    scene = _fighting(play, scene, who)
    _check_stronger(play, setup.situation, _OTHER[who])
    play.begin(f"Fight the pull of {bond.item}")
    play.effect("pull", f"The next pull moves the {_NAMES[who]} {FOUGHT_PULL_FT} ft., not {PULL_FT}.")
    play.verdict("dug in")
    return bonds.changed(scene, bond, **{_FIGHTING[who]: True})


def let_go(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = _taut(play, setup, scene)
    freed = bond.tie is Tie.NET and not bond.big
    conditions = tuple(name for name in bond.conditions if not (freed and name == "restrained"))
    play.begin(f"Let go of {bond.item}")
    play.effect("pull", "It takes no time. The weapon stays on the target, but no one can pull on it.")
    play.verdict("let go")
    actor = scene.actor.altering(bond.item, dropped=True).dropping(bond.item)
    return bonds.changed(scene.with_actor(actor), bond, held=False, conditions=conditions)


def release(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = bonds.find(play, setup, scene, "entangling-weapons", *Tie)
    if not bond.held:
        play.forbid("entangling-weapons", f"No one has hold of {bond.item}, so the target must free itself.")
    scene = bonds.released(play, scene, bond)
    play.verdict("released")
    return scene
