"""Chance, as a rule sees it.

A rule is a pure function of its situation, a state and a `Play`. Rolling runs it once with real dice;
the exact engine runs it again down every branch. A rule therefore asks a roll questions and deals
damage as a value: the fewer exact numbers it looks at, the fewer branches there are.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Protocol

from msgspec import Struct

from pommel.dice.pool import Pool
from pommel.kernel.damage import Damage, Term, Thrown
from pommel.kernel.referee import Referee
from pommel.kernel.steps import TARGET, Amount, Step


class Check(Struct, frozen=True, gc=False, cache_hash=True):
    """One die plus `modifiers`, which succeeds at `against` or more.

    Each point of `advantage` adds a die and keeps the best, or below zero the worst. Naturals up to
    `fails_to` always fail, and from `passes_from` always succeed.
    """

    rule: str
    title: str
    modifiers: tuple[Step, ...]
    against: int
    against_name: str = "DC"
    against_steps: tuple[Step, ...] = ()
    advantage: int = 0
    sides: int = 20
    fails_to: int = 0
    passes_from: int | None = None


class Roll(Protocol):
    """A check that has been rolled. Each question forks the odds only while its answer is open."""

    def succeeds(self, harder_by: int = 0) -> bool:
        """Whether the check passes, natural rolls included."""

    def beats_by(self, margin: int) -> bool:
        """Whether the total is at least `against + margin`, whatever the natural roll."""

    def natural_at_least(self, face: int) -> bool: ...

    def natural(self) -> int:
        """The face itself: one branch for each face still possible."""

    def total(self) -> int:
        """The face plus the modifiers: one branch for each face still possible."""


class Dealt(Protocol):
    """Damage that has been dealt."""

    def got_through(self) -> bool:
        """Whether it came to more than 0: two branches at most."""

    def amount(self) -> Amount:
        """What it came to: one branch for each amount."""


class Play(Referee, ABC):
    __slots__ = ()

    narrating: ClassVar[bool]
    """False when no one will read the words. It may guard wording, and nothing else."""

    @abstractmethod
    def check(self, check: Check) -> Roll: ...

    @abstractmethod
    def roll(self, rule: str, title: str, pool: Pool) -> int:
        """A pool's total: one branch for each."""

    @abstractmethod
    def throw(self, term: Term, title: str, *, seen: bool = False) -> Thrown:
        """Roll damage dice now, to deal them later, to one or to several. Only a total that is `seen` branches.

        Each `reused` rule is weighed by itself. So dice that pass from one to another can be dealt to the target
        only once, and nothing can be asked of their damage, unless they are `seen`.
        """

    @abstractmethod
    def deal(self, damage: Damage, to: int = TARGET, *, same_roll_as: Dealt | None = None) -> Dealt:
        """Deal damage. With `same_roll_as`, its leading dice are those already rolled for that."""

    @abstractmethod
    def resist(self, check: Check, dealt: Dealt) -> bool:
        """Whether a check succeeds that is harder by all that the dice of this damage showed: two branches."""

    @abstractmethod
    def replayed(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        """`rule(play, *args)`, for a rule that is `reused`."""

    @abstractmethod
    def verdict(self, outcome: str, to: int = TARGET) -> None:
        """How the attack or procedure came out."""

    @abstractmethod
    def spend(self, count: int, price: Amount | None = None) -> None:
        """Ammunition is used up or lost. `price` is for all of it, in the game's money, if known."""

    def roll_unforeseen(self, rule: str, title: str, pool: Pool) -> int:
        """A roll that no one could foresee a need for. If a player's own dice have run out, it is rolled for them."""
        return self.roll(rule, title, pool)

    def ask_or_assume(self, option: str, text: str, choices: tuple[str, ...], assumed: str) -> None:
        """Stop for a choice that follows a roll. The odds have no one to ask: they note what is `assumed`, and the
        rule carries on with that."""
        self.ask(option, text, choices)

    def begin(self, title: str) -> None:
        """Start a new entry in the explanation: an attack, a reload, another target."""

    def effect(self, rule: str, text: str, dc: int | None = None) -> None:
        """Report something besides damage."""
