"""The tug of war on a line, and the wielder's ways of ending it."""

from typing import Annotated

from pommel import kernel
from pommel.errors import Illegal
from pommel.games.oldschool.combat.bonds import change_bond, release_bond, slackened
from pommel.games.oldschool.conditions import IMMOBILE
from pommel.games.oldschool.equipment.weapon import Setup, Weapon
from pommel.games.oldschool.options import Situation
from pommel.games.oldschool.procedures.entangling.finding import find_bond, follow_up
from pommel.games.oldschool.state import Bond, Scene, Tie
from pommel.kernel import ACTOR, TARGET, Play
from pommel.kernel.options import scene as option
from pommel.messages import Message
from pommel.toolkit.procedures import report

PULL_FT = 30
FOUGHT_PULL_FT = 10
_NAMES = {ACTOR: "wielder", TARGET: "target"}
_OTHER = {ACTOR: TARGET, TARGET: ACTOR}
_FIGHTING = {ACTOR: "anchored", TARGET: "fought"}


class Pulling(Situation, frozen=True, kw_only=True):
    resisted: Annotated[bool, option("The other side spends its round fighting it.", common=True)] = False


def _taut(play: Play, setup: Setup, scene: Scene) -> tuple[Scene, Bond]:
    scene, bond = find_bond(play, setup, scene, "pull", Tie.LINE, Tie.NET)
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
        return play.forbid("pull", Message("{}, and has Strength {}. See {str} and {target_str}.", rule, scores))
    for who, name in (ACTOR, "weight"), (TARGET, "target_weight"):
        if weight[who] is None:
            play.ask(name, f"How many pounds does the {_NAMES[who]} weigh?")
    if (weight[puller] or 0) <= (weight[pulled] or 0):
        play.forbid("pull", f"{rule}, and weighs {weight[puller]} lb. against {weight[pulled]} lb.")
    return None


def _pull(puller: int, setup: kernel.Setup[Weapon, Pulling], scene: Scene, play: Play) -> Scene:
    scene, bond = _taut(play, setup, scene)
    pulled = _OTHER[puller]
    hauling = scene.who(puller).busy(play, "pull", _NAMES[puller], "pulling")
    scene = scene.with_target(IMMOBILE.for_the_round(hauling, setup.situation.target_name * (puller == TARGET)), puller)
    _check_stronger(play, setup.situation, puller)
    fought = bond.fought if pulled == TARGET else bond.anchored
    if setup.situation.resisted and not fought:
        scene, fought = _fighting(play, scene, pulled, off_turn=True), True
    feet = FOUGHT_PULL_FT if fought else PULL_FT
    left = None if bond.distance_ft is None else max(bond.distance_ft - feet, 0)
    gap = "" if left is None else f" That leaves {left} ft. between them." if left else " That brings them together."
    text = f"The {_NAMES[pulled]}{', fighting it,' * fought} is dragged up to {feet} ft.{gap}"
    text += f" The {_NAMES[puller]} is immobile this round."
    report(play, f"Pull on {bond.item}", "pull", text, f"pulled {feet} ft.")
    return change_bond(scene, bond, distance_ft=left, **{_FIGHTING[pulled]: False})


def _fighting(play: Play, scene: Scene, who: int, *, off_turn: bool = False) -> Scene:
    return scene.with_target(scene.who(who).busy(play, "pull", _NAMES[who], "fighting a pull", off_turn=off_turn), who)


def _dig_in(who: int, setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = _taut(play, setup, scene)
    scene = _fighting(play, scene, who)
    _check_stronger(play, setup.situation, _OTHER[who])
    text = f"The next pull moves the {_NAMES[who]} {FOUGHT_PULL_FT} ft., not {PULL_FT}."
    report(play, f"Fight the pull of {bond.item}", "pull", text, "dug in")
    return change_bond(scene, bond, **{_FIGHTING[who]: True})


@follow_up(
    "The wielder drags the target closer.", example="lasso --distance 20 --str 16 --weight 200 --target-weight 150"
)
def pull(setup: kernel.Setup[Weapon, Pulling], scene: Scene, play: Play) -> Scene:
    return _pull(ACTOR, setup, scene, play)


@follow_up(
    "The target drags the wielder closer.",
    example="lasso --distance 20 --target-str 18 --weight 150 --target-weight 600",
    by_target=True,
)
def pull_wielder(setup: kernel.Setup[Weapon, Pulling], scene: Scene, play: Play) -> Scene:
    return _pull(TARGET, setup, scene, play)


@follow_up(
    "The wielder digs in against the next pull.",
    example="lasso --distance 20 --target-str 18 --weight 150 --target-weight 600",
)
def hold_fast(setup: Setup, scene: Scene, play: Play) -> Scene:
    return _dig_in(ACTOR, setup, scene, play)


@follow_up(
    "The target digs in against the next pull.",
    example="lasso --distance 20 --str 16 --weight 200 --target-weight 150",
    by_target=True,
)
def fight_pull(setup: Setup, scene: Scene, play: Play) -> Scene:
    return _dig_in(TARGET, setup, scene, play)


@follow_up("The wielder drops the line.", example="lasso", off_turn=True)
def let_go(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = _taut(play, setup, scene)
    text = "It takes no time. The weapon stays on the target, but no one can pull on it."
    report(play, f"Let go of {bond.item}", "pull", text, "let go")
    actor = scene.actor.altering(bond.item, dropped=True).dropping(bond.item)
    return Scene(actor, scene.target.rebound(bond, slackened(bond)), scene.others)


@follow_up("The wielder frees the target, and keeps the weapon.", example="whip")
def release(setup: Setup, scene: Scene, play: Play) -> Scene:
    scene, bond = find_bond(play, setup, scene, "entangling-weapons", *Tie)
    if not bond.held:
        play.forbid("entangling-weapons", f"No one has hold of {bond.item}, so the target must free itself.")
    scene = release_bond(play, scene, bond)
    play.verdict("released")
    return scene
