"""What is in hand, and what has left it."""

from typing import Generic, Self

from msgspec.structs import replace

from pommel.kernel.state import Creature, Item, ItemT


class Throwable(Item, frozen=True):
    """`lying` counts those of its stack that were thrown and not picked up."""

    lying: int = 0


class Handed(Creature[ItemT], Generic[ItemT], frozen=True):
    """`held` has the items in hand. It is None where no one keeps track, as anywhere but at a table."""

    held: tuple[str, ...] | None = None

    def dropping(self, id: str) -> Self:
        return replace(self, held=self.held and tuple([each for each in self.held if each != id]))

    def without_item(self, id: str) -> Self:
        return super().without_item(id).dropping(id)
