"""Playing a rule once, with real dice, and writing down why it came out so."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.dice.pool import Pool
from pommel.dice.source import Entry, Source, faces_of, topped_up
from pommel.kernel.damage import Damage, Term, Thrown
from pommel.kernel.play import Check, Dealt, Play
from pommel.kernel.referee import House
from pommel.kernel.steps import ATTACK_OUTCOMES, TARGET, Amount, Effect, Step, Tally, total


class Harm(Struct, frozen=True):
    """Damage that someone took. `nonlethal` is the part of `amount` that is."""

    to: int
    amount: Amount
    nonlethal: Amount
    type: str


class Event(Struct, frozen=True):
    """One attack, reload or other thing done, and what came of it for `to`. Where several act, it is `by` one."""

    title: str
    outcome: str | None
    to: int
    harm: tuple[Harm, ...]
    tallies: tuple[Tally, ...]
    effects: tuple[Effect, ...]
    by: str = ""


class _Rolled(Struct):
    check: Check
    face: int
    sum: int

    def succeeds(self, harder_by: int = 0) -> bool:
        check = self.check
        if self.face <= check.fails_to:
            return False
        if check.passes_from is not None and self.face >= check.passes_from:
            return True
        return self.sum >= check.against + harder_by

    def beats_by(self, margin: int) -> bool:
        return self.sum >= self.check.against + margin

    def natural_at_least(self, face: int) -> bool:
        return self.face >= face

    def natural(self) -> int:
        return self.face

    def total(self) -> int:
        return self.sum


class _Taken(Struct):
    taken: Amount
    throws: list[tuple[int, ...] | int]

    def got_through(self) -> bool:
        return self.taken > 0

    def amount(self) -> Amount:
        return self.taken


class Rolling(Play):
    """`focus` is whom a rule means by the target, so that one written for the first serves the others.
    `unapplied` is the harm that is not yet off hit points, each with the number of its event."""

    __slots__ = (
        "_by",
        "_effects",
        "_entries",
        "_harm",
        "_outcome",
        "_tallies",
        "_title",
        "_to",
        "events",
        "focus",
        "source",
        "spent",
        "steps",
        "unapplied",
    )
    narrating = True

    def __init__(self, house: House, source: Source) -> None:
        self.house = house
        self.notes = {}
        self.source = source
        self.events: list[Event] = []
        self.steps: tuple[Step, ...] = ()
        self.unapplied: list[tuple[int, Harm]] = []
        self.spent = 0
        self.focus = TARGET
        self._entries: list[Entry] = []
        self._title = self._by = ""
        self._outcome: str | None = None
        self._to = TARGET
        self._harm: tuple[Harm, ...] = ()
        self._tallies: tuple[Tally, ...] = ()
        self._effects: tuple[Effect, ...] = ()

    def check(self, check: Check) -> _Rolled:
        pool = Pool(1 + abs(check.advantage), check.sides)
        faces = faces_of(self.source, pool, check.title)
        self._entries += faces
        if not check.advantage:
            face, label = faces[0], f"d{check.sides}"
        elif check.advantage > 0:
            face, label = max(faces), f"best of {pool}"
        else:
            face, label = min(faces), f"worst of {pool}"
        steps = (Step(check.rule, label, face, faces), *check.modifiers)
        roll = _Rolled(check, face, int(total(steps)))
        against = (check.against, check.against_name, check.against_steps, roll.succeeds())
        self._record(Tally(check.title, roll.sum, steps, *against))
        return roll

    def roll(self, rule: str, title: str, pool: Pool) -> int:
        step = _dice_step(rule, str(pool), self._throw(pool, title))
        self._record(Tally(title, step.value, (step,)))
        return int(step.value)

    def throw(self, term: Term, title: str, *, seen: bool = False) -> Thrown:
        return Thrown(term.rule, term.label, term.pool, 0, self.roll(term.rule, title, term.pool))

    def deal(self, damage: Damage, to: int = TARGET, *, same_roll_as: Dealt | None = None) -> _Taken:
        throws = same_roll_as.throws[: len(damage.dice)] if isinstance(same_roll_as, _Taken) else []
        steps = []
        for at, term in enumerate(damage.dice):
            if isinstance(term, Thrown) and term.total is not None:
                throws[at : at + 1] = [term.total]
                steps.append(Step(term.rule, term.label, term.total))
                continue
            if at == len(throws):
                throws.append(self._throw(term.pool, damage.title))
            steps.append(_dice_step(term.rule, f"{term.label} {term.pool}", throws[at]))
        steps += damage.bonuses
        amount, lethal = total(steps), damage.lethal
        for stage in damage.stages:
            steps += stage.explain(amount)
            if stage.softens(amount):
                lethal = 0
            amount = stage.apply(amount)
        if amount < 0:
            steps.append(Step(steps[-1].rule, "no less than 0", -amount))
            amount = 0
        self._record(Tally(damage.title, amount, tuple(steps)))
        nonlethal = 0 if lethal == 1 else amount - amount * lethal // 1
        harm = Harm(to or self.focus, amount, nonlethal, damage.type)
        self._harm += (harm,)
        self.unapplied.append((len(self.events), harm))
        return _Taken(amount, throws)

    def resist(self, check: Check, dealt: Dealt) -> bool:
        assert isinstance(dealt, _Taken)
        showing = sum([throw if isinstance(throw, int) else sum(throw) for throw in dealt.throws])
        return self.check(replace(check, against=check.against + showing)).succeeds()

    def replayed(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        return rule(self, *args)

    def verdict(self, outcome: str, to: int = TARGET) -> None:
        self._outcome, self._to = outcome, to

    def spend(self, count: int, price: Amount | None = None) -> None:
        self.spent += count

    def effect(self, rule: str, text: str, dc: int | None = None) -> None:
        self._effects += (Effect(rule, text, dc),)

    def begin(self, title: str) -> None:
        """Close the open event, if anything happened in it."""
        if self._outcome or self._tallies or self._effects:
            happened = self._outcome, self._to, self._harm, self._tallies, self._effects
            self.events.append(Event(self._title, *happened, self._by))
            self._outcome, self._to = None, TARGET
            self._harm = self._tallies = self._effects = ()
        self._title = title

    def begin_for(self, name: str) -> None:
        """Close the open event. Those that follow are this combatant's."""
        self.begin("")
        self._by = name

    def roll_unforeseen(self, rule: str, title: str, pool: Pool) -> int:
        source = self.source
        self.source = topped_up(source)
        try:
            return self.roll(rule, title, pool)
        finally:
            self.source = source

    @property
    def has_attacked(self) -> bool:
        return any(each in ATTACK_OUTCOMES for each in (self._outcome, *[event.outcome for event in self.events]))

    def entries(self) -> tuple[Entry, ...]:
        """Every die so far, as typed dice that would repeat it."""
        return tuple(self._entries)

    def _throw(self, pool: Pool, purpose: str) -> tuple[int, ...] | int:
        throw = self.source.roll(pool, purpose)
        self._entries += [f"={throw}"] if isinstance(throw, int) else throw
        return throw

    def _record(self, tally: Tally) -> None:
        self._tallies += (tally,)
        self.steps += tally.steps


def _dice_step(rule: str, label: str, throw: tuple[int, ...] | int) -> Step:
    return Step(rule, label, throw) if isinstance(throw, int) else Step(rule, label, sum(throw), throw)
