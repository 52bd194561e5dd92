"""What lasts: each weapon's wear and load, lines and nets in place, and what was done this round."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.games.oldschool.conditions import CONDITIONS, DEAD, SENSELESS, ConditionType
from pommel.games.oldschool.options import Grip
from pommel.kernel import Referee
from pommel.toolkit.hands import Handed, Throwable

SILVER_STRIKES = 3
_EVERY_BOND = "every bond"
"""How many like bonds a creature has. The odds keep one of each until a rule calls `every_bond`."""


class Wear(StrEnum):
    SOUND = "sound"
    BROKEN = "broken"
    DESTROYED = "destroyed"


class Item(Throwable, frozen=True):
    """`strikes` are the hits that its silver has taken, and `wait` the rounds until it is ready again.
    `on` names the creature that it is wrapped round. `stock` names the stock that counts a weapon to throw.

    Of a stack, `wear` and `strikes` are those of the one in hand. `spare_strikes` and `lying_strikes` have a
    figure for each other one that has taken any. A spare that has taken all is broken, and out of the stock.
    """

    wear: Wear = Wear.SOUND
    strikes: int = 0
    wait: int = 0
    on: str = ""
    dropped: bool = False
    stock: str = ""
    grip: Grip | None = None
    spare_strikes: tuple[int, ...] = ()
    lying_strikes: tuple[int, ...] = ()

    @property
    def broken_spares(self) -> int:
        return self.spare_strikes.count(SILVER_STRIKES)

    def status(self) -> list[str]:
        phrases = [
            {None: "", 0: "unloaded"}.get(self.loaded, "loaded"),
            self.wear.value if self.wear is not Wear.SOUND else "",
            f"{self.strikes} of {SILVER_STRIKES} strikes on its silver" if self.strikes else "",
            f"{worn} more worn" if (worn := len(self.spare_strikes) - self.broken_spares) else "",
            f"{self.broken_spares} broken" if self.broken_spares else "",
            "being readied" if self.wait else "",
            f"on {self.on}" if self.on else "",
            "dropped" if self.dropped else "",
            f"{self.lying} thrown" if self.lying else "",
            f"grip {self.grip}" if self.grip else "",
        ]
        return [phrase for phrase in phrases if phrase]

    def options(self) -> dict[str, object]:
        return {"grip": self.grip} if self.grip else {}


class Tie(StrEnum):
    LINE = "line"
    NET = "net"
    GARROTE = "garrote"


class Bond(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A weapon wrapped round the creature that has this.

    The wielder's item `item` says that it is `on` the same name, which is how the two find each other.
    `held` means that the wielder has the other end. `fought` and `anchored` say that the target, or the
    wielder, will fight the next pull. `sawn` counts rounds of cutting, and `backstab` marks a garrote whose
    victim passes out.
    """

    tie: Tie
    item: str
    on: str
    conditions: tuple[str, ...]
    held: bool = False
    material: str = "rope"
    distance_ft: int | None = None
    fought: bool = False
    anchored: bool = False
    big: bool = False
    binding: bool = False
    sawn: int = 0
    blade_out: bool = False
    behind: bool = False
    backstab: bool = False

    @property
    def inflicted(self) -> list[ConditionType]:
        return [kind for name in self.conditions for kind in CONDITIONS if kind.id == name]

    def __str__(self) -> str:
        away = f", {self.distance_ft} ft. away" if self.held and self.distance_ft else ""
        sawn = f", sawn for {self.sawn}" if self.sawn else ""
        return f"caught by {self.item}{away}{sawn}"


class Turn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`made` counts the attacks of the routine, all with `weapon`, and `iterative` those after it. A beast has
    a routine for each natural weapon, and `earlier` names those that are over. `activity` is whatever has taken
    the whole round. `blows` names the victim of each knock-out blow."""

    weapon: str = ""
    earlier: tuple[str, ...] = ()
    missile: bool = False
    hands_full: bool = False
    made: int = 0
    off_hand: bool = False
    iterative: int = 0
    activity: str = ""
    blows: tuple[str, ...] = ()

    @property
    def spent_on(self) -> str:
        return self.activity or ("attacking" if self.made or self.off_hand else "")


class Fighter(Handed[Item], frozen=True):
    """`tie_blows` are extra blows won on a tied initiative. `winded` counts the rounds until a half iterative attack
    comes round again. `engaged` means that the charge or surprise which the options tell of is over; each new request
    starts without it."""

    turn: Turn = Turn()
    bonds: tuple[Bond, ...] = ()
    tie_blows: int = 0
    winded: int = 0
    engaged: bool = False

    def status(self) -> list[str]:
        phrases = [
            f"holding {' and '.join(self.held)}" if self.held else "",
            f"has spent the round {self.turn.spent_on}" if self.turn.spent_on else "",
            f"extra blows: {self.tie_blows}" if self.tie_blows else "",
            *map(str, self.bonds),
        ]
        return [phrase for phrase in phrases if phrase]

    @property
    def down(self) -> bool:
        return super().down or bool(DEAD.on(self))

    @property
    def senseless(self) -> bool:
        return bool(SENSELESS.on(self))

    def bond(self, tie: Tie) -> Bond | None:
        return next((bond for bond in self.bonds if bond.tie is tie), None)

    def every_bond(self) -> tuple[Bond, ...]:
        self.need(frozenset([_EVERY_BOND]))
        return self.bonds

    def rebound(self, old: Bond | None, new: Bond | None) -> Self:
        """With one bond added, changed or gone, and the conditions that its bonds now give."""
        bonds, creature = list(self.bonds), self
        if old:
            bonds.remove(old)
            creature = self.without_condition(*[kind.id for kind in old.inflicted])
        bonds += [new] if new and (new not in bonds or self.follows(_EVERY_BOND)) else []
        for kind in [kind for bond in bonds for kind in bond.inflicted]:
            creature = kind.inflict(creature)
        return replace(creature, bonds=tuple(bonds))

    def noting(self, **changes: object) -> Self:
        return replace(self, turn=replace(self.turn, **changes))

    def state_of(self, id: str) -> Item:
        return self.item(id) or Item(id)

    def altering(self, id: str, **changes: object) -> Self:
        return self.with_item(replace(self.state_of(id), **changes))

    def without_item(self, id: str) -> Self:
        """A weapon to throw leaves its stock too, and the last of its kind takes the count with it."""
        item, rest = self.item(id), super().without_item(id)
        if item is None or not item.stock:
            return rest
        if any(each.stock == item.stock for each in rest.items):
            return rest if item.lying else rest.take_stock(item.stock, 1)[0]
        return replace(rest, stock=tuple(each for each in rest.stock if each[0] != item.stock))

    def busy(self, referee: Referee, rule: str, who: str, activity: str) -> Self:
        """After an activity that takes its round."""
        if self.senseless:
            referee.forbid(rule, f"The {who} is unconscious or dead, and cannot act.")
        if self.turn.spent_on:
            referee.forbid(rule, f"The {who} has spent this round {self.turn.spent_on}. End the turn first.")
        return self.noting(activity=activity)


Scene = kernel.Scene[Fighter]
