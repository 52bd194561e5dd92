"""Words for users that mention options without spelling them, so that each front end can do that in its own terms."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from string import Formatter
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")


class Mention(Struct, frozen=True):
    """An option by its name. `value` is True or False for a flag, else text as a user would type it."""

    name: str
    value: str | bool | None = None


Wording = Callable[[Mention], str]
_Part = str | Mention


def as_keyword(mention: Mention) -> str:
    """As Python takes it: `grip=`, `grip='two'`, `bab=6`, `thrown=True`."""
    value = mention.value
    if isinstance(value, str) and not value.removeprefix("-").isdecimal():
        value = repr(value)
    return f"{mention.name}={'' if value is None else value}"


def as_flag(mention: Mention) -> str:
    """As a command takes it: `--grip`, `--grip two`, `--thrown`, `--no-thrown`."""
    value = mention.value
    flag = f"--{'no-' * (value is False)}{mention.name.replace('_', '-')}"
    if not isinstance(value, str):
        return flag
    return f"{flag} '{value}'" if " " in value else f"{flag} {value}"


class Message(str):
    """Text that keeps its mentions of options. As a plain string it is worded for Python.

    In the template, `{grip}` mentions an option, and `{grip:two}` or `{thrown:True}` a value of one. Each `{}` takes
    the next of `values`: a user's words, a `Mention` or another message. An f-string would lose the mentions.
    """

    parts: tuple[_Part, ...]

    def __new__(cls, template: str, *values: object) -> "Message":
        given = iter(values)
        return cls.joined("", [next(given) if piece is None else piece for piece in _pieces(template)])

    @classmethod
    def joined(cls, separator: str, pieces: Iterable[object]) -> "Message":
        parts: list[_Part] = []
        for at, piece in enumerate(pieces):
            if at and separator:
                parts.append(separator)
            if isinstance(piece, Message):
                parts += piece.parts
            else:
                parts.append(piece if isinstance(piece, Mention) else str(piece))
        message = super().__new__(cls, _spelt(parts, as_keyword))
        message.parts = tuple(parts)
        return message

    def __reduce__(self) -> tuple[object, ...]:
        return Message.joined, ("", self.parts)

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([part.name for part in self.parts if isinstance(part, Mention)]))


def worded(value: T, wording: Wording) -> T:
    """A text, or a whole result, with every message in it spelt out."""
    found: object = value
    if isinstance(found, Message):
        found = _spelt(found.parts, wording)
    elif isinstance(found, Struct):
        found = replace(found, **{name: worded(each, wording) for name, each in asdict(found).items()})
    elif type(found) is tuple:
        found = tuple([worded(each, wording) for each in found])
    return cast(T, found)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _spelt(parts: Iterable[_Part], wording: Wording) -> str:
    return "".join([part if isinstance(part, str) else wording(part) for part in parts])


@lru_cache(maxsize=1024)
def _pieces(template: str) -> tuple[_Part | None, ...]:
    """None stands for each `{}`."""
    pieces: list[_Part | None] = []
    for words, name, value, _ in Formatter().parse(template):
        pieces += [words] * bool(words)
        if name is not None:
            pieces.append(Mention(name, _VALUES.get(value or "", value)) if name else None)
    return tuple(pieces)


_VALUES: dict[str, bool | None] = {"": None, "True": True, "False": False}
