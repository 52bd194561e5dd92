"""Who strikes when, once the dice are known. A whole fight and a pair of duellists are settled alike."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from pommel.dice.pool import Pool
from pommel.games.oldschool.combat.action_costs import iteratives_due, tie_blows
from pommel.games.oldschool.combat.prepare import ReadiedWeapon
from pommel.games.oldschool.combat.timing import goes_first, strikes_early
from pommel.games.oldschool.state import Fighter, Phase

D6 = Pool(1, 6)
STAND_IN = "the roll for initiative"

When = tuple[int, int, int]
"""The part of the round, the side's die, and the speed factor in a tie. Lowest first, and equals land together."""

_GO_FIRST, _EARLY, _BY_DICE, _LATE = range(4)
_AFTER_EVERY_SPEED = 1_000


class Pace(Struct, frozen=True):
    """What someone's weapon does to its place in the round. A missile has no `speed`."""

    speed: int = 0
    first: bool = False
    early: bool = False
    late: bool = False
    delayed: bool = False

    @property
    def tie_speed(self) -> int:
        """One who strikes before initiative neither wins nor loses blows on a tie."""
        return 0 if self.first or self.early else self.speed


class Entrant(Struct, frozen=True):
    name: str
    side: str
    die: int
    pace: Pace


class Opening(Struct, frozen=True):
    """A point at which someone can act. `blows` are all that the round's tie wins it beyond the first."""

    when: When
    entrant: Entrant
    phase: Phase
    blows: int


def pace_of(readied: ReadiedWeapon, creature: Fighter) -> Pace:
    return Pace(
        speed=readied.speed or 0,
        first=goes_first(readied, creature),
        early=strikes_early(readied, creature),
        late=bool(iteratives_due(readied, creature)),
        delayed=readied.supply.unloaded(creature),
    )


def openings(entrants: Sequence[Entrant]) -> list[Opening]:
    """First to last. The lowest die takes HIGH initiative."""
    by_die: dict[int, list[Entrant]] = {}
    for each in entrants:
        by_die.setdefault(each.die, []).append(each)
    highest = max(by_die)
    low_is_shared = len(by_die) > 1 and len({each.side for each in by_die[highest]}) == 1
    delayed = _BY_DICE, highest, 0 if low_is_shared else _AFTER_EVERY_SPEED
    found: list[Opening] = []
    for die, alike in by_die.items():
        speeds = {(each.side, each.pace.tie_speed) for each in alike}
        tied = len({side for side, _ in speeds}) > 1
        phase = Phase.TIED if tied else Phase.HIGH if die == min(by_die) else Phase.LOW
        quickest = min([each.pace.speed for each in alike if each.pace.speed], default=0)
        for each in alike:
            rivals = sorted([speed for side, speed in speeds if speed and side != each.side])
            found += _own(each, phase, (each.pace.speed or quickest) * tied, rivals, delayed)
    return sorted(found, key=lambda each: (each.when, each.phase is Phase.THIRD_BLOW))


def _own(entrant: Entrant, phase: Phase, speed: int, rivals: Sequence[int], delayed: When) -> Iterator[Opening]:
    """`rivals` are the speed factors of the foes that it ties with."""
    pace, die = entrant.pace, entrant.die
    won = [tie_blows(pace.tie_speed, rival) for rival in rivals] if pace.tie_speed else []
    for has_it, when, at in (
        (pace.first, (_GO_FIRST, die, 0), Phase.GO_FIRST),
        (pace.early, (_EARLY, die, speed), Phase.EARLY),
        (True, (_BY_DICE, die, speed), phase),
        (2 in won, (_BY_DICE, die, rivals[won.index(2)] if 2 in won else 0), Phase.THIRD_BLOW),
        (pace.delayed and phase is not Phase.LOW, delayed, Phase.DELAYED),
        (pace.late, (_LATE, die, speed), Phase.LATE),
    ):
        if has_it:
            yield Opening(when, entrant, at, max(won, default=0))
