"""A table's ledger together with its game."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from pommel import games
from pommel.app.request import Request, SetupBuilder
from pommel.catalog.library import Library, shipped_library
from pommel.dice.source import Source, source_for
from pommel.kernel import codec
from pommel.kernel.character import Character
from pommel.kernel.options import Situation
from pommel.kernel.state import Creature
from pommel.storage.ledger import Ledger
from pommel.storage.records import Member


class TableSession:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.game = games.load(ledger.game)
        self.kind: type[Situation] = self.game.situation

    @cached_property
    def library(self) -> Library:
        layers = self.ledger.layers()
        return Library(self.game, layers) if layers else shipped_library(self.game)

    def request(self, **parts: Any) -> Request:
        """A request under the table's figures and rulings."""
        return Request(self.library, rulings=self.ledger.settings.rulings | parts.pop("rulings", {}), **parts)

    def builder(self, sheet: Character) -> SetupBuilder:
        """With one character as both the wielder and the target."""
        return SetupBuilder(self.request(attacker=sheet, versus=sheet))

    def fresh(self, sheet: Character) -> Creature[Any]:
        """As it would start, with all its hit points and no weapons."""
        creature: Creature[Any] = self.game.as_target(self.builder(sheet).plain)
        return creature

    def members(self) -> list[Member]:
        return [self.ledger.member(name) for name in self.ledger.order.names]

    def creature(self, member: Member) -> Creature[Any]:
        creature: Creature[Any] = codec.typed(member.state, self.game.creature, f"The state of {member.sheet.name}")
        return creature

    def save(self, member: Member, creature: Creature[Any], source: str = "", **changes: Any) -> None:
        """New conditions are timed by the turns of `source`, or else of their bearer."""
        timed = [
            replace(each, source=source or member.sheet.name) if not each.source else each
            for each in creature.conditions
        ]
        state = codec.plain(replace(creature, conditions=tuple(timed)))
        self.ledger.put(replace(member, state=state, **changes))

    def dice(self, options: Mapping[str, Any]) -> Source:
        """The caller's dice or seed, or else the table's own, which then move on."""
        seed, dice, order = options.get("seed"), options.get("dice"), self.ledger.order
        if seed is None and dice is None:
            self.ledger.order = replace(order, rolls=order.rolls + 1)
            seed = f"{self.ledger.seed}:{order.rolls}"
        return source_for(seed, dice)
