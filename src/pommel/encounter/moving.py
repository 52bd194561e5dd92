"""Changing who is in an encounter, and where in the order. No one gains a turn by it, and no one loses one."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from pommel.encounter import rounds
from pommel.encounter.state import Encounter, Places
from pommel.kernel.encounter import AnyCombatant, Place
from pommel.kernel.rolling import Rolling


def rearranged(encounter: Encounter, places: Sequence[Place]) -> Encounter:
    """With the same places still to come, in this new order."""
    waiting = set(encounter.queue)
    return replace(encounter, places=tuple(places), queue=tuple([each for each in places if each in waiting]))


def moved(encounter: Encounter, names: Sequence[str], play: Rolling, *, before: str = "", after: str = "") -> Encounter:
    """Put these before someone, after someone, or first. Whoever has the turn and has not used it can put it off."""

    def arranged(places: Places) -> list[Place]:
        rest = [each for each in places if each.name not in moving]
        anchors = [at for at, each in enumerate(rest) if each.name == (before or after)] or [-1 if after else 0]
        at = anchors[-1] + 1 if after else anchors[0]
        own = sorted([each for each in places if each.name in moving], key=lambda each: moving[each.name])
        return rest[:at] + own + rest[at:]

    moving = {name: at for at, name in enumerate(names)}
    untouched = encounter.rolled and not encounter.played
    encounter = _durations_left_behind(encounter, moving)
    encounter = _with_places(encounter, lambda each: replace(each, moment=None) if each.name in moving else each)
    encounter = replace(rearranged(encounter, arranged(encounter.places)), later=tuple(arranged(encounter.later)))
    present = encounter.present
    if present and not encounter.acted and (untouched or (present.name in moving and (before or after))):
        return first_to_act(encounter, play)
    return encounter


def first_to_act(encounter: Encounter, play: Rolling) -> Encounter:
    """The present place is still unused. It gives way to any that now comes before it."""
    assert encounter.present
    waiting = rearranged(replace(encounter, queue=(encounter.present, *encounter.queue)), encounter.places)
    return encounter if waiting.queue[0] is encounter.present else rounds.take_next(waiting, play)


def _durations_left_behind(encounter: Encounter, moving: Collection[str]) -> Encounter:
    """What these have inflicted on others ends at the point of the round where it would have."""
    order = encounter.order
    clock = next((name for name in reversed(order) if name not in moving), None)
    if clock is None or encounter.present is None or (encounter.rolled and encounter.game.encounter.each_round):
        return encounter
    bearers = [name for name, each in encounter.combatants.items() if each.creature.conditions]
    for name in order:
        if name in moving:
            others = [each for each in bearers if each != name]
            encounter = encounter.with_creatures(
                (each, encounter.creature(each).retimed([name], clock)) for each in others
            )
        else:
            clock = name
    return encounter


def given_turn(encounter: Encounter, name: str, play: Rolling) -> Encounter:
    """Jump to someone's place. Turns that are jumped over go by unplayed. A turn that is gone back to is picked up
    where it was left, and so is each that follows it."""
    place = encounter.next_place(name)
    if place is None and name != encounter.turn:
        place = next((each for each in reversed(encounter.places) if each.name == name), None)
        if place and encounter.present:
            coming = {*encounter.queue, *encounter.places[encounter.places.index(place) :], encounter.present}
            return rounds.enter(rearranged(replace(encounter, queue=tuple(coming)), encounter.places), place, play)
        if place:
            return encounter.pointing_at(place)
    while encounter.turn != name:
        encounter = rounds.leave(encounter, play)
        encounter = encounter if encounter.queue else rounds.open_next_round(encounter, play)
        encounter = rounds.enter(encounter, encounter.queue[0], play)
    return encounter


def with_newcomers(encounter: Encounter, newcomers: Sequence[AnyCombatant]) -> Encounter:
    """They come last in the order."""
    places = tuple([Place(each.name) for each in newcomers])
    encounter = replace(encounter, combatants={**encounter.combatants, **{each.name: each for each in newcomers}})
    if encounter.later:
        return replace(encounter, later=encounter.later + places)
    return replace(
        encounter, places=encounter.places + places, queue=encounter.queue + places * bool(encounter.present)
    )


def without(encounter: Encounter, names: Collection[str], play: Rolling) -> Encounter:
    """If one of them has the turn, it passes on. What they have inflicted still runs out."""
    gone, had_turn = frozenset(names), encounter.turn in names
    encounter = _durations_left_behind(encounter, gone)
    encounter = rounds.leave(replace(encounter, queue=_kept(encounter.queue, gone)), play) if had_turn else encounter
    combatants = {name: each for name, each in encounter.combatants.items() if name not in gone}
    places, later = _kept(encounter.places, gone), _kept(encounter.later, gone)
    if not combatants:
        return Encounter(encounter.game, {}, (), round=max(encounter.round, 1))
    encounter = replace(
        encounter,
        combatants=combatants,
        places=places,
        later=later,
        queue=_kept(encounter.queue, gone),
        begun=encounter.begun - gone,
        over=encounter.over - gone,
        standing=encounter.standing - gone,
        acted=tuple([each for each in encounter.acted if each not in gone]),
    )
    encounter = encounter.with_creatures((name, each.creature.untimed(gone)) for name, each in combatants.items())
    return rounds.take_next(encounter, play) if had_turn else encounter


def renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """Wherever the name stands, in anyone's state too."""

    def now(name: str) -> str:
        return new if name == old else name

    combatants = {
        now(name): replace(each, name=now(name), creature=each.creature.renaming(now))
        for name, each in encounter.combatants.items()
    }
    return replace(
        _with_places(encounter, lambda each: replace(each, name=now(each.name))),
        combatants=combatants,
        begun=frozenset(map(now, encounter.begun)),
        over=frozenset(map(now, encounter.over)),
        standing=frozenset(map(now, encounter.standing)),
        finished=frozenset(map(now, encounter.finished)),
        acted=tuple(map(now, encounter.acted)),
    )


def _kept(places: Places, gone: Collection[str]) -> Places:
    return tuple([each for each in places if each.name not in gone])


def _with_places(encounter: Encounter, change: Callable[[Place], Place]) -> Encounter:
    new = {each: change(each) for each in (*encounter.places, *encounter.later)}
    places, later, queue = (
        tuple(map(new.__getitem__, each)) for each in (encounter.places, encounter.later, encounter.queue)
    )
    return replace(
        encounter, places=places, later=later, queue=queue, present=encounter.present and new[encounter.present]
    )
