"""The passing of turns."""

from msgspec.structs import replace

from pommel.app.attack import settled
from pommel.app.campaign.health import hit_points_left
from pommel.app.campaign.session import TableSession
from pommel.dice.source import Source
from pommel.errors import BadInput
from pommel.kernel.character import Character
from pommel.kernel.game import AnyCreature
from pommel.kernel.rolling import Rolling
from pommel.kernel.state import Scene
from pommel.kernel.steps import shown
from pommel.messages import Message
from pommel.storage.records import Entry


def end_turn(session: TableSession, name: str, source: Source) -> Entry:
    order = session.ledger.order
    if not order.names:
        raise BadInput("No one is at the table yet. Add someone with `pommel table add`.")
    ending = session.ledger.member(name).sheet.name if name else order.turn or order.names[0]
    details = pass_turn(session, ending, source)
    source.finish()
    order = session.ledger.order
    text = f"{ending} ends the turn; {order.turn} is next, in round {order.round}"
    return session.ledger.record(text, details=tuple(details))


def pass_turn(session: TableSession, current: str, source: Source) -> list[str]:
    """The next in order who is not down takes over. Those passed over still bleed, and their durations run.
    Gives what happened on the way."""
    order, members = session.ledger.order, {each.sheet.name: each for each in session.members()}
    creatures = {each: session.creature(member) for each, member in members.items()}
    round, details = order.round, list[str]()
    ended = {each for each, member in members.items() if member.ended} | set(order.acted)

    def tick(whose: str, turn_end: bool) -> None:
        for each, creature in creatures.items():
            creatures[each] = ticked = creature.ticked(whose, turn_end=turn_end)
            details.extend(
                f"{each} is no longer {was.name}." for was in creature.conditions if not ticked.condition(was.name)
            )

    for _ in order.names:
        creatures[current] = session.game.end_turn(creatures[current])
        tick(current, True)
        place = order.names.index(current) + 1
        current, round = order.names[place % len(order.names)], round + place // len(order.names)
        creatures[current], happened = _lingering_damage(session, members[current].sheet, creatures[current], source)
        details += happened
        ended.discard(current)
        tick(current, False)  # After its damage, so that a condition of so many rounds deals it as many times.
        creatures[current] = session.game.begin_turn(creatures[current])
        if not creatures[current].down:
            break
    for each, member in members.items():
        session.save(replace(member, ended=each in ended), creatures[each])
    session.ledger.order = replace(session.ledger.order, turn=current, round=round, acted=())
    return details


def _lingering_damage(
    session: TableSession, character: Character, creature: AnyCreature, source: Source
) -> tuple[AnyCreature, list[str]]:
    """The creature after what is due as its turn starts, and what happened to it."""
    builder = session.builder(character)
    rolling = Rolling(builder.referee.house, source)
    creature = session.game.conditions.linger(rolling, builder.plain, creature)
    creature = settled(Scene(session.game.creature(), creature), rolling).target
    rolling.begin("")
    details: list[str] = []
    for event in rolling.events:
        details += [f"{event.title}: {character.name} takes {shown(harm.amount)}." for harm in event.harm]
        details += [effect.text for effect in event.effects]
    details += [Message("Assumed: {}.", note.text) for note in rolling.notes if note.kind == "assumed"]
    if any(event.harm for event in rolling.events) and (left := hit_points_left(character.name, creature)):
        details.append(f"{left}.")
    return creature, details
