"""A stat line of several attacks, such as `bite +8 (1d8+5), 2 claws +8 (1d6+5)`."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pommel.errors import PommelError
from pommel.kernel import Referee
from pommel.messages import Message
from pommel.parsing.statline import StatLine, other_attack

T = TypeVar("T")


def further_attacks(
    referee: Referee, line: StatLine | None, ready: Callable[[str], T], barred: str = ""
) -> Iterator[T]:
    """Each attack after the first, readied from its text. One that cannot be, or is `barred`, is named with why."""
    for text in line.further if line else ():
        why = barred
        if not why:
            try:
                yield ready(text)
            except PommelError as refusal:
                why = refusal.message
        if why:
            referee.not_applied("stat-line", Message("{}: {}", other_attack(text), why))


def times_made(line: StatLine | None) -> int:
    """How often a routine has this attack: twice for `2 claws (1d6)`."""
    return line.count if line else 1
