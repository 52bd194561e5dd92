"""A ranking in one sentence."""

from collections.abc import Sequence

from pommel.app.compare.ranking import Lead, Ranked, counted_points
from pommel.app.compare.sweeps import Measure
from pommel.kernel.steps import rounded


def _named(weapons: Sequence[str]) -> str:
    first, *tied = weapons
    return f"{first} (tied with {tied[0] if len(tied) == 1 else f'{len(tied)} others'})" if tied else first


def _amount(by: Measure, ranked: Ranked) -> str:
    value = ranked.average
    if by is Measure.ROUNDS and value is None:
        kills = len(ranked.values) - ranked.values.count(None)
        return f"a likely kill at {kills} of {len(ranked.values)} points" if kills else "no likely kill"
    if by is Measure.ROUNDS:
        return f"{rounded(value or 0, '.3g')} round{'s' * (value != 1)} to kill"
    if by is Measure.KILL_CHANCE:
        return f"a {rounded(100 * (value or 0), '.3g')}% chance to kill"
    return f"{rounded(value or 0)} damage {'a round' if by is Measure.SUSTAINED else 'in the first turn'}"


def _span(by: Measure, option: str, rivals: list[Ranked], values: Sequence[int]) -> str:
    """What the winner's figure is taken over."""
    if len(values) == 1:
        return ""
    span, counted = f"over {option} {values[0]} to {values[-1]}", counted_points(each.values for each in rivals)
    if rivals[0].average is None:
        return f" {span}"
    partly = by is Measure.ROUNDS and not all(counted)
    return f" on average {span}" + f" (a kill is likely at {sum(counted)} of {len(counted)} points)" * partly


def verdict_of(
    by: Measure,
    option: str,
    rivals: list[Ranked],
    leads: tuple[Lead, ...],
    scores: dict[str, list[float]],
    values: Sequence[int],
) -> str:
    best, averaged = rivals[0], _span(by, option, rivals, values)
    winners = [each.weapon for each in rivals if each.rank == 1]
    second = next((each for each in rivals if each.rank > 1), None)
    if second is None:
        who = f"{best.weapon} has" if len(rivals) == 1 else "They all tie, with"
        return f"{who} {_amount(by, best)}{averaged}."
    sentence = f"{_named(winners)} wins with {_amount(by, best)}{averaged}, {_margin(by, best, second, scores)}"
    if len(leads) == 1:
        return sentence + (", and leads throughout." if averaged else ".")
    changes = [f"{_named(lead.weapons)} from {lead.first}" for lead in leads[1:5]]
    later = ", then ".join(changes + ["others after that"] * (len(leads) > 5))
    return f"{sentence}; {_named(leads[0].weapons)} leads up to {option} {leads[0].last}, then {later}."


def _margin(by: Measure, best: Ranked, second: Ranked, scores: dict[str, list[float]]) -> str:
    if by is Measure.ROUNDS:
        closer = ", and the better odds behind it" * (_amount(by, best) == _amount(by, second))
        return f"against {_amount(by, second)} for {second.weapon}{closer}"
    ahead, behind = sum(scores[best.weapon]), sum(scores[second.weapon])
    if not behind:
        return f"against none for {second.weapon}"
    return f"{rounded(100 * (ahead / behind - 1), '.3g')}% more than {second.weapon}"
