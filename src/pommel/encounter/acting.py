"""Whose turn it may be: what the order allows of someone who wants to act now."""

from msgspec.structs import replace

from pommel.encounter import rounds
from pommel.encounter.state import Encounter
from pommel.errors import Illegal
from pommel.kernel.encounter import Place
from pommel.kernel.rolling import Rolling

ORDER_RULE = "initiative"


def called_on(encounter: Encounter, name: str, play: Rolling) -> Encounter:
    """Give the turn to someone in a fight. Whoever has it must have acted, and any others who come first must be
    allies, or act at the same moment; they keep their turns."""
    present = encounter.present
    assert present
    if name == present.name:
        return encounter
    waits = not encounter.acted and encounter.stops_at(present)
    if encounter.next_place_of_use(name) is None:
        return _in_next_round(encounter, name, play, waits)
    encounter = replace(encounter, queue=(present, *encounter.queue)) if waits else rounds.leave(encounter, play)
    place = encounter.next_place_of_use(name)
    assert place
    while (first := encounter.queue[0]) is not place and not encounter.stops_at(first):
        encounter = rounds.leave(rounds.enter(encounter, first, play), play)
    if foe := _first_foe_before(encounter, place):
        when = f" ({foe.label})" * bool(foe.label)
        raise Illegal(
            f"{foe.name} acts before {name} in {encounter.round_name}{when}. End that turn first.", rule=ORDER_RULE
        )
    return rounds.enter(encounter, place, play)


def _in_next_round(encounter: Encounter, name: str, play: Rolling, waits: bool) -> Encounter:
    """An order that is settled anew takes dice or declarations, so only the GM starts its next round."""
    spent = f"{name} has no turn left in this round"
    if first := encounter.present if waits else next(filter(encounter.stops_at, encounter.queue), None):
        raise Illegal(f"{spent}, and {first.name} is still to act.", rule=ORDER_RULE)
    if encounter.game.encounter.each_round:
        raise Illegal(f"{spent}. End the turn, or give initiative, to start the next.", rule=ORDER_RULE)
    encounter = rounds.end_turn(encounter, play)
    if encounter.turn != name and encounter.next_place_of_use(name) is None:
        raise Illegal(f"{name} cannot act in round {encounter.round}.", rule=ORDER_RULE)
    return called_on(encounter, name, play)


def _first_foe_before(encounter: Encounter, place: Place) -> Place | None:
    side = encounter.combatants[place.name].side
    for each in encounter.queue[: encounter.queue.index(place)]:
        together = each.moment is not None and each.moment == place.moment
        if not together and encounter.combatants[each.name].side != side and encounter.stops_at(each):
            return each
    return None


def having_acted(encounter: Encounter, name: str) -> Encounter:
    """Outside a fight, whoever acts first has the turn."""
    if encounter.present is None and (place := encounter.first_place(name)):
        encounter = encounter.pointing_at(place)
    return replace(encounter, acted=tuple(dict.fromkeys((*encounter.acted, name))), played=True)


def next_turn_of(encounter: Encounter, name: str, play: Rolling) -> Encounter:
    """Let the turns go by until this one's comes round."""
    for _ in range(2 * len(encounter.places)):
        if (encounter := rounds.end_turn(encounter, play)).turn == name:
            break
    return encounter
