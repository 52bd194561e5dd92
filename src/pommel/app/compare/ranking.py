"""Putting measured weapons in order, over a whole sweep and at each of its points."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from statistics import fmean
from typing import Any

from msgspec import Struct

from pommel.app.compare.sweeps import Measure, Measurements
from pommel.kernel.sheets import Facts

_TIE = 9


class Ranked(Struct, frozen=True):
    """Every weapon's `average` is over the same points, and it deals nothing where it cannot attack. By rounds,
    they are the points at which any has a likely kill, and one that lacks it at some of them has no average.
    `cost` is ammunition a round, on average."""

    weapon: str
    rank: int
    average: float | None
    values: tuple[float | None, ...]
    cost: float | None
    never: float | None
    price: Fraction | None
    single_use: bool


class Lead(Struct, frozen=True):
    """Who is ahead, alone or tied, from one value of the swept option to another."""

    weapons: tuple[str, ...]
    first: int
    last: int


def scores_of(by: Measure, figures: Measurements) -> list[float]:
    """More is better. Rounds go by the median, then by the chance of never, then by the mean."""
    if by is not Measure.ROUNDS:
        values = figures["value"]
        return values if None not in values else [value or 0.0 for value in values]
    return [
        -(median or 2_000) - (1 if never is None else never) / 10 - (mean or 1_000) / 1e6
        for median, never, mean in zip(figures["value"], figures["never"], figures["mean"], strict=True)
    ]


def counted_points(weapons: Iterable[Sequence[float | None]]) -> list[bool]:
    """For each point, whether any of these has a value there."""
    return [any(value is not None for value in column) for column in zip(*weapons, strict=True)]


def _averages(
    by: Measure, figures: Measurements, counted: list[bool]
) -> tuple[float | None, float | None, float | None]:
    """The value, the cost and the chance of never."""
    values = figures["value"]
    if by is Measure.ROUNDS:
        medians = list(compress(values, counted))
        never = fmean([1.0 if each is None else each for each in figures["never"]])
        return None if None in medians or not medians else fmean(medians), None, never
    costs = [0.0 if value is None else cost for value, cost in zip(values, figures.get("cost", ()), strict=False)]
    return fmean([value or 0.0 for value in values]), None if None in costs or not costs else fmean(costs), None


def ranking_of(
    by: Measure, measured: dict[str, tuple[Facts, Measurements]], scores: dict[str, list[float]]
) -> tuple[Ranked, ...]:
    def standing(label: str) -> tuple[float, ...]:
        """By rounds, the medians come before anything that only breaks their ties."""
        medians = measured[label][1]["value"] if by is Measure.ROUNDS else []
        return medians.count(None), sum(filter(None, medians)), -round(sum(scores[label]), _TIE)

    ranking: list[Ranked] = []
    for single_use in False, True:
        standings = {label: standing(label) for label, (facts, _) in measured.items() if facts.single_use == single_use}
        counted = counted_points(measured[label][1]["value"] for label in standings)
        ranks: dict[object, int] = {}
        for place, label in enumerate(sorted(standings, key=standings.__getitem__), 1):
            facts, figures = measured[label]
            average, cost, never = _averages(by, figures, counted)
            rank = ranks.setdefault(standings[label], place)
            ranking.append(Ranked(label, rank, average, tuple(figures["value"]), cost, never, facts.price, single_use))
    return tuple(ranking)


def leads_of(scores: dict[str, list[float]], values: Sequence[Any]) -> tuple[Lead, ...]:
    """A lead lasts while any of its holders stays at the top, so a mere tie does not end it."""
    leads: list[Lead] = []
    for value, column in zip(values, zip(*scores.values(), strict=True), strict=True):
        best = max(column)
        least = best - abs(best) * 10**-_TIE
        top = [label for label, score in zip(scores, column, strict=True) if score >= least]
        staying = tuple([label for label in leads[-1].weapons if label in top]) if leads else ()
        if staying:
            leads[-1] = Lead(staying, leads[-1].first, value)
        else:
            leads.append(Lead(tuple(top), value, value))
    return tuple(leads)
