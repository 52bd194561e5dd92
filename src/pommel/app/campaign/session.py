"""A table's ledger together with its game."""

from functools import cached_property

from msgspec.structs import replace

from pommel import games
from pommel.app.request import Request, SetupBuilder
from pommel.catalog.library import Library, shipped_library
from pommel.dice.source import OwnDice, Seed, Source, source_for
from pommel.kernel import codec
from pommel.kernel.character import Character
from pommel.kernel.game import AnyCreature
from pommel.kernel.options import Situation, fields
from pommel.storage.ledger import Ledger
from pommel.storage.records import Member


class TableSession:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.game = games.load(ledger.game)
        situation: type[Situation] = self.game.situation
        self.situation, self.fields = situation, fields(situation)

    @cached_property
    def library(self) -> Library:
        layers = self.ledger.layers()
        return Library(self.game, layers) if layers else shipped_library(self.game)

    @property
    def request(self) -> Request:
        """An empty request, under the table's figures and rulings."""
        return Request(self.library, rulings=self.ledger.settings.rulings)

    def builder(self, character: Character) -> SetupBuilder:
        """With one character as both the wielder and the target."""
        return SetupBuilder(replace(self.request, attacker=character, versus=character))

    def fresh(self, character: Character) -> AnyCreature:
        """As it would start, with all its hit points and no weapons."""
        creature: AnyCreature = self.game.as_target(self.builder(character).plain)
        return creature

    def members(self) -> list[Member]:
        return [self.ledger.member(name) for name in self.ledger.order.names]

    def creature(self, member: Member) -> AnyCreature:
        creature: AnyCreature = codec.typed(member.state, self.game.creature, f"The state of {member.sheet.name}")
        return creature

    def save(self, member: Member, creature: AnyCreature, source: str = "") -> None:
        """New conditions are timed by the turns of `source`, or else of their bearer."""
        timed = [replace(each, source=each.source or source or member.sheet.name) for each in creature.conditions]
        self.ledger.put(replace(member, state=codec.plain(replace(creature, conditions=tuple(timed)))))

    def dice(self, seed: Seed = None, dice: OwnDice = None) -> Source:
        """The caller's dice or seed, or else the table's own, which then move on."""
        if seed is None and dice is None:
            order = self.ledger.order
            self.ledger.order = replace(order, rolls=order.rolls + 1)
            seed = f"{self.ledger.seed}:{order.rolls}"
        return source_for(seed, dice)
