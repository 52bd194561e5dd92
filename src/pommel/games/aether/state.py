"""What lasts in Iron & Aether: each weapon's load and mechanism, the turn's seconds, work in hand, and the fight."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from pommel import kernel
from pommel.games.aether.conditions import DEAD, ENDURING, STABLE, UNCONSCIOUS
from pommel.games.aether.equipment.units import Ticks, seconds, ticks
from pommel.games.aether.options import AttackMode, Grip
from pommel.kernel import Amount, Creature, shown
from pommel.toolkit.hands import Throwable

ROUND = ticks(3)
WEAPON_SLOTS = 4
AMMUNITION_SLOTS = 2
SPLIT = "split"
DR_STEP = 5


class Location(StrEnum):
    """Where a weapon that can leave the hand is."""

    HAND = "hand"
    TETHERED = "tethered"
    GONE = "gone"


class Item(Throwable, frozen=True):
    """`slots` are what it takes up unless `stowed`.
    `shifted` names its mechanism's other state while it is in it, and `armor` is an unfurled shield's."""

    slots: int = 0
    stowed: bool = False
    place: Location | None = None
    unchambered: bool = False
    primed: bool = False
    shifted: str = ""
    armor: Fraction | None = None
    unfamiliar: bool = False
    grip: Grip | None = None

    @property
    def lacks_blade(self) -> bool:
        """Whether it is a bladebow, and a blade of it has been thrown."""
        return self.shifted == SPLIT and self.lying > 0

    def status(self) -> list[str]:
        phrases = {
            "not equipped": self.stowed,
            "not chambered": self.unchambered,
            "primed": self.primed,
            self.shifted: self.shifted,
            f"+{shown(self.armor or 0)} Armor": self.armor,
            "out on its cord": self.place is Location.TETHERED,
            "not in hand": self.place is Location.GONE,
            f"{self.lying} thrown": self.lying,
            "not understood": self.unfamiliar,
            f"grip {self.grip}": self.grip,
        }
        return super().status() + [phrase for phrase, holds in phrases.items() if holds]

    def options(self) -> dict[str, object]:
        implied = {"grip": self.grip, "use": AttackMode.MELEE if self.shifted == SPLIT else None}
        return {name: value for name, value in implied.items() if value}


class Task(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """An action that was begun, on an item if it needs one, and carried into the next turn."""

    doing: str
    item: str
    left: Ticks

    def __str__(self) -> str:
        return f"{self.doing} {self.item}".rstrip()


class Ordeal(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """How far Enduring has gone: the next save's DR, the failures, and whether it has been `struck` meanwhile."""

    dr: int = DR_STEP
    failures: int = 0
    struck: bool = False


class Fighter(Creature[Item], frozen=True):
    """`spent` is the turn's time so far, in half-seconds. `lodged` is the weapon that has just stabbed, and
    whom. `paired` are the weapons whose dual-wielding adds `guard` to Armor. `pouches` is the ammunition in
    its two slots, which only a table keeps track of. `routine_at` is the place of the next attack in a stat line of
    several.

    At a table, it is in melee with the one that it has `engaged`, and so many `melee_foes` have engaged it.
    `moved_off` lasts until they have been told."""

    spent: Ticks = 0
    task: Task | None = None
    lodged: tuple[str, str] | None = None
    paired: tuple[str, ...] = ()
    guard: int = 0
    pouches: tuple[str, ...] | None = None
    reacted: bool = False
    has_turn: bool = False
    engaged: str = ""
    melee_foes: int = 0
    moved_off: bool = False
    ordeal: Ordeal | None = None
    routine_at: int = 0

    @property
    def seated(self) -> bool:
        """Whether it is at a table."""
        return self.pouches is not None

    @property
    def time_left(self) -> Ticks:
        return max(ROUND - self.spent, 0)

    @property
    def slots_used(self) -> int:
        return sum(item.slots for item in self.items if not item.stowed)

    @property
    def shield(self) -> Item | None:
        """The collapsing shield that it has unfurled."""
        return next((item for item in self.items if item.armor is not None), None)

    def busy_with(self, doing: str, id: str) -> Task | None:
        return self.task if self.task and (self.task.doing, self.task.item) == (doing, id) else None

    def unpaired(self) -> Self:
        return replace(self, paired=(), guard=0)

    def stabilized(self) -> Self:
        return STABLE.inflict(ENDURING.end(self))

    def revived(self) -> Self:
        return replace(self.without_condition(UNCONSCIOUS.id, ENDURING.id, STABLE.id, DEAD.id), ordeal=None)

    def healed(self, amount: Amount, most: Amount) -> Self:
        """Any healing ends Enduring, and none helps the dead."""
        if DEAD.on(self):
            return self
        healed = super().healed(amount, most)
        return healed.revived() if self.ordeal and not healed.down else healed

    def renaming(self, new_name: Callable[[str], str]) -> Self:
        lodged = self.lodged and (self.lodged[0], new_name(self.lodged[1]))
        return replace(super().renaming(new_name), lodged=lodged, engaged=self.engaged and new_name(self.engaged))

    def without_item(self, id: str) -> Self:
        fighter = super().without_item(id)
        if self.task and self.task.item == id:
            fighter = replace(fighter, task=None)
        if self.lodged and self.lodged[0] == id:
            fighter = replace(fighter, lodged=None)
        return fighter.unpaired() if id in self.paired else fighter

    def status(self) -> list[str]:
        phrases = [f"{seconds(self.time_left)} left"] if self.spent else []
        if self.task:
            phrases.append(f"{self.task}, {seconds(self.task.left)} to go")
        if self.lodged:
            phrases.append(f"{self.lodged[0]} is in {self.lodged[1]}")
        if self.paired:
            phrases.append(f"dual-wielding {' and '.join(self.paired)}, +{self.guard} Armor")
        if self.reacted:
            phrases.append("reaction used")
        if self.engaged:
            phrases.append(f"in melee with {self.engaged}")
        if self.ordeal and ENDURING.on(self):
            phrases.append(f"next save at DR {self.ordeal.dr}" + ", failed once" * self.ordeal.failures)
        if self.pouches:
            phrases.append(f"{' and '.join(self.pouches)} equipped")
        return phrases


Scene = kernel.Scene[Fighter]
