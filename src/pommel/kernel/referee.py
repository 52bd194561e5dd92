"""The GM's side of a rule: rulings, refusals, and what a result rests on."""

from collections.abc import Hashable, Mapping
from typing import Any, NoReturn, TypeVar

from pommel.errors import Illegal, Question, Unanswered
from pommel.kernel.book import Ruling
from pommel.kernel.steps import Note
from pommel.messages import Mention, Message

T = TypeVar("T")

OVERRULE_ALL = "all"


class House:
    """One request's rulings and overruled rules, and what has been worked out under them."""

    __slots__ = ("chosen", "memory", "overruled", "rulings")

    def __init__(
        self,
        rulings: Mapping[str, Ruling],
        chosen: Mapping[str, str] | None = None,
        overruled: frozenset[str] = frozenset(),
    ) -> None:
        self.rulings = rulings
        self.chosen = chosen or {}
        self.overruled = overruled
        self.memory: dict[Hashable, tuple[Any, dict[Note, None]]] = {}

    def choice(self, id: str) -> str:
        """A ruling's choice, without naming it in the result."""
        return self.chosen.get(id) or self.rulings[id].default

    def overrules(self, rule: str) -> bool:
        return rule in self.overruled or OVERRULE_ALL in self.overruled

    def strict(self, *but: str) -> "House":
        """The same rulings, with no rule overruled `but` any of these that is now."""
        overruled = frozenset(filter(self.overrules, but))
        return self if overruled == self.overruled else House(self.rulings, self.chosen, overruled)

    def lenient(self) -> "House":
        """The same rulings, with nothing refused."""
        return House(self.rulings, self.chosen, frozenset([OVERRULE_ALL]))


class Referee:
    """Answers a rule that needs no dice, and keeps the notes for one result."""

    __slots__ = ("house", "notes")

    def __init__(self, house: House) -> None:
        self.house = house
        self.notes: dict[Note, None] = {}

    def ruling(self, id: str) -> str:
        """A ruling's choice. Ask only where it matters, since the result will name it."""
        choice = self.house.choice(id)
        self.notes[self.house.rulings[id].note(choice)] = None
        return choice

    def decide(self, id: str, **outcomes: T) -> T:
        """The outcome for the ruling's choice. The result names the ruling only if the outcomes differ."""
        first, *others = outcomes.values()
        if others.count(first) == len(others):
            return first
        return outcomes[self.ruling(id).replace("-", "_")]

    def forbid(self, rule: str, reason: str) -> None:
        """Refuse the action. If the GM overrules it this returns, and the rule must carry on."""
        if not self.house.overrules(rule):
            raise Illegal(reason, rule=rule)
        self.notes[Note("overruled", rule, reason)] = None

    def ask(self, option: str, text: str, choices: tuple[str, ...] = ()) -> NoReturn:
        """Stop for a choice or a GM's decision, which the caller gives as `option` on the next run."""
        question = Question("choice", text, option=option, choices=choices)
        among = f", one of {', '.join(choices)}" * bool(choices)
        raise Unanswered(Message("{} Answer with {}{}.", text, Mention(option, "VALUE"), among), question)

    def assume(self, id: str, text: str) -> None:
        self.notes[Note("assumed", id, text)] = None

    def stand_in(self, id: str, text: str) -> None:
        self.notes[Note("stand-in", id, text)] = None

    def not_applied(self, id: str, text: str) -> None:
        self.notes[Note("not-applied", id, text)] = None
