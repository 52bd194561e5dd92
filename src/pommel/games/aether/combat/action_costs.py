"""The turn's three seconds: what DEX saves, work that runs on into the next turn, and what must be done first."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.conditions import STOPPING
from pommel.games.aether.equipment.units import Ticks, seconds, ticks
from pommel.games.aether.options import Situation
from pommel.games.aether.state import ROUND, Fighter, Item, Task
from pommel.kernel import Amount, Play, Referee

CHANGE_EQUIPMENT = ticks(3.5)
PRIMING = ticks(1)
PULLING = ticks(1.5)


class Preparation(StrEnum):
    """An action that gets a weapon ready to attack."""

    EQUIP = "equip"
    DRAW_ANOTHER = "draw another"
    PULL_BACK = "pull back"
    TRANSFORM = "transform"
    PRIME = "prime"
    LOAD = "load"
    CHAMBER = "chamber"


class Obstacle(Struct, frozen=True, gc=False):
    """A reason to refuse, and the `remedy` if a turn holds one. An attack does a `free` one on the way."""

    rule: str
    reason: str
    remedy: Preparation | None = None
    free: bool = False


class Effort(Struct, frozen=True, gc=False):
    """What work that needs no dice comes to: the actor after it, words to report after their rules, and any
    ammunition `lost`. It is a value so that it can be worked out once, and played many times."""

    actor: Fighter
    remarks: tuple[tuple[str, str], ...] = ()
    lost: int = 0

    def with_item(self, item: Item) -> "Effort":
        return replace(self, actor=self.actor.with_item(item))

    def then(self, more: "Effort") -> "Effort":
        return Effort(more.actor, self.remarks + more.remarks, self.lost + more.lost)

    def saying(self, rule: str, text: str) -> "Effort":
        return replace(self, remarks=(*self.remarks, (rule, text)))

    def played(self, play: Play) -> Fighter:
        if play.narrating:
            for rule, text in self.remarks:
                play.effect(rule, text)
        if self.lost:
            play.spend(self.lost, 0)
        return self.actor


def refuse(referee: Referee, obstacles: Iterable[Obstacle]) -> None:
    for each in obstacles:
        referee.forbid(each.rule, each.reason)


def quickened(referee: Referee, time: Ticks, dex: Amount) -> Ticks:
    points = int(dex)
    return referee.decide("dex-time", point=max(time - points, 1), pair=max(time - points // 2, 1))


def clocked(actor: Fighter, situation: Situation) -> Fighter:
    """The actor with the time left that the options give it, if they do. A table gives back none that was spent."""
    if situation.time_left is None:
        return actor
    return replace(actor, spent=max(ROUND - ticks(situation.time_left), actor.spent * actor.seated))


def unable(actor: Fighter) -> list[Obstacle]:
    return [Obstacle(each.rule, f"One who is {each.id} can neither act nor react.") for each in STOPPING.on(actor)]


def out_of_time(actor: Fighter) -> list[Obstacle]:
    return [] if actor.time_left else [Obstacle("round", "The turn's 3 seconds are spent. End the turn first.")]


def with_time(referee: Referee, actor: Fighter) -> Fighter:
    """Refuse one who cannot act, or whose turn is spent. A GM who overrules the latter grants the seconds afresh."""
    refuse(referee, unable(actor))
    refuse(referee, spent := out_of_time(actor))
    return replace(actor, spent=0) if spent else actor


def work(actor: Fighter, doing: str, id: str, time: Ticks) -> Effort:
    """Start a task or go on with it, as far as the turn allows. The actor keeps a `task` until it is done."""
    time = begun.left if (begun := actor.busy_with(doing, id)) else time
    used = min(time, actor.time_left)
    task = Task(doing, id, time - used) if used < time else None
    effort = Effort(replace(actor, spent=actor.spent + used, task=task, lodged=None))
    return effort.saying("round", f"The time spent {actor.task} is lost.") if actor.task and not begun else effort


def timing(actor: Fighter, time: Ticks) -> str:
    """Where a task of this length stands."""
    if actor.task:
        return f"It takes {seconds(time)}, and {seconds(actor.task.left)} of that carries over."
    return f"It takes {seconds(time)}, leaving {seconds(actor.time_left)} of the turn."


def labour(referee: Referee, actor: Fighter, rule: str, doing: str, id: str, time: Ticks, dex: Amount) -> Effort:
    """`work`, from its refusal to its report, as fast as DEX makes it."""
    time = quickened(referee, time, dex)
    effort = work(with_time(referee, actor), doing, id, time)
    return effort.saying(rule, timing(effort.actor, time))


def timed(play: Play, situation: Situation, actor: Fighter, rule: str, doing: str, time: Ticks) -> Fighter:
    """The actor after as much as the turn allows of work that needs no weapon."""
    return labour(play, clocked(actor, situation), rule, doing, "", time, situation.dex).played(play)
