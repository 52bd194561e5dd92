"""Damage types, and what a target's defenses take off."""

import re
from collections.abc import Set
from enum import StrEnum

from pommel.errors import BadInput, quoted
from pommel.kernel.cells import plain
from pommel.kernel.damage import AtLeast, Bypassed, Reduce, Stage
from pommel.kernel.reduction import Reduction

PHYSICAL = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}
ENERGY = frozenset(
    ["acid", "cold", "electricity", "fire", "force", "holy", "unholy", "sonic", "negative", "positive"]
)
MINIMUM = AtLeast("minimum-damage", "minimum of 1, nonlethal", 1, nonlethal=True)
ADAMANTINE_IGNORES = 20


class Powder(StrEnum):
    BLACK = "black"
    BLAST = "blast"

    @property
    def set_off_by(self) -> str:
        return "fire" if self is Powder.BLACK else "force"


def damage_type(text: str) -> str:
    word = plain(text).strip("().")
    if not re.fullmatch(r"[^\W\d_]+", word):
        raise BadInput(f"{quoted(text)} is not a damage type; write it like S or slashing")
    return PHYSICAL.get(word) or {"blunt": "bludgeoning", "pierce": "piercing", "slash": "slashing"}.get(
        word, word
    )


def damage_types(text: str) -> tuple[tuple[str, ...], ...]:
    """The choices on offer, each of one or more types at once: `B and P`, `P or S`, `P/S`."""
    words = plain(text)
    choices = [words] if " and " in words and " or " not in words else re.split(r",? or | ?[/,] ?", words)
    return tuple(
        tuple(map(damage_type, re.split(r",? and | ?[&+,] ?| ", choice))) for choice in choices if choice
    )


def strongest(reductions: tuple[Reduction, ...], qualities: Set[str]) -> Reduction | None:
    standing = [each for each in reductions if not each.bypassed_by(qualities)]
    return max(standing, key=lambda each: each.amount, default=None)


def reduction_stages(
    armor: int, reductions: tuple[Reduction, ...], qualities: Set[str], *, gunproof: int | None = None
) -> tuple[Stage, ...]:
    """DR/armor and the best other DR. `gunproof` is the armor left to a firearm that penetrates."""
    stages: list[Stage] = []
    if gunproof is not None and armor > gunproof:
        stages.append(
            Bypassed("firearm-penetration", "armor", armor - gunproof, "a firearm ignores it at this range")
        )
        armor = gunproof
    if armor and "adamantine" in qualities:
        ignored = min(armor, ADAMANTINE_IGNORES)
        stages.append(Bypassed("damage-reduction", "armor", ignored, "adamantine ignores it"))
        armor -= ignored
    if armor:
        stages.append(Reduce("damage-reduction", f"DR {armor}/armor", armor))
    best = strongest(reductions, qualities)
    for each in reductions:
        if each is best:
            stages.append(Reduce("damage-reduction", f"DR {each}", each.amount))
        else:
            why = "this attack bypasses it" if each.bypassed_by(qualities) else "only the best DR counts"
            stages.append(Bypassed("damage-reduction", f"DR {each}", each.amount, why))
    return tuple(stages)
