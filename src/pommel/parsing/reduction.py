"""Damage reduction as stat blocks print it: `5`, `5/—`, `10/bludgeoning or piercing`."""

import re
from collections.abc import Set

from msgspec import Struct

from pommel.errors import BadInput, quoted
from pommel.parsing.cells import is_blank, plain

_LETTERS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}


class Reduction(Struct, frozen=True):
    amount: int
    bypass: tuple[str, ...] = ()
    needs_all: bool = False

    def __str__(self) -> str:
        return f"{self.amount}/{(' and ' if self.needs_all else ' or ').join(self.bypass) or '—'}"

    def bypassed_by(self, qualities: Set[str]) -> bool:
        return qualities >= set(self.bypass) if self.needs_all else not qualities.isdisjoint(self.bypass)


def read_reduction(text: str) -> Reduction:
    found = re.fullmatch(r"(?:dr ?)?([0-9]{1,4})(?: ?/ ?([a-z -]+))?", plain(text))
    bypass = "" if found is None or is_blank(found[2] or "") else found[2]
    if found is None or (" and " in bypass and " or " in bypass):
        raise BadInput(f"{quoted(text)} is not damage reduction; write it like 5 or 5/bludgeoning or magic")
    words = tuple(_LETTERS.get(word, word) for word in re.split(" and | or ", bypass) if word)
    return Reduction(int(found[1]), words, " and " in bypass)
