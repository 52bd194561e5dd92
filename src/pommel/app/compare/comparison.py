"""Ranking weapons, or ways of using one, and saying where the lead changes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from msgspec import Struct

from pommel.app.compare.ranking import Lead, Ranked, leads_of, ranking_of, scores_of
from pommel.app.compare.summary import verdict_of
from pommel.app.compare.sweeps import Measure, Measurements, SweepRunner, sweep_in
from pommel.app.filters import Filter
from pommel.app.request import Request, note_unapplied
from pommel.app.unused_options import as_notes
from pommel.errors import BadInput, Illegal, PommelError, quoted
from pommel.kernel.options import field_named
from pommel.kernel.sheets import Facts
from pommel.kernel.steps import Note

Progress = Callable[[Sequence[Any]], Iterable[Any]]


class LeftOut(Struct, frozen=True):
    """`cause` is alike for weapons that are left out alike: a filter's words, or what an error concerns."""

    weapon: str
    reason: str
    cause: str

    @classmethod
    def of(cls, weapon: str, error: PommelError) -> "LeftOut":
        rule = error.rule if isinstance(error, Illegal) else ""
        return cls(weapon, error.message, " ".join((rule or error.kind, *error.options)))


class Comparison(Struct, frozen=True, kw_only=True):
    """Each of `rows` has `weapon`, `value` and the swept option. By rounds, `value` is the median, beside
    `mean` and `never`; by damage, `cost` and `lingering` are a round's. `ranking` is best first, with
    single-use weapons ranked apart, after the rest. If `top` was asked for, both stop at that many of each kind.
    `labels` has what each weapon that was named is called here."""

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
    labels: dict[str, str]
    top: int | None = None


def compare(
    request: Request,
    names: Sequence[str],
    by: Measure,
    wanted: Filter,
    rounds: int | None = None,
    progress: Progress = iter,
    top: int | None = None,
) -> Comparison:
    """With no names: the attacker's own weapons, or else the whole catalog."""
    if top is not None and not (isinstance(top, int) and top > 0):
        raise BadInput(f"--top: {quoted(top)} is not a whole number from 1 up.", field="top")
    runner = SweepRunner(request, by, sweep_in(request), rounds)
    builder, library = runner.builder(0), request.library
    names = names or [each.id for each in (request.attacker.weapons if request.attacker else ())]
    if names:
        entrants = [
            (_label(name, arm.id), name, library.game.facts(arm.weapon, library))
            for name in names
            for arm in [builder.arm(name)]
        ]
    else:
        entrants = [(facts.name, facts.name, facts) for facts in library.facts.values()]
        wanted.check_words([facts for _, _, facts in entrants])
    objections = [wanted.objection(facts) for _, _, facts in entrants]
    left_out = [LeftOut(label, why, why) for (label, _, _), why in zip(entrants, objections, strict=True) if why]
    measured: dict[str, tuple[Facts, Measurements]] = {}
    refusals: list[PommelError] = []
    for label, name, facts in progress([each for each, why in zip(entrants, objections, strict=True) if not why]):
        try:
            measured[label] = facts, runner.measure(name)
            note_unapplied(runner.referee, facts)
        except PommelError as error:
            left_out.append(LeftOut.of(label, error))
            refusals.append(error)
    if not measured:
        if refusals and all(each.field == runner.sweep.option for each in refusals):
            raise refusals[0]
        first = next((each for each in left_out if each.reason not in objections), left_out[0])
        raise BadInput(f"No weapon is left to compare. {quoted(first.weapon)}, for one: {first.reason.rstrip('.')}.")
    if any(any(figures.get("lingering", ())) for _, figures in measured.values()):
        runner.referee.assume("lingering", "lingering damage is left out, though --by rounds counts it")
    plain = builder.setup(None)
    option = runner.sweep.option or "defense"
    values = runner.sweep.values if runner.sweep.option else (getattr(plain.situation, "defense", None),)
    swept = field_named(type(plain.situation), option)
    if runner.sweep.asked_for and (why := runner.bearing.idle_flags().get(swept.attribute)):
        raise BadInput(f"{swept.flag} cannot be swept: {why}.", field=swept.name)
    option_names = option, *swept.option.aliases
    scores = {label: scores_of(by, figures) for label, (_, figures) in measured.items()}
    ranking = ranking_of(by, measured, scores)
    rivals = [each for each in ranking if each.single_use == ranking[0].single_use]
    leads = leads_of({each.weapon: scores[each.weapon] for each in rivals}, values)
    ranking = tuple([each for _, kind in groupby(ranking, attrgetter("single_use")) for each in islice(kind, top)])
    return Comparison(
        game=library.game.id,
        by=by,
        rounds=runner.rounds,
        money=library.game.money,
        option=option,
        values=values,
        rows=tuple(
            [row for each in ranking for row in _rows(each.weapon, option_names, values, measured[each.weapon][1])]
        ),
        ranking=ranking,
        leads=leads,
        left_out=tuple(left_out),
        verdict=verdict_of(by, option.replace("_", " "), rivals, leads, scores, values),
        notes=(
            *builder.seeming_scores(),
            *runner.bearing.defaults(),
            *as_notes(runner.unused()),
            *runner.referee.notes,
        ),
        labels={name: label for label, name, _ in entrants} if names else {},
        top=top,
    )


def _label(name: str, id: str) -> str:
    """The catalog's spelling, with a build's flags. A stat line stays as it was typed."""
    if name.rstrip().endswith(")") and not id.endswith(")"):
        return name.strip()
    return id if " --" in id else id + "".join(name.partition(" --")[1:])


def _rows(weapon: str, names: Sequence[str], values: Sequence[Any], figures: Measurements) -> list[dict[str, Any]]:
    option, *aliases = names
    rows = [{"weapon": weapon, option: at, "value": value} for at, value in zip(values, figures["value"], strict=True)]
    for key in (*aliases, *list(figures)[1:]):
        for row, figure in zip(rows, figures.get(key, values), strict=True):
            row[key] = figure
    return rows
