"""An attack of several damage types. Defense comes off their total, and each then meets its own resistance."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.aether.defense import resistances
from pommel.games.aether.situation import Situation
from pommel.kernel import Amount, Damage, DamageStage, Play, Reduce, Referee, Step, Term, total


class Portion(Struct, frozen=True, cache_hash=True):
    """The dice and bonuses of one damage type."""

    type: str
    dice: tuple[Term, ...]
    bonuses: tuple[Step, ...]


def combined(portions: Sequence[Portion], stages: tuple[DamageStage, ...] = ()) -> Damage:
    """One total, which goes by the first portion's type."""
    dice = tuple([term for each in portions for term in each.dice])
    return Damage(dice, tuple([step for each in portions for step in each.bonuses]), stages, portions[0].type)


def treated_alike(referee: Referee, portions: Sequence[Portion], situation: Situation) -> bool:
    """Whether this target resists all of them or none, and so need not tell them apart."""
    scales = [resistances(referee, situation, each.type) for each in portions]
    return len({tuple([scale.factor for scale in each]) for each in scales}) == 1


def told_apart(play: Play, portions: Sequence[Portion]) -> tuple[Portion, ...]:
    """With the dice of all but the last rolled. That one is whatever is left of the total, so it forks no odds."""
    return *[play.part(_rolled, each) for each in portions[:-1]], portions[-1]


def _rolled(play: Play, portion: Portion) -> Portion:
    if not portion.dice:
        return portion
    title = f"{portion.type} dice"
    rolled = Step(portion.dice[0].rule, title, sum([play.roll(term.rule, title, term.pool) for term in portion.dice]))
    return replace(portion, dice=(), bonuses=(rolled, *portion.bonuses))


class _EachResisted(DamageStage, frozen=True):
    """`shares` says how much of the total belongs to each type but the last, and `scales` what becomes of it."""

    shares: tuple[Amount, ...]
    scales: tuple[tuple[DamageStage, ...], ...]

    def _steps(self, amount: Amount) -> Iterator[Step]:
        left = max(amount, 0)
        for most, scales in zip((*self.shares, left), self.scales, strict=True):
            share = min(most, left)
            left -= share
            for scale in scales:
                yield from scale.explain(share)

    def explain(self, amount: Amount) -> tuple[Step, ...]:
        return tuple(self._steps(amount))

    def apply(self, amount: Amount) -> Amount:
        return amount + total(self._steps(amount))


def each_resisted(
    referee: Referee, portions: Sequence[Portion], situation: Situation, defense: Sequence[DamageStage]
) -> DamageStage:
    """What follows `defense`, for portions that have been told apart."""
    armor: Amount = sum([stage.by for stage in defense if isinstance(stage, Reduce)])
    unspent = referee.decide("mixed-damage", weapon=armor, extra=0)
    shares: list[Amount] = []
    for portion in portions[:-1]:
        amount = total(portion.bonuses)
        shares.append(max(amount - unspent, 0))
        unspent = max(unspent - amount, 0)
    scales = tuple([resistances(referee, situation, each.type) for each in portions])
    return _EachResisted("defense", "resistances", tuple(shares), scales)
