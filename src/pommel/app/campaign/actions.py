"""Attacks and procedures between a table's characters."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.app.attack import Result, act
from pommel.app.campaign.health import hit_points_left
from pommel.app.campaign.participants import DOWN, Participants, borrowed_weapon_notes, prepare
from pommel.app.campaign.session import TableSession
from pommel.app.prepared import Start
from pommel.app.sources import texts
from pommel.dice.source import Source
from pommel.errors import Illegal
from pommel.kernel.game import AnyProcedure, AnyScene
from pommel.kernel.referee import OVERRULE_ALL
from pommel.kernel.steps import ACTOR, TARGET, Note, shown
from pommel.messages import Message


def play(
    session: TableSession,
    names: Sequence[str],
    weapon: str,
    options: Mapping[str, object],
    source: Source,
    procedure: AnyProcedure | None = None,
    *,
    turn: bool = False,
    rolled: tuple[str, ...] = (),
) -> Result:
    """`rolled` says how any dice fell that were used before the action."""
    participants, start = prepare(session, names, weapon, options, procedure)
    turn, start = start.is_turn(turn), start.noting(*borrowed_weapon_notes(participants, start))
    participants, start = _take_turn(session, participants, start, turn, texts(options.get("overrule")))
    start = start.noting(*[Note("assumed", "amount", text) for text in rolled])
    result, scene = act(start, source, turn=turn, roll_over=False)
    clock = participants.actor.sheet.name if participants.actor else session.ledger.order.turn
    for index, member in participants.by_position().items():
        wielded = index == ACTOR and (procedure is None or procedure.name == "wield")
        if wielded and any(each.id == start.prepared.weapon for each in member.sheet.weapons):
            member = replace(member, weapon=start.prepared.weapon)
        session.save(member, scene.who(index), clock)
    overruled = tuple(Message("{}: {}", note.id, note.text) for note in result.notes if note.kind == "overruled")
    details = rolled + tuple(effect.text for effect in result.effects)
    session.ledger.record(_summary(participants, result, scene, procedure), overruled, details)
    return result


def _take_turn(
    session: TableSession, participants: Participants, start: Start, turn: bool, overrule: Sequence[str]
) -> tuple[Participants, Start]:
    """Anyone may act at any time. Whoever acts first has the turn, and someone who acts out of order,
    with their last turn ended and spent, starts a fresh one."""
    doer, order = participants.doer, session.ledger.order
    if doer is None:
        return participants, start
    name, index = doer.sheet.name, ACTOR if doer is participants.actor else TARGET
    if start.scene.who(index).down:
        if DOWN not in overrule and OVERRULE_ALL not in overrule:
            raise Illegal(f"{name} is down.", rule=DOWN)
        start = start.noting(Note("overruled", DOWN, f"{name} is down."))
    session.ledger.order = replace(order, turn=order.turn or name, acted=tuple(dict.fromkeys((*order.acted, name))))
    if not (doer.ended and start.is_stuck(turn)):
        return participants, start
    start = start.moved_to(start.scene.with_target(session.game.begin_turn(start.scene.who(index)), index))
    start = start.noting(Note("assumed", "new-turn", f"{name} starts a new turn, out of order"))
    doer = replace(doer, ended=False)
    if index == ACTOR:
        return replace(participants, doer=doer, actor=doer), start
    return replace(participants, doer=doer, targets=(doer,)), start


def _summary(participants: Participants, result: Result, scene: AnyScene, procedure: AnyProcedure | None) -> str:
    doer = participants.doer
    targets = ", ".join(each.sheet.name for each in participants.targets if each != doer)
    outcomes = ", ".join(event.outcome for event in result.events if event.outcome) or "no attack"
    if procedure is None and doer:
        text = f"{doer.sheet.name} attacks {targets} with {result.weapon}: {outcomes}"
    else:
        against = f" against {targets}" if doer and targets else ""
        what = next((event.title for event in result.events if event.title), procedure.name if procedure else "")
        text = f"{(doer or participants.targets[0]).sheet.name}: {what}{against} ({outcomes})"
    for index, member in (*enumerate(participants.targets), (ACTOR, participants.actor)):
        harms = [harm.amount for event in result.events for harm in event.harm if harm.to == index]
        if member and harms:
            name = member.sheet.name
            text += f"; {shown(sum(harms))} damage, {hit_points_left(name, scene.who(index)) or f'to {name}'}"
    return text
