"""The round loop: leaving one place, and coming to the next."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from pommel.encounter.harm import settled
from pommel.encounter.state import Encounter, Places
from pommel.encounter.turns import Dice, turn_begun, turn_ended
from pommel.errors import BadInput
from pommel.kernel.encounter import AnyCombatant, Place, Status
from pommel.kernel.game import AnyCreature
from pommel.kernel.play import Play
from pommel.kernel.rolling import Rolling
from pommel.kernel.state import Scene

DURATION_RULE = "duration"


def end_turn(encounter: Encounter, play: Rolling) -> Encounter:
    """Go on to the next place whose owner can act. Those passed over still bleed, and their durations run."""
    return take_next(leave(replace(started(encounter), played=True), play), play)


def started(encounter: Encounter) -> Encounter:
    """Before anyone has acted, the first has the turn."""
    if not encounter.places:
        raise BadInput("No one is here yet. Add someone first.")
    return encounter if encounter.present else encounter.pointing_at(encounter.places[0])


def take_next(encounter: Encounter, play: Rolling) -> Encounter:
    """If no one can act at all, it stops once a whole round has gone by."""
    last_round = encounter.round + 1 + bool(encounter.later)
    while True:
        if not encounter.queue:
            encounter = open_next_round(encounter, play)
        encounter = enter(encounter, place := encounter.queue[0], play)
        if encounter.stops_at(place) or (encounter.round >= last_round and not encounter.queue):
            return encounter
        encounter = leave(encounter, play)


def open_next_round(encounter: Encounter, play: Rolling, given: Mapping[str, str] | None = None) -> Encounter:
    """With the round's order settled, and its first place still to be entered."""
    rules, places = encounter.game.encounter, encounter.regular_places
    before, encounter = encounter, refreshed(replace(encounter, round=encounter.round + 1, present=None))
    _tell_begun(play, before, encounter)
    if rules.each_round and encounter.rolled and (given is not None or not encounter.later):
        fighting = encounter.is_fight or given is not None
        places = rolled_order(encounter, play, given or {}) if fighting else tuple(map(Place, encounter.order))
    return opened(replace(encounter, later=()), places)


def refreshed(encounter: Encounter) -> Encounter:
    """With all that is limited by the round restored."""
    game = encounter.game
    return encounter.with_creatures(
        (name, game.begin_round(each.creature)) for name, each in encounter.combatants.items()
    )


def rolled_order(encounter: Encounter, play: Rolling, given: Mapping[str, str], names: Sequence[str] = ()) -> Places:
    """For these, or for everyone. Those who are out roll nothing, and come last."""
    names = names or list(encounter.combatants)
    out = dict.fromkeys([name for name in names if name not in given and encounter.status(name) is Status.OUT])
    rolling = [encounter.combatants[name] for name in names if name not in out]
    play.begin_for("")
    places = encounter.game.encounter.initiative(play, rolling, given, max(encounter.round, 1)) if rolling else ()
    return *places, *map(Place, out)


def opened(encounter: Encounter, places: Places) -> Encounter:
    return ordered(replace(encounter, begun=frozenset(), over=frozenset(), played=False), places)


def ordered(encounter: Encounter, places: Places) -> Encounter:
    """With all these places still to come."""
    rules, encounter = encounter.game.encounter, replace(encounter, places=places, queue=places, present=None)
    if not rules.each_round:
        return encounter
    own: dict[str, list[Place]] = {name: [] for name in encounter.combatants}
    for place in places:
        own[place.name].append(place)
    return encounter.with_creatures(
        (name, rules.take_order(who, own[name], encounter.round)) for name, who in encounter.combatants.items()
    )


def enter(encounter: Encounter, place: Place, play: Rolling) -> Encounter:
    name, before, game = place.name, encounter.present, encounter.game
    standing, was_out = encounter.standing, encounter.status(name) is Status.OUT
    if place.moment is None or before is None or before.moment != place.moment:
        together = [each.name for each in encounter.queue if each.moment == place.moment] * (place.moment is not None)
        standing = frozenset([each for each in together if encounter.status(each) is Status.ACTIVE])
    queue = tuple([each for each in encounter.queue if each is not place])
    finished = encounter.finished.union(encounter.acted) - {name}
    encounter = replace(encounter, present=place, queue=queue, acted=(), standing=standing, finished=finished)
    if name not in encounter.begun:
        encounter = replace(encounter, begun=encounter.begun | {name})
        encounter = _befall(encounter, name, play, lambda who, dice: turn_begun(game, who.creature, name, dice))
        encounter = _ticked(encounter, name, play, turn_end=False)
        encounter = _unless_out(encounter, name, play, game.encounter.turn_begins)
    round = encounter.round
    encounter = _befall(encounter, name, play, lambda who, _: game.encounter.take_place(play, who, place, round))
    return encounter if was_out else reconciled(encounter, play)


def leave(encounter: Encounter, play: Rolling) -> Encounter:
    """The present place is done with. If it was its owner's last, the turn ends."""
    name, game = encounter.turn, encounter.game
    if name in encounter.over or encounter.next_place(name):
        return encounter
    encounter = _unless_out(replace(encounter, over=encounter.over | {name}), name, play, game.encounter.turn_ends)
    encounter = _befall(encounter, name, play, lambda who, dice: turn_ended(game, who.creature, name, dice))
    return _ticked(encounter, name, play, turn_end=True)


def reconciled(encounter: Encounter, play: Rolling) -> Encounter:
    play.begin_for("")
    return encounter.with_creatures(encounter.game.encounter.reconcile(play, encounter.combatants))


def _unless_out(
    encounter: Encounter, name: str, play: Rolling, rule: Callable[[Play, AnyCombatant], AnyCreature]
) -> Encounter:
    if encounter.status(name) is Status.OUT:
        return encounter
    return _befall(encounter, name, play, lambda who, _: rule(play, who))


def _befall(
    encounter: Encounter, name: str, play: Rolling, rule: Callable[[AnyCombatant, Dice], AnyCreature]
) -> Encounter:
    """Run a rule about one combatant, who takes whatever it deals."""
    who, game = encounter.combatants[name], encounter.game
    lingers = who.creature.conditions and encounter.status(name) is not Status.OUT
    play.begin_for(name)
    after = rule(who, (play, who.situation) if lingers else None)
    after = settled(game, Scene(after, after), play, {0: who}).target
    _tell_ended(play, name, who.creature, after)
    return encounter.with_creatures([(name, after)])


def _ticked(encounter: Encounter, whose: str, play: Rolling, *, turn_end: bool) -> Encounter:
    """Everyone else's durations that hang on this turn."""
    changed = []
    for name, each in encounter.combatants.items():
        before = each.creature
        if before.conditions and name != whose and (after := before.ticked(whose, turn_end=turn_end)) is not before:
            _tell_ended(play, name, before, after)
            changed.append((name, after))
    return encounter.with_creatures(changed)


def _tell_begun(play: Rolling, before: Encounter, after: Encounter) -> None:
    """The conditions that came on as the round ended."""
    for name, who in after.combatants.items():
        for each in who.creature.conditions:
            if not before.creature(name).condition(each.name):
                play.begin_for(name)
                play.effect(DURATION_RULE, f"{name} is now {each.name}.")


def _tell_ended(play: Rolling, name: str, before: AnyCreature, after: AnyCreature) -> None:
    for each in before.conditions:
        if each.rounds is not None and not after.condition(each.name):
            play.effect(DURATION_RULE, f"{name} is no longer {each.name}.")
