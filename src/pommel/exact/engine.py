"""Running a rule down every branch, and weighing each."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from pommel.dice.pool import Pool
from pommel.exact.arrays import Array, Budget, Weight, pools_cost, sum_of
from pommel.exact.faces import Faces
from pommel.exact.replay import Run, Verdicts
from pommel.exact.weighted import NO_DAMAGE, DamageDistribution, WeightedDamage, either
from pommel.kernel.damage import Damage
from pommel.kernel.play import Play
from pommel.kernel.referee import Referee
from pommel.kernel.steps import TARGET

Branch = tuple[Any, Verdicts, WeightedDamage]
"""What a rule returned, the verdicts that it gave the target, and the share of cases in which it did."""

_BRANCH_COST = 14
_KEPT_SHARES = 15_000


class Engine:
    """One query's replays, and the work that its weapons share. `shifts` moves the defense in a sweep."""

    def __init__(self, referee: Referee, points: int = 1, shifts: Sequence[int] = (0,)) -> None:
        self.referee = referee
        self.points = points
        self.shifts = shifts
        self.rows: tuple[int, ...] = (len(shifts),) if len(shifts) > 1 else ()
        self.budget = Budget()
        self._nothing = WeightedDamage({NO_DAMAGE: 1.0}, {})
        self._faces: dict[tuple[int, bool], Faces] = {}
        self._parts: dict[Hashable, list[Branch]] = {}
        self._shares: dict[Hashable, WeightedDamage] = {}
        self._sums: dict[tuple[Pool, ...], tuple[range, Array]] = {}
        self._amounts: dict[Damage, list[int]] = {}
        self._hurts: dict[Hashable, tuple[float, DamageDistribution]] = {}

    def start_over(self, budget: Budget) -> None:
        """A new budget, for another weapon. What has been shared is let go once there is a great deal of it."""
        self.budget = budget
        if len(self._shares) > _KEPT_SHARES:
            for memory in self._parts, self._shares, self._sums, self._amounts, self._hurts:
                memory.clear()

    def branches(self, rule: Callable[[Play], Hashable]) -> list[Branch]:
        """Every way that a rule can end, with equal endings merged."""
        endings: dict[tuple[Hashable, Verdicts], list[WeightedDamage]] = {}
        scripts: list[list[int]] = [[]]
        while scripts:
            self.budget.charge(_BRANCH_COST)
            run = Run(self, scripts.pop(), scripts)
            ending = rule(run)
            endings.setdefault((ending, run.verdicts), []).append(self._share(run))
            run.rolls = run.dealt = ()  # They point back at the run, and cycles keep the collector busy.
        return [(ending, verdicts, self.either(shares)) for (ending, verdicts), shares in endings.items()]

    def part(self, rule: Callable[..., Hashable], args: tuple[Any, ...]) -> list[Branch]:
        known = self._parts.get((rule, args))
        if known is None:
            known = self._parts[rule, args] = self.branches(lambda play: rule(play, *args))
        return known

    def either(self, shares: list[WeightedDamage]) -> WeightedDamage:
        if len(shares) == 1:
            return shares[0]
        key = tuple(shares)
        known = self._shares.get(key)
        if known is None:
            known = self._shares[key] = either(shares)
        return known

    def faces(self, sides: int, slides: bool) -> Faces:
        known = self._faces.get((sides, slides))
        if known is None:
            known = self._faces[sides, slides] = Faces(sides, self.shifts if slides else (0,))
        return known

    def totals(self, pools: tuple[Pool, ...]) -> tuple[range, Array]:
        """The totals that dice can show, and the chance of each."""
        known = self._sums.get(pools)
        if known is None:
            self.budget.charge_products(pools_cost(pools))
            chances, lowest = sum_of(pools), sum([pool.count for pool in pools])
            known = self._sums[pools] = range(lowest, lowest + len(chances)), chances
        return known

    def amounts(self, damage: Damage) -> list[int]:
        """What is dealt for each total of the dice, in parts of a point."""
        known = self._amounts.get(damage)
        if known is None:
            rolled, _ = self.totals(damage.pools)
            self.budget.charge(len(rolled) * (1 + len(damage.stages)) * self.points**2 / 2)
            points = self.points
            known = self._amounts[damage] = [int(each * points) for each in damage.settle(rolled)]
        return known

    def damages(self) -> Iterable[Damage]:
        """All that the rules have dealt so far, down any branch."""
        return self._amounts.keys()

    def _hurt(self, damage: Damage, possible: frozenset[int] | None) -> tuple[float, DamageDistribution]:
        """The chance that the dice fall among `possible`, and the damage if they do."""
        known = self._hurts.get((damage, possible))
        if known is None:
            chances, amounts, chance = self.totals(damage.pools)[1], self.amounts(damage), 1.0
            if possible is not None:
                chances, amounts = chances[list(possible)], [amounts[at] for at in possible]
                chance = float(chances.sum())
                chances = chances / (chance or 1)
            self.budget.charge(10 + max(amounts) / 50)
            hurt = (
                DamageDistribution(np.bincount(amounts, chances).astype(np.float64, copy=False))
                if any(amounts)
                else NO_DAMAGE
            )
            known = self._hurts[damage, possible] = chance, hurt
        return known

    def _share(self, run: Run) -> WeightedDamage:
        share = self._own_share(run) if run.rolls or run.dealt or run.spent or run.weight != 1 else None
        for factor in run.factors:
            share = factor if share is None else self._both(share, factor)
        return share or self._nothing

    def _both(self, first: WeightedDamage, second: WeightedDamage) -> WeightedDamage:
        known = self._shares.get((first, "then", second))
        if known is None:
            known = self._shares[first, "then", second] = first.then(second, self.budget)
        return known

    def _own_share(self, run: Run) -> WeightedDamage:
        """What the run rolled, dealt and spent itself, apart from its parts."""
        rolls = tuple([(roll.faces, roll.bits, roll.check.advantage) for roll in run.rolls])
        dealt = tuple([(each.damage, each.to, each.dice.possible, each.leads) for each in run.dealt])
        key = (rolls, dealt, run.weight, run.spent)
        share = self._shares.get(key)
        if share is None:
            weight: Weight = run.weight
            for faces, bits, advantage in rolls:
                weight = weight * faces.chance(bits, advantage)
            hurt, apart = NO_DAMAGE, dict[Hashable, float]()
            for damage, to, possible, leads in dealt:
                chance, helping = self._hurt(damage, possible)
                if leads and possible is not None:
                    weight = weight * chance
                if to == TARGET:
                    hurt = hurt.plus(helping, self.budget)
                else:
                    apart[to] = apart.get(to, 0.0) + helping.mean
            for purse, price in run.spent:
                apart[purse] = apart.get(purse, 0.0) + price
            share = WeightedDamage({hurt: weight}, {key: value * weight for key, value in apart.items()})
            self._shares[key] = share
        return share
