"""What lasts in Celesia: each weapon's wear and load, and what has been done this turn."""

from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from pommel.games.celesia.harm import Powder
from pommel.games.celesia.situation import Grip
from pommel.kernel import state
from pommel.kernel.referee import Referee
from pommel.kernel.steps import Amount

ACTS = 3


def in_acts(count: int) -> str:
    return f"{count} act{'s' * (count != 1)}"


class Wear(StrEnum):
    SOUND = "sound"
    BROKEN = "broken"
    WRECKED = "wrecked"
    DESTROYED = "destroyed"


class Item(state.Item, frozen=True):
    """`ramming` is a shot that will be loaded as the next turn starts. `lying` counts those thrown.

    Of a stack to throw, `wear` is that of the one in hand or last thrown. `lying_broken` and `spare_broken` count
    the others that are broken.
    """

    wear: Wear = Wear.SOUND
    ammo: str = ""
    powder: Powder | None = None
    ramming: int = 0
    lying: int = 0
    grip: Grip | None = None
    lying_broken: int = 0
    spare_broken: int = 0

    @property
    def ruined(self) -> bool:
        return self.wear in (Wear.WRECKED, Wear.DESTROYED)

    @property
    def gone(self) -> bool:
        """Whether it has been thrown, with no other drawn in its place."""
        return self.loaded == 0 and not self.ammo and not self.ruined

    def status(self) -> list[str]:
        phrases = [
            f"{self.loaded} loaded" if self.ammo and self.loaded is not None else "",
            "being loaded" if self.ramming else "",
            f"{self.lying} thrown" if self.lying else "thrown" * self.gone,
            self.wear if self.wear is not Wear.SOUND else "",
            f"{self.spare_broken} spare broken" if self.spare_broken else "",
            f"grip {self.grip}" if self.grip else "",
        ]
        return [phrase for phrase in phrases if phrase]

    def options(self) -> dict[str, object]:
        return {name: value for name, value in (("ammo", self.ammo), ("grip", self.grip)) if value}


class Turn(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """`swings` has the item behind each attack so far, and `foes` everyone attacked. `hasted` says that
    haste has already repeated a natural attack; `end` is the way a double weapon has been wielded."""

    acts: int = 0
    swings: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    missed_with: tuple[str, ...] = ()
    moved: bool = False
    multiweapon: bool = False
    hasted: bool = False
    reacted: bool = False
    free_loads: int = 0
    free_maneuver: str = ""
    end: str = ""
    planned: Annotated[int, Meta(ge=0)] = 0


class Fighter(state.Creature[Item], frozen=True):
    """`held` has the item in each busy hand. Only a table keeps track of it."""

    turn: Turn = Turn()
    held: tuple[str, ...] | None = None

    def in_hand(self) -> list[str]:
        """`held`, less what has been thrown: a hand keeps its place until another is drawn."""
        return [id for id in self.held or () if not ((item := self.item(id)) and item.gone)]

    def status(self) -> list[str]:
        held = dict.fromkeys(self.in_hand())
        phrases = [f"holding {' and '.join(held)}"] if held else []
        if self.turn.acts:
            phrases.append(f"{in_acts(self.turn.acts)} used")
        return phrases + ["reaction used"] * self.turn.reacted

    def ammunition(self) -> int:
        return super().ammunition() + sum(item.ramming for item in self.items)

    def endurance(self) -> Amount | None:
        out = self.conditions and (self.condition("dead") or self.condition("unconscious"))
        return 0 if out else super().endurance()

    def acts_left(self, haste: bool) -> int:
        slowed = bool(self.conditions) and self.condition("slowed") is not None
        return ACTS + haste - slowed - self.turn.acts

    def need_acts(self, referee: Referee, acts: int, haste: bool, doing: str) -> None:
        if acts and acts > (left := self.acts_left(haste)):
            short = f"{doing} takes {in_acts(acts)}, and this turn has {max(left, 0)} left."
            referee.forbid("turn", f"{short} End the turn first.")

    def acting(self, referee: Referee, acts: int, haste: bool, doing: str) -> "Fighter":
        self.need_acts(referee, acts, haste, doing)
        return replace(self, turn=replace(self.turn, acts=self.turn.acts + acts, moved=False))

    def dropping(self, id: str) -> "Fighter":
        return replace(self, held=self.held and tuple(each for each in self.held if each != id))

    def without_item(self, id: str) -> Self:
        return replace(super().without_item(id), held=self.dropping(id).held)

    def healed(self, amount: Amount, most: Amount) -> Self:
        return super().healed(amount, most).without_condition("bleeding", "unconscious")

    def noting(self, **changes: object) -> "Fighter":
        return replace(self, turn=replace(self.turn, **changes))


Scene = state.Scene[Fighter]
