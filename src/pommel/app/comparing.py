"""Ranking weapons, or ways of using one, and saying where the lead changes."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from msgspec import Struct

from pommel.app.gauge import Figures, Gauge, Measure, sweep_in
from pommel.app.reference import Filter
from pommel.app.request import Request, note_unapplied
from pommel.errors import BadInput, PommelError, quoted
from pommel.kernel.options import field_named
from pommel.kernel.sheets import Facts
from pommel.kernel.steps import Note, rounded

Progress = Callable[[Sequence[Any]], Iterable[Any]]
_TIE = 9


class Ranked(Struct, frozen=True):
    """`average` is over the points at which the weapon has a value; `cost` is ammunition a round, on average."""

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


class LeftOut(Struct, frozen=True):
    weapon: str
    reason: str


class Comparison(Struct, frozen=True, kw_only=True):
    """Each of `rows` has `weapon`, `value` and the swept option. By rounds, `value` is the median, beside
    `mean` and `never`; by damage, `cost` and `lingering` are a round's. `ranking` is best first, with
    single-use weapons ranked apart, after the rest."""

    game: str
    by: Measure
    rounds: int
    money: str
    option: str
    values: tuple[Any, ...]
    rows: tuple[dict[str, Any], ...]
    ranking: tuple[Ranked, ...]
    leads: tuple[Lead, ...]
    left_out: tuple[LeftOut, ...]
    verdict: str
    notes: tuple[Note, ...]


def compare(
    request: Request,
    names: Sequence[str],
    by: Measure,
    wanted: Filter,
    rounds: int | None = None,
    progress: Progress = iter,
) -> Comparison:
    """With no names: the attacker's own weapons, or else the whole catalog."""
    gauge = Gauge(request, by, sweep_in(request), rounds)
    armorer, library = gauge.armorer(0), request.library
    names = names or [each.id for each in (request.attacker.weapons if request.attacker else ())]
    if names:
        entrants = [
            (_label(name, arm.id), name, library.game.facts(arm.weapon, library))
            for name in names
            for arm in [armorer.arm(name)]
        ]
    else:
        entrants = [(facts.name, facts.name, facts) for facts in library.facts.values()]
        wanted.check_words([facts for _, _, facts in entrants])
    objections = [wanted.objection(facts) for _, _, facts in entrants]
    left_out = [LeftOut(label, why) for (label, _, _), why in zip(entrants, objections, strict=True) if why]
    measured: dict[str, tuple[Facts, Figures]] = {}
    for label, name, facts in progress([each for each, why in zip(entrants, objections, strict=True) if not why]):
        try:
            measured[label] = facts, gauge.measure(name)
            note_unapplied(gauge.referee, facts)
        except PommelError as error:
            left_out.append(LeftOut(label, str(error)))
    if not measured:
        first = next((each for each in left_out if each.reason not in objections), left_out[0])
        raise BadInput(f"No weapon is left to compare. {quoted(first.weapon)}, for one: {first.reason.rstrip('.')}.")
    plain = armorer.setup(None)
    armorer.note_defaults(plain)
    option = gauge.sweep.option or "defense"
    values = gauge.sweep.values if gauge.sweep.option else (getattr(plain.situation, "defense", None),)
    option_names = option, *field_named(type(plain.situation), option).option.aliases
    scores = {label: _scores(by, figures) for label, (_, figures) in measured.items()}
    ranking = _ranking(measured, scores)
    rivals = [each for each in ranking if each.single_use == ranking[0].single_use]
    leads = _leads({each.weapon: scores[each.weapon] for each in rivals}, values)
    return Comparison(
        game=library.game.id,
        by=by,
        rounds=gauge.rounds,
        money=library.game.money,
        option=option,
        values=values,
        rows=tuple(
            [row for each in ranking for row in _rows(each.weapon, option_names, values, measured[each.weapon][1])]
        ),
        ranking=ranking,
        leads=leads,
        left_out=tuple(left_out),
        verdict=_verdict(by, option.replace("_", " "), rivals, leads, scores, values),
        notes=tuple(gauge.referee.notes),
    )


def _label(name: str, id: str) -> str:
    """The catalog's spelling, with a build's flags. A stat line stays as it was typed."""
    if name.rstrip().endswith(")") and not id.endswith(")"):
        return name.strip()
    return id if " --" in id else id + "".join(name.partition(" --")[1:])


def _rows(weapon: str, names: Sequence[str], values: Sequence[Any], figures: Figures) -> list[dict[str, Any]]:
    option, *aliases = names
    rows = [{"weapon": weapon, option: at, "value": value} for at, value in zip(values, figures["value"], strict=True)]
    for key in (*aliases, *list(figures)[1:]):
        for row, figure in zip(rows, figures.get(key, values), strict=True):
            row[key] = figure
    return rows


def _scores(by: Measure, figures: Figures) -> list[float]:
    """More is better. Rounds go by the median, then by the chance of never, then by the mean."""
    if by is not Measure.ROUNDS:
        values = figures["value"]
        return values if None not in values else [value or 0.0 for value in values]
    return [
        -(median or 2_000) - (1 if never is None else never) / 10 - (mean or 1_000) / 1e6
        for median, never, mean in zip(figures["value"], figures["never"], figures["mean"], strict=True)
    ]


def _average(values: Sequence[float | None] | None) -> float | None:
    known = [value for value in values or () if value is not None]
    return sum(known) / len(known) if known else None


def _ranking(measured: dict[str, tuple[Facts, Figures]], scores: dict[str, list[float]]) -> tuple[Ranked, ...]:
    standing = {label: (facts.single_use, -round(sum(scores[label]), _TIE)) for label, (facts, _) in measured.items()}
    ranking: list[Ranked] = []
    for single_use, group in groupby(sorted(measured, key=standing.__getitem__), lambda label: standing[label][0]):
        ranks: dict[object, int] = {}
        for place, label in enumerate(group, 1):
            facts, figures = measured[label]
            rank, values = ranks.setdefault(standing[label], place), figures["value"]
            cost, never = _average(figures.get("cost")), _average(figures.get("never"))
            ranking.append(Ranked(label, rank, _average(values), tuple(values), cost, never, facts.price, single_use))
    return tuple(ranking)


def _leads(scores: dict[str, list[float]], values: Sequence[Any]) -> tuple[Lead, ...]:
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


def _named(weapons: Sequence[str]) -> str:
    return weapons[0] + (
        f" (tied with {weapons[1] if len(weapons) == 2 else f'{len(weapons) - 1} others'})" if weapons[1:] else ""
    )


def _amount(by: Measure, value: float | None) -> str:
    if by is Measure.ROUNDS:
        return "no likely kill" if value is None else f"{rounded(value, '.3g')} round{'s' * (value != 1)} to kill"
    if by is Measure.KILL_CHANCE:
        return f"a {rounded(100 * (value or 0), '.3g')}% chance to kill"
    return f"{rounded(value or 0)} damage {'a round' if by is Measure.SUSTAINED else 'in the first turn'}"


def _verdict(
    by: Measure,
    option: str,
    rivals: list[Ranked],
    leads: tuple[Lead, ...],
    scores: dict[str, list[float]],
    values: Sequence[Any],
) -> str:
    best, averaged = rivals[0], f" on average over {option} {values[0]} to {values[-1]}" * (len(values) > 1)
    winners = [each.weapon for each in rivals if each.rank == 1]
    second = next((each for each in rivals if each.rank > 1), None)
    if second is None:
        who = f"{best.weapon} has" if len(rivals) == 1 else "They all tie, with"
        return f"{who} {_amount(by, best.average)}{averaged}."
    ahead, behind = sum(scores[best.weapon]), sum(scores[second.weapon])
    if by is Measure.ROUNDS:
        closer = ", and the better odds behind it" * (best.average == second.average)
        margin = f"against {_amount(by, second.average)} for {second.weapon}{closer}"
    else:
        margin = (
            f"{rounded(100 * (ahead / behind - 1), '.3g')}% more than {second.weapon}"
            if behind
            else f"against none for {second.weapon}"
        )
    sentence = f"{_named(winners)} wins with {_amount(by, best.average)}{averaged}, {margin}"
    if len(leads) == 1:
        return sentence + (", and leads throughout." if averaged else ".")
    changes = [f"{_named(lead.weapons)} from {lead.first}" for lead in leads[1:5]] + ["others after that"] * (
        len(leads) > 5
    )
    return (
        f"{sentence}; {_named(leads[0].weapons)} leads up to {option} {leads[0].last}, then {', then '.join(changes)}."
    )
