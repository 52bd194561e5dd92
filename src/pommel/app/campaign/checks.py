"""Refusing, as a character is seated or changed, what would be lost or would fail in a fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from pommel.app.campaign import characters
from pommel.app.campaign.dry_run import flaw_in
from pommel.app.campaign.session import TableSession
from pommel.catalog.characters import character_keys
from pommel.errors import BadInput
from pommel.kernel import codec
from pommel.kernel.character import Carried, Character
from pommel.kernel.options import Side, fields
from pommel.kernel.state import Creature
from pommel.storage.records import Member


def ready(at: TableSession, sheet: Character, creature: Creature[Any]) -> tuple[Character, Creature[Any]]:
    """The sheet and the state to save."""
    lasting = characters.lasting(at, sheet)
    if not sheet.weapons and (idle := sheet.options.keys() - lasting.options.keys()):
        flag = character_keys(at.kind)[min(idle)].flag
        raise BadInput(f"{flag} is about weapons, and {sheet.name} has none. Give them with --attack.", field=min(idle))
    creature = characters.outfitted(at, sheet, creature)
    if flaw := flaw_in(at, lasting, creature):
        raise BadInput(f"{sheet.name}: {flaw}", field=flaw.field)
    return lasting, creature


def check_weapon_options(at: TableSession, weapons: Sequence[Carried]) -> None:
    """A weapon keeps options for all its attacks, so none may describe one moment, or speak for every target."""
    for carried in weapons:
        for field in (fields(at.kind)[name] for name in carried.options):
            if field.option.side is Side.TARGET:
                message = f"{field.name} describes a target, not {carried.weapon}. Put it above [[weapons]]."
                raise BadInput(message, field=field.name)
            if field.option.side is Side.SCENE and field.option.opening:
                message = f"{field.flag} describes one moment, so {carried.weapon} cannot keep it."
                raise BadInput(f"{message} Give it to `table attack`.", field=field.name)


def check_new_weapons(at: TableSession, sheet: Character, count: int) -> None:
    """Refuse a flag for the state of its last `count` weapons that changes none, such as `--loaded` for a sword."""
    new = sheet.weapons[len(sheet.weapons) - count :]
    check_weapon_options(at, new)

    def state(given: Mapping[str, str]) -> Creature[Any]:
        return characters.outfitted(at, characters.rearmed(sheet, new, given), at.game.creature())

    for name, text in characters.opening(at, new[0].options if new else {}).items():
        if text != "no":
            _check_bearing(at, sheet, new, name, text, state)


def check_carried_weapons(
    at: TableSession, sheet: Character, creature: Creature[Any], changed: Sequence[Carried], options: Mapping[str, str]
) -> None:
    """Likewise for weapons that it has already. A flag may be set again, but to clear one must really clear it."""
    check_weapon_options(at, [replace(each, options=dict(options)) for each in changed])

    def state(start: Creature[Any], given: Mapping[str, str]) -> Creature[Any]:
        return characters.outfitted(at, sheet, characters.opened(at, sheet, start, changed, given))

    for name, text in characters.opening(at, options).items():
        _check_bearing(at, sheet, changed, name, text, partial(state, creature if text == "no" else at.game.creature()))


def _check_bearing(
    at: TableSession,
    sheet: Character,
    weapons: Sequence[Carried],
    name: str,
    text: str,
    state: Callable[[Mapping[str, str]], Creature[Any]],
) -> None:
    """An option that gives the same state as its opposite does nothing."""
    field, opposite = fields(at.kind)[name], {"yes": "no", "no": "yes", "0": "1"}.get(text, "0")
    if field.kind not in ("flag", "whole") or state({name: text}) != state({name: opposite}):
        return
    which = " or ".join(each.id for each in weapons)
    if text == "no":
        message = f"{field.as_typed(False)} cannot change {which}. Use a procedure, or drop it and add it anew."
    else:
        message = f"{field.flag} cannot change {which}{', with that ammunition given' * bool(sheet.ammunition)}."
    raise BadInput(message, field=name)


def check_still_usable(before: TableSession, after: TableSession, source: str) -> None:
    """Refuse figures that would take from someone a weapon, or anything else that its sheet names."""
    for member in {codec.dumps(replace(each.sheet, name="")): each for each in after.members()}.values():
        if (error := _refusal(after, member)) and not _refusal(before, member):
            raise BadInput(f"With {source}, {member.sheet.name} could not play. Edit it first. {error}")


def _refusal(at: TableSession, member: Member) -> BadInput | None:
    try:
        ready(at, member.sheet, at.creature(member))
    except BadInput as error:
        return error
    return None
