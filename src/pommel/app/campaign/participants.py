"""Who plays which part in an action at the table, and with what."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from pommel.app.campaign import characters
from pommel.app.campaign.dry_run import rehearsed
from pommel.app.campaign.session import TableSession
from pommel.app.prepared import Start, start_of
from pommel.app.request import Request, read_flags
from pommel.app.sources import many, read_rulings
from pommel.errors import BadInput, PommelError
from pommel.kernel.game import Procedure
from pommel.kernel.options import Side, Situation, field_named
from pommel.kernel.state import Scene
from pommel.kernel.steps import ACTOR, Note
from pommel.storage.records import Member

DOWN = "down"
"""What a GM overrules to let someone act with no hit points left."""


class Cast(Struct, frozen=True):
    """Who plays each part of a scene. `doer` is the one whose action it is, if anyone's."""

    doer: Member | None
    actor: Member | None
    targets: tuple[Member, ...]

    def parts(self) -> dict[int, Member]:
        """Each by its place in the scene."""
        return ({ACTOR: self.actor} if self.actor else {}) | dict(enumerate(self.targets))


def prepare(
    at: TableSession, names: Sequence[str], weapon: str, given: Mapping[str, Any], procedure: Procedure[Any] | None
) -> tuple[Cast, Start]:
    """A name that a procedure has no use for is refused."""
    cast, start = _first_possible(at, names, weapon, given, procedure)
    if procedure and len(names) > 1 + (procedure.targeted and not procedure.by_target):
        last = at.ledger.member(names[-1])
        fewer = {**given, "also": many(given.get("also"))[: max(len(names) - 3, 0)]}
        if _is_idle(last, (cast, start), partial(_first_possible, at, names[:-1], weapon, fewer, procedure)):
            raise BadInput(f"{procedure.name} has no part for {last.sheet.name}. Leave that name out.", field="target")
    return cast, start


def _is_idle(member: Member, with_it: tuple[Cast, Start], without: Callable[[], tuple[Cast, Start]]) -> bool:
    """Whether the same things happen without this member, on the best dice and on the worst."""
    with suppress(PommelError):
        fewer = without()
        return member not in fewer[0].parts().values() and _effects(*with_it) == _effects(*fewer)
    return False


def _effects(cast: Cast, start: Start) -> list[tuple[object, ...]]:
    """For each extreme of the dice, the events and whoever is changed by them."""
    return [
        (
            events,
            {each.sheet.name: end.who(at) for at, each in cast.parts().items() if end.who(at) != start.scene.who(at)},
        )
        for events, end in (rehearsed(start, high=high) for high in (True, False))
    ]


def _first_possible(
    at: TableSession, names: Sequence[str], weapon: str, given: Mapping[str, Any], procedure: Procedure[Any] | None
) -> tuple[Cast, Start]:
    """Where a procedure's weapon or other party is not named, the first with which it can be done."""
    readings = [(cast, id) for cast in _casts(at, names, procedure) for id in _weapons(cast, weapon, procedure)]
    for cast, id in readings if len(readings) > 1 else ():
        with suppress(PommelError):
            start = _start(at, cast, id, given, procedure)
            if not start.is_stuck(False):
                return cast, start
    return readings[0][0], _start(at, *readings[0], given, procedure)


def _casts(at: TableSession, names: Sequence[str], procedure: Procedure[Any] | None) -> list[Cast]:
    first, *rest = members = [at.ledger.member(name) for name in names]
    if len({each.sheet.name for each in members}) < len(members):
        raise BadInput("Someone is named twice. No one is their own target.", field="target")
    if procedure and procedure.by_target:
        holders = rest[:1] or [each for each in at.members() if _holds(at, each, first)]
        return [Cast(first, holder, (first,)) for holder in holders] or [Cast(first, None, (first,))]
    if not rest and procedure and procedure.targeted and procedure.weapon != "needed":
        held = [each for each in at.members() if _holds(at, first, each)] if procedure.follows else []
        return [Cast(first, first, (each,)) for each in held] or [Cast(None, None, (first,))]
    if not rest and (procedure is None or procedure.targeted):
        raise BadInput(f"Name a target for {first.sheet.name}.", field="target")
    return [Cast(first, first, tuple(rest))]


def _holds(at: TableSession, holder: Member, other: Member) -> bool:
    return other != holder and any(each.source == holder.sheet.name for each in at.creature(other).conditions)


def _weapons(cast: Cast, named: str, procedure: Procedure[Any] | None) -> list[str]:
    """With none named, an attack takes the one last used, and a procedure may take any."""
    wielder = cast.actor or cast.targets[0]
    if named or (procedure and procedure.weapon != "needed"):
        name, mark, flags = named.partition(" --")
        carried = characters.owned(wielder.sheet, name)
        return [carried.id + mark + flags if carried else named]
    owned = list(dict.fromkeys(filter(None, (wielder.weapon, *(each.id for each in wielder.sheet.weapons)))))
    if not owned:
        message = f"{wielder.sheet.name} has no weapon. Name one with --weapon, or give one with `table edit`."
        raise BadInput(message, field="weapon")
    return owned if procedure else owned[:1]


def _check_not_kept(at: TableSession, kind: type[Situation], options: Mapping[str, Any]) -> None:
    """Refuse options for what the table keeps of a target: its name, and its points of any kind."""
    blank = at.game.as_target(at.kind())
    for name, value in options.items():
        field = field_named(kind, "target_name" if name == "name" else name)
        if value is None or field.option.side is not Side.TARGET or field.name in at.game.defenses:
            continue
        if field.name == "target_name":
            raise BadInput(f"The table knows everyone's name, so leave out {field.flag}.", field=field.name)
        values: tuple[Any, Any] = field.read(value), field.option.high or field.default
        if any(at.game.as_target(kind(**{field.attribute: each})) != blank for each in values):
            message = f"The table knows everyone's hit points, so leave out {field.flag}."
            raise BadInput(f"{message} Change them with damage, heal or edit.", field=field.name)


def _start(
    at: TableSession, cast: Cast, weapon: str, given: Mapping[str, Any], procedure: Procedure[Any] | None
) -> Start:
    options = {key: value for key, value in given.items() if key not in ("seed", "dice")}
    overrule = tuple(rule for rule in many(options.pop("overrule", None)) if rule != DOWN)
    rulings, also = read_rulings(options.pop("rulings", None)), many(options.pop("also", None))
    kind, blank = procedure.options if procedure else at.game.situation, at.game.creature()
    if len(also) > max(len(cast.targets) - 1, 0):
        raise BadInput("Each --also gives options for one further target, so name that many.", field="also")
    extras = [each if isinstance(each, Mapping) else read_flags(kind, each) for each in also]
    for each in options, *extras:
        _check_not_kept(at, kind, each)
    extras += [{}] * (len(cast.targets) - 1 - len(extras))
    target, *others = [at.creature(each) for each in cast.targets] or [blank]
    wielder = cast.actor or cast.targets[0]
    request: Request = at.request(
        weapon=weapon,
        options=options,
        rulings=rulings,
        overrule=overrule,
        attacker=wielder.sheet,
        versus=cast.targets[0].sheet if cast.targets else None,
        also=tuple((each.sheet, extra) for each, extra in zip(cast.targets[1:], extras, strict=True)),
        scene=Scene(at.creature(cast.actor) if cast.actor else blank, target, tuple(others)),
    )
    return start_of(request, procedure)


def borrowed(cast: Cast, start: Start) -> tuple[Note, ...]:
    """A note, if the weapon is not the actor's own."""
    weapon, sheet = start.prepared.weapon, cast.actor and cast.actor.sheet
    if not (weapon and sheet) or any(each.id == weapon for each in sheet.weapons):
        return ()
    return (Note("assumed", "weapon", f"{weapon} is not among {sheet.name}'s weapons, and is taken to be at hand"),)
