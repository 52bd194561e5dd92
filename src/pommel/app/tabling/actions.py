"""Attacks, procedures and the passing of turns, between a table's characters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pommel.app.acting import Result, act, settled
from pommel.app.request import Request, read_flags
from pommel.app.sources import many, read_rulings
from pommel.app.stage import Stage
from pommel.app.tabling.sitting import Sitting
from pommel.errors import BadInput, Illegal, PommelError
from pommel.kernel.game import Procedure
from pommel.kernel.referee import OVERRULE_ALL
from pommel.kernel.rolling import Rolling
from pommel.kernel.state import Creature, Scene
from pommel.kernel.steps import ACTOR, Note, shown
from pommel.table.records import Entry, Member

DOWN = "down"
"""What a GM overrules to let someone act with no hit points left."""


class Cast(Struct, frozen=True):
    """Who plays each part of a scene. `doer` is the one whose action it is, if anyone's."""

    doer: Member | None
    actor: Member | None
    targets: tuple[Member, ...]


def cast_for(at: Sitting, names: Sequence[str], procedure: Procedure[Any] | None) -> Cast:
    first, *rest = members = [at.ledger.member(name) for name in names]
    if len({each.sheet.name for each in members}) < len(members):
        raise BadInput("Someone is named twice. No one is their own target.", field="target")
    if procedure and procedure.by_target:
        sources = [each.source for each in at.creature(first).conditions if each.source != first.sheet.name]
        return Cast(first, rest[0] if rest else at.ledger.member(sources[0]) if sources else None, (first,))
    if not rest and procedure and procedure.targeted and procedure.weapon != "needed":
        held = [each for each in at.members() if _holds(at, first, each)] if procedure.follows else []
        return Cast(first, first, (held[0],)) if held else Cast(None, None, (first,))
    if not rest and (procedure is None or procedure.targeted):
        raise BadInput(f"Name a target for {first.sheet.name}.", field="target")
    return Cast(first, first, tuple(rest))


def _holds(at: Sitting, holder: Member, other: Member) -> bool:
    return other != holder and any(each.source == holder.sheet.name for each in at.creature(other).conditions)


def stage_for(
    at: Sitting, cast: Cast, weapon: str, given: Mapping[str, Any], procedure: Procedure[Any] | None
) -> Stage:
    """With no weapon named, the one last used; for a procedure, the first that it can be done with."""
    options = {key: value for key, value in given.items() if key not in ("seed", "dice")}
    overrule = tuple(rule for rule in many(options.pop("overrule", None)) if rule != DOWN)
    rulings, also = read_rulings(options.pop("rulings", None)), many(options.pop("also", None))
    kind, blank = procedure.options if procedure else at.game.situation, at.game.creature()
    if len(also) > max(len(cast.targets) - 1, 0):
        raise BadInput("Each --also gives options for one further target, so name that many.", field="also")
    extras = [each if isinstance(each, Mapping) else read_flags(kind, each) for each in also]
    extras += [{}] * (len(cast.targets) - 1 - len(extras))
    target, *others = [at.creature(each) for each in cast.targets] or [blank]
    wielder = cast.actor or cast.targets[0]
    request: Request = at.request(
        options=options,
        rulings=rulings,
        overrule=overrule,
        attacker=wielder.sheet,
        versus=cast.targets[0].sheet if cast.targets else None,
        also=tuple((each.sheet, extra) for each, extra in zip(cast.targets[1:], extras, strict=True)),
        scene=Scene(at.creature(cast.actor) if cast.actor else blank, target, tuple(others)),
    )
    if weapon or (procedure and procedure.weapon != "needed"):
        return Stage(replace(request, weapon=weapon), procedure)
    owned = list(dict.fromkeys(filter(None, (wielder.weapon, *(each.id for each in wielder.sheet.weapons)))))
    if not owned:
        raise BadInput(
            f"{wielder.sheet.name} has no weapon. Name one with --weapon, or give one with `table edit`.",
            field="weapon",
        )
    for id in owned if procedure else ():
        with suppress(PommelError):
            if not (stage := Stage(replace(request, weapon=id), procedure)).is_stuck(stage.start, False):
                return stage
    return Stage(replace(request, weapon=owned[0]), procedure)


def play(
    at: Sitting,
    names: Sequence[str],
    weapon: str,
    options: Mapping[str, Any],
    procedure: Procedure[Any] | None = None,
    turn: bool = False,
) -> Result:
    cast = cast_for(at, names, procedure)
    stage = stage_for(at, cast, weapon, options, procedure)
    turn = procedure is None and (turn or stage.bout.whole_turn)
    if cast.doer:
        cast = _take_turn(at, cast, stage, turn, many(options.get("overrule")))
    result, scene = act(stage, at.dice(options), turn=turn, roll_over=False)
    source = cast.actor.sheet.name if cast.actor else at.ledger.order.turn
    for index, member in ((ACTOR, cast.actor), *enumerate(cast.targets)):
        if member:
            wielded = index == ACTOR and (procedure is None or procedure.name == "wield")
            owned = wielded and any(each.id == stage.weapon for each in member.sheet.weapons)
            at.save(member, scene.who(index), source, weapon=stage.weapon if owned else member.weapon)
    overruled = tuple(f"{note.id}: {note.text}" for note in result.notes if note.kind == "overruled")
    details = tuple(effect.text for effect in result.effects)
    at.ledger.record(_summary(cast, result, scene, procedure), overruled, details)
    return result


def _take_turn(at: Sitting, cast: Cast, stage: Stage, turn: bool, overrule: Sequence[str]) -> Cast:
    """Anyone may act at any time. Whoever acts first has the turn, and someone who acts out of order,
    with their last turn ended and spent, starts a fresh one."""
    assert cast.doer
    name, order, index = cast.doer.sheet.name, at.ledger.order, ACTOR if cast.doer is cast.actor else 0
    if stage.start.who(index).down:
        if DOWN not in overrule and OVERRULE_ALL not in overrule:
            raise Illegal(f"{name} is down.", rule=DOWN)
        stage.notes[Note("overruled", DOWN, f"{name} is down.")] = None
    at.ledger.order = replace(order, turn=order.turn or name, acted=tuple(dict.fromkeys((*order.acted, name))))
    if not (cast.doer.ended and stage.is_stuck(stage.start, turn)):
        return cast
    stage.start = stage.start.with_target(at.game.begin_turn(stage.start.who(index)), index)
    stage.notes[Note("assumed", "new-turn", f"{name} starts a new turn, out of order")] = None
    doer = replace(cast.doer, ended=False)
    return Cast(doer, doer, cast.targets) if index == ACTOR else Cast(doer, cast.actor, (doer,))


def _standing(name: str, creature: Creature[Any]) -> str:
    if creature.hp is None:
        return ""
    return f"{name} {'is down, at' if creature.down else 'has'} {shown(creature.hp)} hp"


def _summary(cast: Cast, result: Result, scene: Scene[Any], procedure: Procedure[Any] | None) -> str:
    targets = ", ".join(each.sheet.name for each in cast.targets if each != cast.doer)
    outcomes = ", ".join(event.outcome for event in result.events if event.outcome) or "no attack"
    if procedure is None and cast.doer:
        text = f"{cast.doer.sheet.name} attacks {targets} with {result.weapon}: {outcomes}"
    else:
        against = f" against {targets}" if cast.doer and targets else ""
        what = f"{procedure.name if procedure else ''} {result.weapon}".rstrip()
        text = f"{(cast.doer or cast.targets[0]).sheet.name}, {what}{against}: {outcomes}"
    for index, member in (*enumerate(cast.targets), (ACTOR, cast.actor)):
        taken = sum(harm.amount for event in result.events for harm in event.harm if harm.to == index)
        if member and taken:
            name = member.sheet.name
            text += f"; {shown(taken)} damage, {_standing(name, scene.who(index)) or f'to {name}'}"
    return text


def end_turn(at: Sitting, name: str, options: Mapping[str, Any]) -> Entry:
    """The next in order who is not down takes over. Those passed over still bleed, and their durations run."""
    order = at.ledger.order
    if not order.names:
        raise BadInput("No one is at the table yet. Add someone with `pommel table add`.")
    members = {each.sheet.name: each for each in at.members()}
    creatures = {each: at.creature(member) for each, member in members.items()}
    ending = current = at.ledger.member(name).sheet.name if name else order.turn or order.names[0]
    source, round, details = at.dice(options), order.round, list[str]()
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
        tick(current, False)
        armorer = at.armorer(members[current].sheet)
        rolling = Rolling(armorer.referee.house, source)
        after = at.game.linger(creatures[current], armorer.plain, rolling)
        creatures[current] = at.game.begin_turn(settled(Scene(at.game.creature(), after), rolling).target)
        ended.discard(current)
        rolling.begin("")
        for event in rolling.events:
            standing = _standing(current, creatures[current])
            details += [
                f"{event.title}: {current} takes {shown(harm.amount)}; {standing}".rstrip("; ") + "."
                for harm in event.harm
            ]
            details += [effect.text for effect in event.effects]
        if not creatures[current].down:
            break
    source.finish()
    for each, member in members.items():
        at.save(member, creatures[each], ended=each in ended)
    at.ledger.order = replace(at.ledger.order, turn=current, round=round, acted=())
    return at.ledger.record(f"{ending} ends the turn; {current} is next, in round {round}", details=tuple(details))
