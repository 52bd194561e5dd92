"""Moving, the one thing that leaves a carried action standing."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from pommel.games.aether.combat.action_costs import clocked, with_time
from pommel.games.aether.equipment.units import seconds, ticks
from pommel.games.aether.equipment.weapon import Weapon
from pommel.games.aether.options import Situation
from pommel.games.aether.state import Scene
from pommel.kernel import Play, Setup
from pommel.kernel.options import scene as option
from pommel.toolkit.procedures import procedure, report


class Moving(Situation, frozen=True, kw_only=True):
    time: Annotated[Fraction | None, option("Seconds of movement; else the rest of the turn.", 0, 3, True)] = None


@procedure("Spend some of the turn moving.", "--time 1", weapon="none")
def move(setup: Setup[Weapon, Moving], scene: Scene, play: Play) -> Scene:
    actor = with_time(play, clocked(scene.actor, setup.situation))
    time = actor.time_left if setup.situation.time is None else ticks(setup.situation.time)
    if time > actor.time_left:
        play.forbid("round", f"Moving for {seconds(time)} does not fit in the {seconds(actor.time_left)} left.")
    actor = replace(actor, spent=actor.spent + min(time, actor.time_left), lodged=None)
    report(play, "Move", "round", f"It takes {seconds(time)}, leaving {seconds(actor.time_left)} of the turn.", "moved")
    return scene.with_actor(actor)
