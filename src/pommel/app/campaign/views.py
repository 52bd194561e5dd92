"""A table as it stands."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from pommel.app.campaign.groups import Seated
from pommel.app.campaign.session import TableSession
from pommel.errors import BadInput, quoted
from pommel.kernel.steps import Amount
from pommel.messages import Message
from pommel.storage.records import Entry, JsonObject


class WeaponView(Struct, frozen=True):
    id: str
    weapon: str
    loaded: int | None
    status: tuple[str, ...]


class PoolView(Struct, frozen=True):
    """Points of one kind. Temporary ones have no `full`."""

    name: str
    present: Amount
    full: Amount | None


class CharacterView(Struct, frozen=True, kw_only=True):
    """`points` are in the order lost, and then any that damage does not come off. `weapon` is the one that an attack
    uses unless told, and `initiative` has the label of each of its places. `state` is all that the game keeps of it."""

    name: str
    side: str
    initiative: tuple[str, ...]
    hp: Fraction | None
    max_hp: Fraction | None
    points: tuple[PoolView, ...]
    nonlethal: Fraction
    armor_class: dict[str, Amount]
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
    """`characters` are in turn order, and `waiting` names each place still to come in this round. In a `fight` the
    order binds. A surprise round is round 0."""

    game: str
    round: int
    turn: str
    waiting: tuple[str, ...]
    fight: bool
    characters: tuple[CharacterView, ...]
    rulings: dict[str, str]
    imports: tuple[str, ...]


class Log(Struct, frozen=True):
    """The latest entries, oldest first. `version` rises with every change, undo and redo included."""

    version: int
    can_redo: bool
    entries: tuple[Entry, ...]


def view(session: TableSession, words: Sequence[str] = ()) -> TableView:
    """Of everyone, or of those named."""
    encounter, settings = session.encounter, session.ledger.settings
    labels: dict[str, list[str]] = {name: [] for name in encounter.order}
    for place in encounter.regular_places:
        labels[place.name] += [place.label] * bool(place.label)
    wanted = set(Seated(session).each(words)) if words else labels
    return TableView(
        game=session.game.id,
        round=encounter.round,
        turn=encounter.turn,
        waiting=tuple([place.name for place in encounter.queue]),
        fight=encounter.is_fight,
        characters=tuple([_character(session, name, each) for name, each in labels.items() if name in wanted]),
        rulings=settings.rulings,
        imports=tuple(each.name for each in settings.figures),
    )


def log(session: TableSession, last: int) -> Log:
    if not isinstance(last, int) or last < 0:
        raise BadInput(Message("{last}: {} is not a number of entries.", quoted(last)), field="last")
    return Log(session.ledger.version, session.ledger.can_redo, session.ledger.log(min(last, session.ledger.head)))


def _character(session: TableSession, name: str, labels: Sequence[str]) -> CharacterView:
    member, who, game = session.members[name], session.encounter.combatants[name], session.game
    character, creature, fresh = member.sheet, who.creature, game.as_target(who.situation)
    texts = {item.id: item.id for item in creature.items} | {each.id: each.weapon for each in character.weapons}
    weapons = [
        WeaponView(id, texts[id], item.loaded if item else None, tuple(item.status()) if item else ())
        for id in dict.fromkeys((*(each.id for each in character.weapons), *texts))
        for item in [creature.item(id)]
    ]
    full = {
        pool: game.encounter.full_points(who, on_sheet)
        for pool in game.pools
        if pool not in game.temporary_pools and (on_sheet := getattr(fresh, pool)) is not None
    }
    pools = [PoolView(pool, getattr(creature, pool), full.get(pool)) for pool in game.pools]
    reserves = [PoolView(pool, *points) for pool, points in game.encounter.reserves(who).items()]
    return CharacterView(
        name=name,
        side=member.side,
        initiative=tuple(labels),
        hp=creature.hp,
        max_hp=Fraction(full["hp"]) if "hp" in full else None,
        points=tuple(
            [each for each in pools + reserves if each.present or each.full or (each.name == "hp" and fresh.hp)]
        ),
        nonlethal=creature.nonlethal or Fraction(0),
        armor_class=dict(game.encounter.armor_class(session.referee, who)),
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
