"""The one way for a rule to save work."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from pommel.errors import PommelError
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee

R = TypeVar("R", bound=Referee)
T = TypeVar("T")
Args = TypeVarTuple("Args")

_Rule = Callable[..., Any]
_MEMORY = 512


def reused(rule: Callable[[R, *Args], T]) -> Callable[[R, *Args], T]:
    """Work a rule out once for equal arguments, which must hash. It changes no result, and can be left off.

    A rule that takes a `Play` is still rolled afresh. The odds replay it once, and merge its equal results.
    """
    takes_dice = next(iter(rule.__annotations__.values())) is Play
    wrapper: Any = wraps(rule)(_replayed(rule) if takes_dice else _remembered(rule))
    return cast(Callable[[R, *Args], T], wrapper)


def _replayed(rule: _Rule) -> _Rule:
    def replayed(play: Play, /, *args: object) -> object:
        return rule(play, *args) if play.narrating else play.replayed(rule, args)

    return replayed


def _remembered(rule: _Rule) -> _Rule:
    def remembered(referee: Referee, /, *args: object) -> object:
        memory = referee.house.memory
        known = memory.get((rule, args))
        if known is None:
            scratch = Referee(referee.house)
            try:
                known = rule(scratch, *args), scratch.notes
            except PommelError:
                referee.notes.update(scratch.notes)
                raise
            if len(memory) >= _MEMORY:
                memory.clear()
            memory[rule, args] = known
        if known[1]:
            referee.notes.update(known[1])
        return known[0]

    return remembered
