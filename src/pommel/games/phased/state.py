"""What lasts: which weapons are wielded or held, and the Actions spent this turn."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from pommel.games.phased.profile import Profile
from pommel.games.phased.situation import Grip, Role
from pommel.kernel import Referee, Step, state


class Place(StrEnum):
    STOWED = "stowed"
    HELD = "held"
    WIELDED = "wielded"


class Item(state.Item, frozen=True):
    """`role` and `partner` are set on both weapons of a pair."""

    place: Place = Place.STOWED
    role: Role | None = None
    partner: str = ""
    grip: Grip | None = None

    def status(self) -> list[str]:
        if self.place is Place.STOWED:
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

    @property
    def step(self) -> Step:
        return Step("wielded-features", self.label, self.value, why_not=self.why_not)


class Fighter(state.Creature[Item], frozen=True):
    """`guard` is None until its hands are kept track of, and till then it may use any weapon."""

    actions: int = 0
    attacks: int = 0
    guard: tuple[Guard, ...] | None = None

    def status(self) -> list[str]:
        defense = sum(each.value for each in self.guard or () if not each.why_not)
        phrases = [f"{defense:+} defense from weapons"] * bool(defense)
        return phrases + [f"{counted_actions(self.actions)} used"] * bool(self.actions)

    def without_item(self, id: str) -> Self:
        """The other weapon of its pair stays wielded, alone."""
        items = [replace(item, role=None, partner="") if item.partner == id else item for item in self.items]
        return replace(self, items=tuple([item for item in items if item.id != id]))

    def place_of(self, id: str) -> Place:
        item = self.item(id)
        return item.place if item else Place.STOWED

    def affords(self, actions: int, profile: Profile) -> bool:
        return not actions or self.actions + actions <= profile.actions_per_turn

    def acting(self, referee: Referee, actions: int, profile: Profile, rule: str, doing: str) -> "Fighter":
        if not self.affords(actions, profile):
            left = f"{max(profile.actions_per_turn - self.actions, 0)} left of {profile.actions_per_turn}"
            referee.forbid(rule, f"{doing} takes {counted_actions(actions)}, with {left}. End the turn first.")
        return replace(self, actions=self.actions + actions)


def counted_actions(count: int) -> str:
    return f"{count} Action{'s' * (count != 1)}"


Scene = state.Scene[Fighter]
