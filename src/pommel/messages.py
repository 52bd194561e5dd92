"""Words for users that mention options without spelling them, so that each front end can do that in its own terms."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from keyword import iskeyword
from string import Formatter
from types import NoneType
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import astuple, replace

T = TypeVar("T")

_PLAIN = frozenset([str, int, float, bool, NoneType])
_VALUES: dict[str, bool | None] = {"": None, "True": True, "False": False}


class Mention(Struct, frozen=True):
    """An option by its name. `value` is True or False for a flag, else text as a user would type it."""

    name: str
    value: str | bool | None = None

    @property
    def is_placeholder(self) -> bool:
        """Whether the value only stands for one that the user is to give."""
        return self.value in ("N", "FILE", "DIR", "NAME", "VALUE")

    @property
    def is_number(self) -> bool:
        return isinstance(self.value, str) and self.value.lstrip("+-").replace(".", "", 1).isdecimal()


Wording = Callable[[Mention], str]
_Part = str | Mention


def as_keyword(mention: Mention) -> str:
    """As Python takes it: `grip=`, `grip='two'`, `bab=6`, `hp=N`, `thrown=True`, `class_=`."""
    keyword = mention.name + "_" * iskeyword(mention.name)
    if mention.value is None:
        return f"{keyword}="
    return f"{keyword}={mention.value if mention.is_number or mention.is_placeholder else repr(_bare(mention.value))}"


def _bare(value: str | bool) -> str | bool:
    return str(value) if isinstance(value, str) else value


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


def options_in(text: str) -> tuple[str, ...]:
    """The options that a text mentions. A plain string mentions none."""
    return text.options if isinstance(text, Message) else ()


def as_clause(sentence: str) -> Message:
    """Without its full stop, to stand inside another message."""
    parts = [part for part in Message("{}", sentence).parts if part]
    if parts and isinstance(last := parts[-1], str):
        parts[-1] = last.rstrip(".")
    return Message.joined("", parts)


def worded(value: T, wording: Wording) -> T:
    """A text, or a whole result, with every message in it spelt out. What holds no message is shared, not copied."""
    return cast(T, _worded(value, wording))


def _worded(value: object, wording: Wording) -> object:
    if isinstance(value, dict):
        changes = _changes(value, value.values(), wording)
        return value | changes if changes else value
    if isinstance(value, tuple | list):
        changes = _changes(range(len(value)), value, wording)
        return type(value)([changes.get(at, each) for at, each in enumerate(value)]) if changes else value
    if isinstance(value, Struct):
        changes = _changes(value.__struct_fields__, astuple(value), wording)
        return replace(value, **changes) if changes else value
    return _spelt(value.parts, wording) if isinstance(value, Message) else value


def _changes(keys: Iterable[T], values: Collection[object], wording: Wording) -> dict[T, object]:
    """The values that wording changes, by key. Most of a large result is rows of figures, passed over whole."""
    if _PLAIN.issuperset(map(type, values)):
        return {}
    return {key: new for key, old in zip(keys, values, strict=True) if (new := _worded(old, wording)) is not old}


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
