"""The passing of turns."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from pommel.app.attack import settled
from pommel.app.campaign.actions import standing
from pommel.app.campaign.session import TableSession
from pommel.dice.source import Source
from pommel.errors import BadInput
from pommel.kernel.rolling import Rolling
from pommel.kernel.state import Scene
from pommel.kernel.steps import shown
from pommel.storage.records import Entry


def end_turn(at: TableSession, name: str, options: Mapping[str, Any]) -> Entry:
    order = at.ledger.order
    if not order.names:
        raise BadInput("No one is at the table yet. Add someone with `pommel table add`.")
    ending, source = at.ledger.member(name).sheet.name if name else order.turn or order.names[0], at.dice(options)
    details = pass_turn(at, ending, source)
    source.finish()
    order = at.ledger.order
    return at.ledger.record(
        f"{ending} ends the turn; {order.turn} is next, in round {order.round}", details=tuple(details)
    )


def pass_turn(at: TableSession, current: str, source: Source) -> list[str]:
    """The next in order who is not down takes over. Those passed over still bleed, and their durations run.
    Gives what happened on the way."""
    order, members = at.ledger.order, {each.sheet.name: each for each in at.members()}
    creatures = {each: at.creature(member) for each, member in members.items()}
    round, details = order.round, list[str]()
    ended = {each for each, member in members.items() if member.ended} | set(order.acted)

    def tick(whose: str, turn_end: bool) -> None:
        for each, creature in creatures.items():
            creatures[each] = ticked = creature.ticked(whose, turn_end=turn_end)
            details.extend(
                f"{each} is no longer {was.name}." for was in creature.conditions if not ticked.condition(was.name)
            )

    for _ in order.names:
        creatures[current] = at.game.end_turn(creatures[current])
        tick(current, True)
        place = order.names.index(current) + 1
        current, round = order.names[place % len(order.names)], round + place // len(order.names)
        builder = at.builder(members[current].sheet)
        rolling = Rolling(builder.referee.house, source)
        after = at.game.conditions.linger(rolling, builder.plain, creatures[current])
        creatures[current] = settled(Scene(at.game.creature(), after), rolling).target
        ended.discard(current)
        rolling.begin("")
        for event in rolling.events:
            details += [f"{event.title}: {current} takes {shown(harm.amount)}." for harm in event.harm]
            details += [effect.text for effect in event.effects]
        details += [f"Assumed: {note.text}." for note in rolling.notes if note.kind == "assumed"]
        if any(event.harm for event in rolling.events) and (left := standing(current, creatures[current])):
            details.append(f"{left}.")
        tick(current, False)  # After its damage, so that a condition of so many rounds deals it as many times.
        creatures[current] = at.game.begin_turn(creatures[current])
        if not creatures[current].down:
            break
    for each, member in members.items():
        at.save(member, creatures[each], ended=each in ended)
    at.ledger.order = replace(at.ledger.order, turn=current, round=round, acted=())
    return details
