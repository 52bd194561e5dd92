"""A game's rules and rulings in words, read from its `rules.toml`."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from pommel.errors import BadInput, quoted, suggestion
from pommel.kernel.steps import Note
from pommel.messages import Message


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """`prompted` marks a rule that itself hands the matter to the GM or to a map."""

    id: str
    section: str
    text: str
    status: Literal["computed", "prompted"] = "computed"
    stand_in: bool = False


class Ruling(Struct, frozen=True):
    """A choice made where the book is silent. `choices` says what each one means; the first is the default."""

    id: str
    question: str
    choices: dict[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def note(self, choice: str) -> Note:
        return _note(self.id, choice, self.choices[choice])


@lru_cache(maxsize=256)
def _note(id: str, choice: str, meaning: str) -> Note:
    return Note("ruling", id, Message("{}={}: {}", id, choice, meaning))


def read_rules(text: str) -> dict[str, Rule]:
    """Each TOML table is a section; each key is a rule id with its text, or a table of its fields."""
    import tomllib

    return {
        id: msgspec.convert({"id": id, "section": section} | ({"text": body} if isinstance(body, str) else body), Rule)
        for section, rules in tomllib.loads(text).items()
        for id, body in rules.items()
    }


def choose(rulings: Mapping[str, Ruling], given: Mapping[str, str]) -> dict[str, str]:
    """The user's choices, checked."""
    chosen = {}
    for name, value in given.items():
        id, choice = str(name).strip().lower(), str(value).strip().lower()
        if id not in rulings:
            hint = suggestion(id, rulings) or " `pommel rules GAME` lists them."
            raise BadInput(f"There is no ruling {quoted(name)}.{hint}", field="ruling")
        if choice not in rulings[id].choices:
            known = ", ".join(rulings[id].choices)
            raise BadInput(f"The ruling {id} cannot be {quoted(value)}: choose from {known}.", field="ruling")
        chosen[id] = choice
    return chosen
