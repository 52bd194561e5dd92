"""What a weapon shoots from: the shots loaded in it, and the stock that fills it."""

from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.errors import BadInput
from pommel.kernel import Referee
from pommel.kernel.state import C, Creature, Item, ItemT
from pommel.messages import Message

ENDLESS = 1_000_000
_UNCOUNTED = Message("spares do not run out unless {spares} counts them")
_STARTS_EMPTY = "{} starts empty, unless {loaded} says otherwise"


class Magazine(Struct, frozen=True):
    """`stock` is its name among the spares, and `price` that of one shot. With no `capacity` it shoots straight from
    the stock. A game subclasses this for what loading costs."""

    stock: str
    capacity: int = 0
    price: Fraction | None = None

    def shots_ready(self, actor: Creature[Any], item: Item) -> int:
        if self.capacity:
            return self.capacity if item.loaded is None else item.loaded
        spares = actor.spares(self.stock)
        return ENDLESS if spares is None else spares

    def draw(self, referee: Referee, actor: C, wanted: int) -> tuple[C, int]:
        """Take up to so many from the stock."""
        if actor.spares(self.stock) is None:
            note_uncounted(referee)
        return actor.take_stock(self.stock, wanted)

    def fire(self, referee: Referee, actor: C, item: ItemT, wanted: int = 1) -> tuple[C, ItemT, int]:
        """The actor and the item once up to so many shots have left, and how many did."""
        if not self.capacity:
            actor, shots = self.draw(referee, actor, wanted)
            return actor, item, shots
        shots = min(item.loaded or 0, wanted)
        return actor, replace(item, loaded=(item.loaded or 0) - shots), shots

    def fill(self, referee: Referee, actor: C, item: ItemT, most: int = ENDLESS) -> tuple[C, ItemT, int]:
        """The actor and the item once up to so many shots have gone in, and how many did."""
        loaded = item.loaded or 0
        actor, shots = self.draw(referee, actor, max(min(self.capacity - loaded, most), 0))
        return actor, replace(item, loaded=loaded + shots), shots


def note_uncounted(referee: Referee) -> None:
    referee.assume("spares", _UNCOUNTED)


def loaded_with(item: ItemT, shots: int, capacity: int) -> ItemT:
    """As the `loaded` option says."""
    if shots > capacity:
        raise BadInput(Message("{loaded}: {} holds {} at most, not {}.", item.id, capacity, shots), field="loaded")
    return replace(item, loaded=shots)


def assumed_empty(referee: Referee, item: ItemT) -> ItemT:
    """Whoever reloads a weapon that has no state yet means that it needs it."""
    referee.assume("loaded", Message(_STARTS_EMPTY, item.id))
    return replace(item, loaded=0)
