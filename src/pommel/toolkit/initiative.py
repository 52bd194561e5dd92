"""Initiative on a d20, rolled once for a fight."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from pommel.dice.pool import Pool
from pommel.errors import BadInput, quoted
from pommel.kernel import Amount, Place, Play, Step, shown, whole_total
from pommel.parsing import cells

RULE = "initiative"
MOST = 1_000
_D20 = Pool(1, 20)


class _Entry(Struct, frozen=True):
    name: str
    total: Amount
    modifier: int
    natural: int


def given_total(name: str, text: str) -> Fraction:
    """What a player has rolled."""
    try:
        if abs(total := cells.number(text)) <= MOST:
            return total
    except BadInput:
        pass
    raise BadInput(f"{name}'s initiative is a number such as 17, not {quoted(text)}.", field="totals")


def d20_order(
    play: Play,
    modifiers: Mapping[str, Sequence[Step]],
    given: Mapping[str, str],
    mark: Callable[[int], int] = lambda natural: 0,
) -> list[Place]:
    """Highest first. Ties go to the higher modifier, and then to a roll-off.

    `mark` makes a place's mark from the natural roll. A total that is given shows none, and counts as 0.
    """
    entries = []
    for name, steps in modifiers.items():
        modifier, natural = whole_total(steps), 0
        if name not in given:
            play.begin(f"{name}'s initiative")
            natural = play.roll(RULE, f"{name}'s initiative", _D20)
            terms = "".join(f", {shown(step.value, signed=True)} {step.label}" for step in steps if not step.why_not)
            play.effect(RULE, f"{name} rolls {natural + modifier} ({natural} on the d20{terms}).")
        entries.append(
            _Entry(name, natural + modifier if natural else given_total(name, given[name]), modifier, natural)
        )
    ranked = _ranked(play, entries, lambda each: (each.total, each.modifier))
    return [Place(each.name, shown(each.total), Fraction(each.total), mark=mark(each.natural)) for each in ranked]


def all_but_the_surprised(combatants: object, surprised: Mapping[str, int], order: Sequence[Place]) -> list[Place]:
    """A surprise round in which everyone else acts, in the fight's order."""
    return [place for place in order if place.name not in surprised]


def _ranked(play: Play, entries: Sequence[_Entry], key: Callable[[_Entry], tuple[Amount, ...]]) -> list[_Entry]:
    ranked: list[_Entry] = []
    for _, same in groupby(sorted(entries, key=key, reverse=True), key):
        tied = list(same)
        ranked += _rolled_off(play, tied) if len(tied) > 1 else tied
    return ranked


def _rolled_off(play: Play, tied: Sequence[_Entry]) -> list[_Entry]:
    play.begin("Roll-off")
    rolls = {each.name: play.roll_unforeseen(RULE, f"{each.name}'s roll-off", _D20) for each in tied}
    return _ranked(play, tied, lambda each: (rolls[each.name],))
