"""Several exchanges as one result, and as one entry of the log."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pommel.app.attack import Result
from pommel.app.campaign.exchanges import Exchange, Playing
from pommel.app.campaign.narration import damage_told, listed
from pommel.kernel.rolling import Event
from pommel.kernel.steps import ACTOR, ATTACK_OUTCOMES, HITS, TARGET, Amount, Note, shown
from pommel.messages import Message


def merged(playing: Playing, notes: Iterable[Note]) -> Result:
    """The figures that a result gives for its target are for the first. Each event says whom it is `by`."""
    exchanges = playing.exchanges
    results = [each.result for each in exchanges]
    numbers = {name: at for at, name in enumerate(dict.fromkeys(name for each in results for name in each.targets))}
    events = [
        _renumbered(event, [numbers[name] for name in each.result.targets], each.doer)
        for each in exchanges
        for event in each.result.events
    ]
    at_first = [each for each in results if each.targets[0] == results[0].targets[0]]
    harms = [harm for event in events for harm in event.harm if harm.to == TARGET]
    outcomes = [each.outcome for each in at_first]
    result = replace(
        results[-1],
        weapon=results[0].weapon,
        outcome=max(outcomes, key=ATTACK_OUTCOMES.index) if set(outcomes) <= set(ATTACK_OUTCOMES) else outcomes[-1],
        damage=sum([harm.amount for harm in harms]),
        nonlethal=sum([harm.nonlethal for harm in harms]),
        steps=tuple([step for each in results for step in each.steps]),
        effects=tuple([effect for each in results for effect in each.effects]),
        events=tuple(events),
        targets=tuple(numbers),
        ammunition_spent=sum([each.ammunition_spent for each in results]),
        notes=tuple(dict.fromkeys([*_lasting_notes(exchanges), *notes])),
        dice=playing.entries(),
        hp_left=at_first[-1].hp_left,
    )
    return replace(result, summary=_headline(playing, result)) if len(exchanges) > 1 else result


def _lasting_notes(exchanges: Sequence[Exchange]) -> Iterable[Note]:
    """A turn that went on against someone else did not stop, and an option has no bearing only if it never has."""
    idle = [{note for note in each.result.notes if note.kind == "not-applied" and note.options} for each in exchanges]
    always = set.intersection(*[{note.options for note in each} for each in idle])
    for at, each in enumerate(exchanges):
        for note in each.result.notes:
            stopped = (note.kind, note.id) == ("assumed", "down") and len(exchanges) > 1
            if not stopped and (note not in idle[at] or note.options in always):
                yield note


def _renumbered(event: Event, numbers: Sequence[int], by: str) -> Event:
    def now(to: int) -> int:
        return ACTOR if to == ACTOR else numbers[to]

    return replace(event, to=now(event.to), harm=tuple([replace(each, to=now(each.to)) for each in event.harm]), by=by)


def recorded(playing: Playing, result: Result, details: Sequence[str]) -> None:
    exchanges, lines = playing.exchanges, list(details)
    for each in playing.lines:
        if isinstance(each, str):
            lines.append(each)
        elif len(exchanges) == 1:
            lines += [effect.text for effect in each.result.effects]
        else:
            lines += [each.text, *[Message("  {}", effect.text) for effect in each.result.effects]]
    overruled = [Message("{}: {}", note.id, note.text) for note in result.notes if note.kind == "overruled"]
    text = result.summary or exchanges[0].text
    playing.session.record(text, overruled, lines)


def _headline(playing: Playing, result: Result) -> str:
    doers = list(dict.fromkeys([each.doer for each in playing.exchanges if each.doer]))
    outcomes = [event.outcome for event in result.events if event.outcome]
    if playing.procedure:
        counts = ", ".join(f"{count} {outcome}" for outcome, count in Counter(outcomes).items())
        text = f"{listed(doers or result.targets)}: {playing.procedure.name} ({counts})"
    else:
        attacks = [each for each in outcomes if each in ATTACK_OUTCOMES]
        hits = f"{sum(each in HITS for each in attacks)} of {len(attacks)} hit" if attacks else "no attack"
        text = f"{listed(doers)} attack{'s' * (len(doers) == 1)} {listed(result.targets)}: {hits}"
    taken: dict[str, Amount] = {}
    for harm in [harm for event in result.events for harm in event.harm if harm.to != ACTOR]:
        taken[result.targets[harm.to]] = taken.get(result.targets[harm.to], 0) + harm.amount
    session = playing.session
    if taken and (playing.procedure or len(taken) > 2):
        down = [name for name in taken if session.encounter.creature(name).down]
        return f"{text}; {shown(sum(taken.values()))} damage in all" + f"; down: {listed(down)}" * bool(down)
    for name, amount in taken.items():
        text += f"; {damage_told(session.game, name, session.encounter.creature(name), amount)}"
    return text
