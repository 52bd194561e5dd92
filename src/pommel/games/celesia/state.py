"""What lasts in Celesia: each weapon's wear and load, and what has been done this turn."""

from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.games.celesia.conditions import CONDITIONS, DOWNING, SLOWING
from pommel.games.celesia.equipment.damage_types import Powder
from pommel.games.celesia.options import Grip
from pommel.kernel import Amount, Referee
from pommel.messages import plural
from pommel.toolkit.hands import Handed, Throwable

ACTS = 3


class Wear(StrEnum):
    SOUND = "sound"
    BROKEN = "broken"
    WRECKED = "wrecked"
    DESTROYED = "destroyed"


class Item(Throwable, frozen=True):
    """`ramming` is a shot that will be loaded as the next turn starts.

    Of a stack to throw, `wear` is that of the one in hand or last thrown. `lying_broken` and `spare_broken` count
    the others that are broken.
    """

    wear: Wear = Wear.SOUND
    ammo: str = ""
    powder: Powder | None = None
    ramming: int = 0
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


class Fighter(Handed[Item], frozen=True):
    """`held` has an item once for each hand that it fills."""

    turn: Turn = Turn()

    def in_hand(self) -> list[str]:
        """`held`, less what has been thrown: a hand keeps its place until another is drawn."""
        return [id for id in self.held or () if not ((item := self.item(id)) and item.gone)]

    def status(self) -> list[str]:
        held = dict.fromkeys(self.in_hand())
        phrases = [f"holding {' and '.join(held)}"] if held else []
        if self.turn.acts:
            phrases.append(f"{plural(self.turn.acts, 'act')} used")
        return phrases + ["reaction used"] * self.turn.reacted

    def endurance(self) -> Amount | None:
        return 0 if DOWNING.on(self) else super().endurance()

    def acts_left(self, haste: bool) -> int:
        return ACTS + haste - self.turn.acts + sum([each.actions for each in SLOWING.on(self)])

    def need_acts(self, referee: Referee, acts: int, haste: bool, doing: str) -> None:
        if acts and acts > (left := self.acts_left(haste)):
            short = f"{doing} takes {plural(acts, 'act')}, and this turn has {max(left, 0)} left."
            referee.forbid("turn", f"{short} End the turn first.")

    def acting(self, referee: Referee, acts: int, haste: bool, doing: str) -> "Fighter":
        self.need_acts(referee, acts, haste, doing)
        return replace(self, turn=replace(self.turn, acts=self.turn.acts + acts, moved=False))

    def healed(self, amount: Amount, most: Amount) -> Self:
        return CONDITIONS.healed(super().healed(amount, most))

    def noting(self, **changes: object) -> "Fighter":
        return replace(self, turn=replace(self.turn, **changes))


Scene = kernel.Scene[Fighter]
