"""Damage types, and the powders that some of them set off."""

import re
from enum import StrEnum
from functools import lru_cache

from pommel.errors import BadInput, quoted
from pommel.kernel.damage import AtLeast, DamageStage
from pommel.kernel.steps import Amount
from pommel.parsing.cells import plain

PHYSICAL = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
ENERGY = frozenset(["acid", "cold", "electricity", "fire", "force", "holy", "unholy", "sonic", "negative", "positive"])
_SPELLINGS = PHYSICAL | {"blunt": "bludgeoning", "pierce": "piercing", "slash": "slashing"}
MINIMUM = AtLeast("minimum-damage", "minimum of 1, nonlethal", 1, nonlethal=True)


class SpentArrow(DamageStage, frozen=True):
    """What distance has `lost` an arrow leaves it 1 point. A hit that was feeble anyway is left to `MINIMUM`."""

    lost: int

    def apply(self, amount: Amount) -> Amount:
        return 1 if amount < 1 <= amount + self.lost else amount


class Powder(StrEnum):
    BLACK = "black"
    BLAST = "blast"

    @property
    def set_off_by(self) -> str:
        return "fire" if self is Powder.BLACK else "force"


def read_type(text: str) -> str:
    word = plain(text).strip("().")
    if not re.fullmatch(r"[^\W\d_]+", word):
        raise BadInput(f"{quoted(text)} is not a damage type; write it like S or slashing")
    return _SPELLINGS.get(word, word)


@lru_cache(maxsize=256)
def damage_types(text: str) -> tuple[tuple[str, ...], ...]:
    """The choices on offer, each of one or more types at once: `B and P`, `P or S`, `P/S`."""
    words = plain(text)
    choices = [words] if " and " in words and " or " not in words else re.split(r",? or | ?[/,] ?", words)
    return tuple(tuple(map(read_type, re.split(r",? and | ?[&+,] ?| ", choice))) for choice in choices if choice)


def in_words(types: tuple[str, ...]) -> str:
    return " and ".join(filter(None, (", ".join(types[:-1]), *types[-1:])))
