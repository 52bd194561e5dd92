"""The GM's hand on the order of play: initiative, moving people, and passing the turn."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from pommel.app.campaign.groups import Seated
from pommel.app.campaign.narration import happenings, listed, stand_ins, whose_turn
from pommel.app.campaign.session import TableSession
from pommel.app.sources import texts
from pommel.dice.source import Source
from pommel.encounter import initiative, moving, rounds
from pommel.encounter.state import Encounter
from pommel.errors import BadInput, quoted
from pommel.kernel.encounter import Status
from pommel.messages import Message
from pommel.storage.records import Entry

_SHOWN_PLACES = 30


def end_turn(session: TableSession, word: str, source: Source) -> Entry:
    """With a name or a group, the turns go by until all of theirs have."""
    encounter, play = session.encounter, session.rolling(source)
    waiting = set(Seated(session).group(word)) if word else set()
    if waiting and not encounter.present:
        encounter = encounter.pointing_at(next(each for each in encounter.places if each.name in waiting))
    encounter = rounds.started(encounter)
    still = {each.name for each in encounter.queue} | {encounter.turn}
    if encounter.is_fight and waiting and not waiting & still:
        raise BadInput(f"The turn of {listed(sorted(waiting))} is over, and {encounter.turn} has it now.", field="name")
    ended, waiting = list[str](), waiting & still or waiting
    for _ in range(2 * len(encounter.places)):
        ended.append(encounter.turn)
        before, encounter = encounter, rounds.end_turn(encounter, play)
        waiting -= {before.turn} | _passed_over(before, encounter)
        if not waiting:
            break
    source.finish()
    session.encounter, ended = encounter, list(dict.fromkeys(ended))
    text = f"{listed(ended)} {'ends the turn' if len(ended) == 1 else 'end their turns'}; {whose_turn(encounter)}"
    details = happenings(play, encounter)
    if encounter.rolled and encounter.game.encounter.each_round and encounter.round != before.round:
        details.append(_order(encounter))
    return session.record(text, details=details)


def _passed_over(before: Encounter, after: Encounter) -> set[str]:
    if after.round == before.round:
        return {each.name for each in before.queue if each not in after.queue and each is not after.present}
    return {each.name for each in before.queue} | after.over


def roll_initiative(
    session: TableSession,
    totals: Mapping[str, object] | Sequence[str] | str,
    source: Source,
    *,
    only: Sequence[str],
    together: Sequence[str],
    surprised: Sequence[str],
    surprise: bool,
) -> Entry:
    names, play, passing = Seated(session), session.rolling(source), session.rolling()
    call = initiative.Call(_given(names, totals), list(map(names.group, together)), names.each(surprised), surprise)
    rounds.started(session.encounter)
    if only:
        encounter = initiative.join_late(session.encounter, names.each(only), call, play, passing)
    else:
        encounter = initiative.roll_initiative(session.encounter, call, play, passing)
    source.finish()
    warnings, session.encounter = [] if only else _cut_short(session.encounter, encounter), encounter
    details = [*warnings, *happenings(play, encounter), *stand_ins(play), *happenings(passing, encounter)]
    return session.record(f"{_order(encounter)} {whose_turn(encounter)}", details=details)


def _cut_short(before: Encounter, after: Encounter) -> list[str]:
    """What the GM may not have meant by rolling in the middle of a fight."""
    if not (before.is_fight and (before.played or before.round > 1)):
        return []
    if not before.game.encounter.each_round:
        return [Message("This starts the fight afresh. To bring in latecomers, undo it and give {only}.")]
    places = [*[before.present] * (not before.acted), *before.queue] if after.round != before.round else []
    idle = list(dict.fromkeys([each.name for each in places if each and before.stops_at(each)]))
    return [f"{listed(idle)} had yet to act in {before.round_name}."] * bool(idle)


def _given(names: Seated, totals: Mapping[str, object] | Sequence[str] | str) -> dict[str, str]:
    """A name that is given by itself outranks its group."""
    pairs = totals.items() if isinstance(totals, Mapping) else [each.rpartition("=")[::2] for each in texts(totals)]
    given: dict[bool, dict[str, str]] = {False: {}, True: {}}
    for word, value in pairs:
        if not (word and (text := str(value).strip())):
            raise BadInput(f"Give {quoted(word or value)} with a total, as in NAME=17.", field="totals")
        for name in names.group(word):
            if given[names.is_single(word)].setdefault(name, text) != text:
                raise BadInput(f"{name} is given two totals.", field="totals")
    return given[False] | given[True]


def _order(encounter: Encounter) -> str:
    able = [each for each in encounter.regular_places if encounter.status(each.name) is not Status.OUT]
    runs = [
        listed([each.name for each in places]) + f" ({label})" * bool(label)
        for label, places in groupby(able, lambda each: each.label)
    ]
    more = f"; and {len(runs) - _SHOWN_PLACES} more" * (len(runs) > _SHOWN_PLACES)
    return f"Initiative: {'; '.join(runs[:_SHOWN_PLACES])}{more}."


def end_fight(session: TableSession) -> Entry:
    session.encounter = encounter = rounds.reconciled(initiative.end_fight(session.encounter), session.rolling())
    left = [(each.name, ", ".join(map(str, each.creature.conditions))) for each in encounter.still_in()]
    return session.record("The fight is over", details=[f"{name} is still {text}." for name, text in left if text])


def reorder(session: TableSession, words: Sequence[str], before: str, after: str) -> Entry:
    names, play, order = Seated(session), session.rolling(), session.encounter.order
    if before and after:
        raise BadInput(Message("Give {before} or {after}, not both."), field="before")
    moved = names.groups(words)
    anchors = sorted(names.group(before or after), key=order.index) if before or after else []
    seen = set(anchors)
    for name in moved:
        if name in seen:
            raise BadInput(f"{name} is named twice, and has one place in the order.", field="name")
        seen.add(name)
    where = {"before": anchors[0]} if before else {"after": anchors[-1]} if after else {}
    had, session.encounter = session.encounter.turn, moving.moved(session.encounter, moved, play, **where)
    encounter = session.encounter
    passed = f"; {whose_turn(encounter)}" * (encounter.turn != had)
    return session.record(f"Turn order: {', '.join(encounter.order)}{passed}", details=happenings(play, encounter))


def give_turn(session: TableSession, word: str, source: Source) -> Entry:
    group, play, encounter = Seated(session).group(word), session.rolling(source), session.encounter
    coming = [each.name for each in (*encounter.queue, *encounter.later, *encounter.places) if each.name in group]
    name = encounter.turn if encounter.turn in group else coming[0]
    session.encounter = encounter = moving.given_turn(encounter, name, play)
    source.finish()
    return session.record(f"It is {name}'s turn, in {encounter.round_name}", details=happenings(play, encounter))
