"""A table as it stands."""

from fractions import Fraction

from msgspec import Struct

from pommel.app.campaign.session import TableSession
from pommel.errors import BadInput, quoted
from pommel.messages import Message
from pommel.storage.records import Entry, JsonObject, Member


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
    state: JsonObject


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


def view(session: TableSession) -> TableView:
    order, settings = session.ledger.order, session.ledger.settings
    return TableView(
        game=session.game.id,
        round=order.round,
        turn=order.turn,
        characters=tuple(_character(session, member) for member in session.members()),
        rulings=settings.rulings,
        imports=tuple(each.name for each in settings.figures),
    )


def log(session: TableSession, last: int) -> Log:
    if not isinstance(last, int) or last < 0:
        raise BadInput(Message("{last}: {} is not a number of entries.", quoted(last)), field="last")
    return Log(session.ledger.version, session.ledger.can_redo, session.ledger.log(min(last, session.ledger.head)))


def _character(session: TableSession, member: Member) -> CharacterView:
    character, creature = member.sheet, session.creature(member)
    texts = {item.id: item.id for item in creature.items} | {each.id: each.weapon for each in character.weapons}
    weapons = [
        WeaponView(id, texts[id], item.loaded if item else None, tuple(item.status()) if item else ())
        for id in dict.fromkeys((*(each.id for each in character.weapons), *texts))
        for item in [creature.item(id)]
    ]
    return CharacterView(
        name=character.name,
        hp=creature.hp,
        max_hp=session.fresh(character).hp,
        nonlethal=creature.nonlethal or Fraction(0),
        down=creature.down,
        conditions=tuple(map(str, creature.conditions)),
        condition_names=tuple(each.name for each in creature.conditions),
        status=tuple(creature.status()),
        weapon=member.weapon or (weapons[0].id if weapons else ""),
        weapons=tuple(weapons),
        ammunition=dict(creature.stock),
        options=character.options,
        state=member.state,
    )
