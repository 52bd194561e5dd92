"""The turn's three seconds: what DEX saves, and work that runs on into the next turn."""

from msgspec.structs import replace

from pommel.games.aether.measures import ROUND, Ticks, seconds, ticks
from pommel.games.aether.situation import Situation
from pommel.games.aether.state import Fighter, Task
from pommel.kernel import Amount, Play, Referee


def quickened(referee: Referee, time: Ticks, dex: Amount) -> Ticks:
    points = int(dex)
    return referee.decide("dex-time", point=max(time - points, 1), pair=max(time - points // 2, 1))


def clocked(actor: Fighter, situation: Situation) -> Fighter:
    """The actor with the time left that the options give it, if they do."""
    return actor if situation.time_left is None else replace(actor, spent=ROUND - ticks(situation.time_left))


def with_time(referee: Referee, actor: Fighter) -> Fighter:
    """Refuse a turn that is spent. A GM who overrules that grants the seconds afresh."""
    if actor.time_left:
        return actor
    referee.forbid("round", "The turn's 3 seconds are spent. End the turn first.")
    return replace(actor, spent=0)


def work(play: Play, actor: Fighter, doing: str, id: str, time: Ticks) -> Fighter:
    """Start a task or go on with it, as far as the turn allows. The actor keeps a `task` until it is done."""
    if begun := actor.busy_with(doing, id):
        time = begun.left
    elif actor.task:
        play.effect("round", f"The time spent {actor.task} is lost.")
    used = min(time, actor.time_left)
    task = Task(doing, id, time - used) if used < time else None
    return replace(actor, spent=actor.spent + used, task=task, lodged=None)


def timing(actor: Fighter, time: Ticks) -> str:
    """Where a task of this length stands."""
    if actor.task:
        return f"It takes {seconds(time)}, and {seconds(actor.task.left)} of that carries over."
    return f"It takes {seconds(time)}, leaving {seconds(actor.time_left)} of the turn."


def labour(play: Play, actor: Fighter, rule: str, doing: str, id: str, time: Ticks) -> Fighter:
    """`work`, from its refusal to its report."""
    actor = work(play, with_time(play, actor), doing, id, time)
    if play.narrating:
        play.effect(rule, timing(actor, time))
    return actor
