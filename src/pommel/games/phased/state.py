"""What lasts: which weapons are wielded or held, and the Actions spent this turn."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.games.phased.options import Grip, Role
from pommel.messages import plural


class Location(StrEnum):
    STOWED = "stowed"
    HELD = "held"
    WIELDED = "wielded"


class Item(kernel.Item, frozen=True):
    """`role` and `partner` are set on both weapons of a pair."""

    place: Location = Location.STOWED
    role: Role | None = None
    partner: str = ""
    grip: Grip | None = None

    def status(self) -> list[str]:
        if self.place is Location.STOWED:
            return []
        role, grip = f" as {self.role}" * bool(self.role), " in two hands" * (self.grip is Grip.TWO)
        return [f"{self.place}{role}{grip}"]

    def options(self) -> dict[str, object]:
        partners: dict[str, object] = {role: "" if role is self.role else self.partner for role in Role}
        return partners | ({"grip": self.grip} if self.grip else {})


class Guard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one trait of a wielded weapon adds to defense."""

    label: str
    value: int
    why_not: str = ""


class Fighter(kernel.Creature[Item], frozen=True):
    """`guard` is None until its hands are kept track of, and till then it may use any weapon. From then on, `lying`
    counts what it has shot or thrown of each stock that is counted. In a fight, `speed` is the highest Speed Factor
    that can resolve at present."""

    actions: int = 0
    attacks: int = 0
    guard: tuple[Guard, ...] | None = None
    reactions: int = 0
    speed: int | None = None
    lying: tuple[tuple[str, int], ...] = ()

    @property
    def guarded(self) -> int:
        return sum(each.value for each in self.guard or () if not each.why_not)

    def status(self) -> list[str]:
        phrases = [f"{self.guarded:+} defense from weapons"] * bool(self.guarded)
        used = [
            plural(count, noun) for count, noun in ((self.actions, "Action"), (self.reactions, "Reaction")) if count
        ]
        return (
            phrases + [f"{each} used" for each in used] + [f"{count} {name} to recover" for name, count in self.lying]
        )

    def with_lying(self, stock: str, more: int) -> Self:
        lying = dict(self.lying)
        lying[stock] = lying.get(stock, 0) + more
        return replace(self, lying=tuple([each for each in lying.items() if each[1] > 0]))

    def without_item(self, id: str) -> Self:
        """The other weapon of its pair stays wielded, alone."""
        items = [replace(item, role=None, partner="") if item.partner == id else item for item in self.items]
        return replace(self, items=tuple([item for item in items if item.id != id]))

    def place_of(self, id: str) -> Location:
        item = self.item(id)
        return item.place if item else Location.STOWED


Scene = kernel.Scene[Fighter]
