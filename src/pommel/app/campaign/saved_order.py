"""An encounter's order of play, to and from a table's records. What follows from whose turn it is goes unsaved."""

from msgspec.structs import replace

from pommel.encounter.state import Encounter
from pommel.errors import BadSave
from pommel.kernel.encounter import Place
from pommel.storage.ledger import Ledger
from pommel.storage.records import Initiative, Progress


def opened(encounter: Encounter, ledger: Ledger) -> Encounter:
    order, initiative = ledger.order, ledger.initiative
    if fault := order.fault(initiative):
        raise BadSave(f"The table is damaged and was left untouched: {fault}.")
    places = initiative.places if initiative else tuple(map(Place, order.names))
    encounter = replace(encounter, places=places, round=order.round, acted=order.acted, played=order.played)
    if initiative:
        encounter = replace(encounter, rolled=True, later=initiative.later)
    present = encounter.first_place(order.turn) if order.at is None else places[order.at]
    encounter = replace(encounter.pointing_at(present) if present else encounter, standing=frozenset(order.standing))
    if progress := order.progress:
        queue = tuple([places[at] for at in progress.queue])
        return replace(encounter, queue=queue, begun=frozenset(progress.begun), over=frozenset(progress.over))
    return encounter


def save(encounter: Encounter, ledger: Ledger) -> None:
    present, places = encounter.present, encounter.places
    ledger.initiative = Initiative(places, encounter.later) if encounter.rolled else None
    ledger.order = replace(
        ledger.order,
        names=tuple(encounter.combatants if encounter.rolled else encounter.order),
        turn=encounter.turn,
        round=encounter.round,
        acted=encounter.acted,
        played=encounter.played,
        at=places.index(present) if present and present is not encounter.first_place(present.name) else None,
        standing=tuple(sorted(encounter.standing)),
        progress=_progress(encounter),
    )


def _progress(encounter: Encounter) -> Progress | None:
    usual = encounter.pointing_at(encounter.present) if encounter.present else encounter
    if (usual.queue, usual.begun, usual.over) == (encounter.queue, encounter.begun, encounter.over):
        return None
    numbers = {place: at for at, place in enumerate(encounter.places)}
    queue = tuple([numbers[place] for place in encounter.queue])
    return Progress(queue, tuple(sorted(encounter.begun)), tuple(sorted(encounter.over)))
