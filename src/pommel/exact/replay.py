"""One run of a rule. It follows a script of forks, and queues the turns that it does not take."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pommel.dice.pool import Pool
from pommel.exact.dice import DiceOdds
from pommel.exact.faces import Faces
from pommel.exact.unknown import Unknown
from pommel.exact.weighted import MONEY, UNPRICED, WeightedDamage
from pommel.kernel.damage import Damage
from pommel.kernel.play import Check, Dealt, Play
from pommel.kernel.referee import Referee
from pommel.kernel.steps import TARGET, Amount, total

Verdicts = tuple[str, ...]
Branch = tuple[Any, Verdicts, WeightedDamage]
"""What a rule returned, the verdicts that it gave the target, and the share of cases in which it did."""
Replay = Callable[[Callable[..., Any], tuple[Any, ...]], list[Branch]]


class Run(Play):
    __slots__ = (
        "at",
        "dealt",
        "dice",
        "factors",
        "queue",
        "replay",
        "rolls",
        "script",
        "spent",
        "verdicts",
        "weight",
    )
    narrating = False

    def __init__(
        self, referee: Referee, dice: DiceOdds, replay: Replay, script: list[int], queue: list[list[int]]
    ) -> None:
        self.house = referee.house
        self.notes = referee.notes
        self.dice = dice
        self.replay = replay
        self.script = script
        self.queue = queue
        self.at = 0
        self.weight = 1.0
        self.rolls: tuple[_OpenRoll, ...] = ()
        self.dealt: tuple[_OpenDamage, ...] = ()
        self.factors: tuple[WeightedDamage, ...] = ()
        self.verdicts: Verdicts = ()
        self.spent: tuple[tuple[str, float], ...] = ()

    def fork(self, ways: int) -> int:
        """Which of so many ways this run goes."""
        script = self.script
        if self.at == len(script):
            for way in range(1, ways):
                self.queue.append([*script, way])
            script.append(0)
        self.at += 1
        return script[self.at - 1]

    def check(self, check: Check) -> "_OpenRoll":
        roll = _OpenRoll(self, check)
        self.rolls += (roll,)
        return roll

    def roll(self, rule: str, title: str, pool: Pool) -> int:
        rolled, chances = self.dice.totals((pool,))
        at = self.fork(len(rolled))
        self.weight *= float(chances[at])
        return rolled[at]

    def deal(self, damage: Damage, to: int = TARGET, *, same_roll_as: Dealt | None = None) -> "_OpenDamage":
        if isinstance(same_roll_as, _OpenDamage) and same_roll_as.damage.pools == damage.pools:
            dealt = _OpenDamage(self, damage, to, same_roll_as.dice, leads=False)
        else:
            dealt = _OpenDamage(self, damage, to, _OpenDice(), leads=True)
        self.dealt += (dealt,)
        return dealt

    def replayed(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        branches = self.replay(rule, args)
        ending, verdicts, share = branches[self.fork(len(branches))]
        self.verdicts += verdicts
        self.factors += (share,)
        return ending

    def verdict(self, outcome: str, to: int = TARGET) -> None:
        if to == TARGET:
            self.verdicts += (outcome,)

    def spend(self, count: int, price: Amount | None = None) -> None:
        self.spent += ((UNPRICED, float(count)) if price is None else (MONEY, float(price)),)


class _OpenRoll:
    __slots__ = ("bits", "bonus", "check", "faces", "need", "run")

    def __init__(self, run: Run, check: Check) -> None:
        against: int | Unknown = check.against
        first, slope = (against.first, against.slope) if isinstance(against, Unknown) else (against, 0)
        self.run = run
        self.check = check
        self.faces: Faces = run.dice.faces(check.sides, slope)
        self.bits = self.faces.all
        self.bonus = int(total(check.modifiers))
        self.need = first - self.bonus

    def _among(self, bits: int) -> bool:
        yes = self.bits & bits
        if yes == self.bits or not yes:
            return bool(yes)
        if self.run.fork(2):
            self.bits = yes
            return True
        self.bits ^= yes
        return False

    def succeeds(self, harder_by: int = 0) -> bool:
        faces, check = self.faces, self.check
        bits = faces.reaching(self.need + harder_by)
        if check.passes_from is not None:
            bits |= faces.at_least(check.passes_from)
        return self._among(bits & faces.at_least(check.fails_to + 1))

    def beats_by(self, margin: int) -> bool:
        return self._among(self.faces.reaching(self.need + margin))

    def natural_at_least(self, face: int) -> bool:
        return self._among(self.faces.at_least(face))

    def natural(self) -> int:
        face = 1
        while self.natural_at_least(face + 1):
            face += 1
        return face

    def total(self) -> int:
        return self.natural() + self.bonus


class _OpenDice:
    """The totals that a damage roll may still show, by position; None while nothing has been asked."""

    possible: frozenset[int] | None = None


class _OpenDamage:
    __slots__ = ("damage", "dice", "leads", "run", "to")

    def __init__(self, run: Run, damage: Damage, to: int, dice: _OpenDice, *, leads: bool) -> None:
        self.run = run
        self.damage = damage
        self.to = to
        self.dice = dice
        self.leads = leads

    def _split(self, answer: Callable[[int], int]) -> int:
        amounts = self.run.dice.amounts(self.damage)
        self.run.dice.budget.charge(len(amounts) / 8)
        groups: dict[int, list[int]] = {}
        for at in sorted(self.dice.possible or range(len(amounts))):
            groups.setdefault(answer(amounts[at]), []).append(at)
        if len(groups) == 1:
            return next(iter(groups))
        chosen = list(groups)[self.run.fork(len(groups))]
        self.dice.possible = frozenset(groups[chosen])
        return chosen

    def got_through(self) -> bool:
        return bool(self._split(bool))

    def amount(self) -> Amount:
        return in_points(self._split(int), self.run.dice.points)


def in_points(parts: int, points: int) -> Amount:
    return Fraction(parts, points) if parts % points else parts // points
