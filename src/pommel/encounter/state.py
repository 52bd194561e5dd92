"""An encounter as it stands: who is in it, in what order, and how far the round has got."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from pommel.kernel.encounter import AnyCombatant, Place, Status
from pommel.kernel.game import AnyCreature, AnyGame

Places = tuple[Place, ...]


class Encounter(Struct, frozen=True, eq=False):
    """`combatants` are in the order seated, and `places` are this round's. `later` are the first round's, during a
    surprise round. `rolled` says that the order is the game's own initiative.

    `present` is None until someone acts, and `queue` has the places still to come. However the GM moves people about,
    a turn has `begun` once in a round, and is `over` once. A round is `played` once someone acts or ends a turn in it.
    `acted` are those who have done something at the present place, and `standing` those who could act as its
    moment came. The `finished` acted at an earlier place, and have not begun a turn since.
    """

    game: AnyGame
    combatants: Mapping[str, AnyCombatant]
    places: Places
    later: Places = ()
    rolled: bool = False
    round: int = 1
    present: Place | None = None
    queue: Places = ()
    begun: frozenset[str] = frozenset()
    over: frozenset[str] = frozenset()
    played: bool = False
    acted: tuple[str, ...] = ()
    standing: frozenset[str] = frozenset()
    finished: frozenset[str] = frozenset()

    @property
    def turn(self) -> str:
        return self.present.name if self.present else ""

    @property
    def round_name(self) -> str:
        return f"round {self.round}" if self.round else "the surprise round"

    @property
    def regular_places(self) -> Places:
        """Those of an ordinary round, in which everyone has one."""
        return self.later or self.places

    @property
    def order(self) -> list[str]:
        """Everyone once, in the order of play."""
        return list(dict.fromkeys([place.name for place in self.regular_places]))

    @property
    def is_fight(self) -> bool:
        """Whether the order binds: initiative has been rolled, and more than one side is left to act."""
        if not self.rolled:
            return False
        sides = set[str]()
        for each in self.combatants.values():
            if each.side not in sides and (not each.creature.down or self.can_act(each.name)):
                sides.add(each.side)
        return len(sides) > 1

    def status(self, name: str) -> Status:
        return self.game.encounter.status(self.combatants[name])

    def still_in(self) -> list[AnyCombatant]:
        return [each for name, each in self.combatants.items() if self.status(name) is not Status.OUT]

    def can_act(self, name: str) -> bool:
        return self.status(name) is Status.ACTIVE or self.strikes_as_it_falls(name)

    def is_of_use(self, place: Place) -> bool:
        return self.game.encounter.uses_place(self.combatants[place.name], place)

    def stops_at(self, place: Place) -> bool:
        return self.can_act(place.name) and self.is_of_use(place)

    def strikes_as_it_falls(self, name: str) -> bool:
        """Whether it has fallen in the present moment, in which it has a place of its own still."""
        present = self.present
        if present is None or name not in self.standing or self.status(name) is Status.ACTIVE:
            return False
        creature, downing = self.creature(name), self.game.conditions.downing
        if not (creature.down or any(each.name in downing for each in creature.conditions)):
            return False
        return any(place.name == name and place.moment == present.moment for place in (present, *self.queue))

    def creature(self, name: str) -> AnyCreature:
        creature: AnyCreature = self.combatants[name].creature
        return creature

    def with_creatures(self, creatures: Iterable[tuple[str, AnyCreature]], source: str = "") -> "Encounter":
        """New conditions are timed by the turns of `source`, or else of their bearer."""
        changed = {
            name: replace(self.combatants[name], creature=creature.timed_by(source or name))
            for name, creature in creatures
            if creature is not self.creature(name)
        }
        return replace(self, combatants={**self.combatants, **changed}) if changed else self

    def pointing_at(self, place: Place) -> "Encounter":
        """As if the round had come to this place in the ordinary way. No time passes."""
        at = self.places.index(place)
        begun = frozenset([each.name for each in self.places[: at + 1]])
        over = begun - {each.name for each in self.places[at:]}
        return replace(self, present=place, queue=self.places[at + 1 :], begun=begun, over=over)

    def first_place(self, name: str) -> Place | None:
        return next((place for place in self.places if place.name == name), None)

    def next_place_of_use(self, name: str) -> Place | None:
        return next((place for place in self.queue if place.name == name and self.is_of_use(place)), None)

    def next_place(self, name: str) -> Place | None:
        return next((place for place in self.queue if place.name == name), None)
