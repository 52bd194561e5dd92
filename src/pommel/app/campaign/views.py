"""A table as it stands."""

from fractions import Fraction
from typing import Any

from msgspec import Struct

from pommel.app.campaign.session import TableSession
from pommel.errors import BadInput, quoted
from pommel.storage.records import Entry, Member


class WeaponView(Struct, frozen=True):
    id: str
    weapon: str
    loaded: int | None
    status: tuple[str, ...]


class CharacterView(Struct, frozen=True, kw_only=True):
    """`weapon` is the one that an attack uses unless told. `state` is all that the game keeps of it."""

    name: str
    hp: Fraction | None
    max_hp: Fraction | None
    nonlethal: Fraction
    down: bool
    conditions: tuple[str, ...]
    condition_names: tuple[str, ...]
    status: tuple[str, ...]
    weapon: str
    weapons: tuple[WeaponView, ...]
    ammunition: dict[str, int]
    options: dict[str, str]
    state: dict[str, Any]


class TableView(Struct, frozen=True, kw_only=True):
    """`characters` are in turn order."""

    game: str
    round: int
    turn: str
    characters: tuple[CharacterView, ...]
    rulings: dict[str, str]
    imports: tuple[str, ...]


class Log(Struct, frozen=True):
    """The latest entries, oldest first. `version` rises with every change, undo and redo included."""

    version: int
    can_redo: bool
    entries: tuple[Entry, ...]


def view(at: TableSession) -> TableView:
    order, settings = at.ledger.order, at.ledger.settings
    return TableView(
        game=at.game.id,
        round=order.round,
        turn=order.turn,
        characters=tuple(_character(at, member) for member in at.members()),
        rulings=settings.rulings,
        imports=tuple(each.name for each in settings.figures),
    )


def log(at: TableSession, last: int) -> Log:
    if not isinstance(last, int) or last < 0:
        raise BadInput(f"--last: {quoted(last)} is not a number of entries.", field="last")
    return Log(at.ledger.version, at.ledger.can_redo, at.ledger.log(min(last, at.ledger.head)))


def _character(at: TableSession, member: Member) -> CharacterView:
    sheet, creature = member.sheet, at.creature(member)
    texts = {item.id: item.id for item in creature.items} | {each.id: each.weapon for each in sheet.weapons}
    weapons = [
        WeaponView(id, texts[id], item.loaded if item else None, tuple(item.status()) if item else ())
        for id in dict.fromkeys((*(each.id for each in sheet.weapons), *texts))
        for item in [creature.item(id)]
    ]
    return CharacterView(
        name=sheet.name,
        hp=creature.hp,
        max_hp=at.fresh(sheet).hp,
        nonlethal=creature.nonlethal or Fraction(0),
        down=creature.down,
        conditions=tuple(map(str, creature.conditions)),
        condition_names=tuple(each.name for each in creature.conditions),
        status=tuple(creature.status()),
        weapon=member.weapon or (weapons[0].id if weapons else ""),
        weapons=tuple(weapons),
        ammunition=dict(creature.stock),
        options=sheet.options,
        state=member.state,
    )
