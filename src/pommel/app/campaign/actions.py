"""Attacks and procedures between a table's characters."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pommel.app.attack import Result, act
from pommel.app.campaign.participants import DOWN, Cast, borrowed, prepare
from pommel.app.campaign.session import TableSession
from pommel.app.prepared import Start
from pommel.app.sources import many
from pommel.dice.source import Source
from pommel.errors import Illegal
from pommel.kernel.game import Procedure
from pommel.kernel.referee import OVERRULE_ALL
from pommel.kernel.state import Creature, Scene
from pommel.kernel.steps import ACTOR, Note, shown


def play(
    at: TableSession,
    names: Sequence[str],
    weapon: str,
    options: Mapping[str, Any],
    procedure: Procedure[Any] | None = None,
    turn: bool = False,
    rolled: tuple[Source, str] | None = None,
) -> Result:
    """`rolled` is the dice, if some were used before the action, and how those fell."""
    source, earlier = rolled or (at.dice(options), "")
    cast, start = prepare(at, names, weapon, options, procedure)
    prepared, turn, notes = start.prepared, start.is_turn(turn), list(borrowed(cast, start))
    if cast.doer:
        cast, start = _take_turn(at, cast, start, turn, many(options.get("overrule")), notes)
    if earlier:
        notes.append(Note("assumed", "amount", earlier))
    result, scene = act(start.noting(*notes), source, turn=turn, roll_over=False)
    clock = cast.actor.sheet.name if cast.actor else at.ledger.order.turn
    for index, member in cast.parts().items():
        wielded = index == ACTOR and (procedure is None or procedure.name == "wield")
        owned = wielded and any(each.id == prepared.weapon for each in member.sheet.weapons)
        at.save(member, scene.who(index), clock, weapon=prepared.weapon if owned else member.weapon)
    overruled = tuple(f"{note.id}: {note.text}" for note in result.notes if note.kind == "overruled")
    details = (earlier,) * bool(earlier) + tuple(effect.text for effect in result.effects)
    at.ledger.record(_summary(cast, result, scene, procedure), overruled, details)
    return result


def _take_turn(
    at: TableSession, cast: Cast, start: Start, turn: bool, overrule: Sequence[str], notes: list[Note]
) -> tuple[Cast, Start]:
    """Anyone may act at any time. Whoever acts first has the turn, and someone who acts out of order,
    with their last turn ended and spent, starts a fresh one."""
    assert cast.doer
    name, order, index = cast.doer.sheet.name, at.ledger.order, ACTOR if cast.doer is cast.actor else 0
    if start.scene.who(index).down:
        if DOWN not in overrule and OVERRULE_ALL not in overrule:
            raise Illegal(f"{name} is down.", rule=DOWN)
        notes.append(Note("overruled", DOWN, f"{name} is down."))
    at.ledger.order = replace(order, turn=order.turn or name, acted=tuple(dict.fromkeys((*order.acted, name))))
    if not (cast.doer.ended and start.is_stuck(turn)):
        return cast, start
    start = start.moved_to(start.scene.with_target(at.game.begin_turn(start.scene.who(index)), index))
    notes.append(Note("assumed", "new-turn", f"{name} starts a new turn, out of order"))
    doer = replace(cast.doer, ended=False)
    return Cast(doer, doer, cast.targets) if index == ACTOR else Cast(doer, cast.actor, (doer,)), start


def standing(name: str, creature: Creature[Any]) -> str:
    if creature.hp is None:
        return ""
    buffer = (creature.endurance() or 0) - creature.hp
    before = f", with {shown(buffer)} points to lose first" * (buffer > 0)
    return f"{name} {'is down, at' if creature.down else 'has'} {shown(creature.hp)} hp{before}"


def _summary(cast: Cast, result: Result, scene: Scene[Any], procedure: Procedure[Any] | None) -> str:
    targets = ", ".join(each.sheet.name for each in cast.targets if each != cast.doer)
    outcomes = ", ".join(event.outcome for event in result.events if event.outcome) or "no attack"
    if procedure is None and cast.doer:
        text = f"{cast.doer.sheet.name} attacks {targets} with {result.weapon}: {outcomes}"
    else:
        against = f" against {targets}" if cast.doer and targets else ""
        what = next((event.title for event in result.events if event.title), procedure.name if procedure else "")
        text = f"{(cast.doer or cast.targets[0]).sheet.name}: {what}{against} ({outcomes})"
    for index, member in (*enumerate(cast.targets), (ACTOR, cast.actor)):
        harms = [harm.amount for event in result.events for harm in event.harm if harm.to == index]
        if member and harms:
            name = member.sheet.name
            text += f"; {shown(sum(harms))} damage, {standing(name, scene.who(index)) or f'to {name}'}"
    return text
