"""Everything that pommel raises on purpose, under one root."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from pommel.messages import options_in


class PommelError(Exception):
    """The root. `message` may mention options, and `field` names the one at fault, where there is one."""

    kind = "error"

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    @property
    def options(self) -> tuple[str, ...]:
        """The options that it concerns: the one at fault, then those that the message mentions."""
        return _concerned(self.field, self.message)


class BadInput(PommelError):
    """A name, option, expression or file that cannot be read."""

    kind = "bad-input"


class Illegal(PommelError):
    """An action that a rule forbids. The GM can overrule `rule`."""

    kind = "illegal"

    def __init__(self, message: str, *, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class MissingFigures(PommelError):
    """The book lists something and gives no figures for it."""

    kind = "missing-figures"


class TooLarge(PommelError):
    """Input past a stated limit, or a query past the work budget."""

    kind = "too-large"


class BadSave(PommelError):
    """Stored data that is damaged, foreign, too new, or cannot be written."""

    kind = "bad-save"


class Conflict(PommelError):
    """A change to a table that has moved on since the caller last looked."""

    kind = "conflict"


class Question(Struct, frozen=True, omit_defaults=True):
    """What an action needs before it can go on.

    Run it again with `rolled` as its dice, followed by the dice asked for or with `option` set.
    """

    kind: Literal["dice", "choice"]
    text: str
    count: int = 0
    sides: int = 0
    option: str = ""
    choices: tuple[str, ...] = ()
    rolled: tuple[int | str, ...] = ()

    @property
    def options(self) -> tuple[str, ...]:
        """The options that it concerns: the one that answers it, then those that the text mentions."""
        return _concerned(self.option or "dice", self.text)


class Unanswered(PommelError):
    """A die, a choice or a GM's decision is missing."""

    kind = "question"

    def __init__(self, message: str, question: Question | None = None) -> None:
        self.question = question or Question("choice", message)
        super().__init__(message, field=self.question.option or "dice")


def _concerned(first: str | None, text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (first, *options_in(text)))))


def quoted(text: object) -> str:
    """The user's words for a message: quoted, escaped and cut short."""
    words = str(text)
    return repr(words if len(words) <= 60 else words[:57] + "...")


def suggestion(given: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest of `known`, or nothing."""
    from difflib import get_close_matches

    near = get_close_matches(given[:60], list(known), n=3)
    return f" Did you mean {' or '.join(near)}?" if near else ""
