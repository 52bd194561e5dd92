"""Who is at the table, in what order, and with what on their sheets."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from pommel.app.campaign import characters, checks, creatures, turns
from pommel.app.campaign.session import TableSession
from pommel.app.sources import character_from
from pommel.catalog.characters import checked_name
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, TooLarge, quoted
from pommel.kernel.character import Carried, Character
from pommel.kernel.game import AnyCreature
from pommel.kernel.options import Side
from pommel.messages import Mention, Message
from pommel.storage.records import Entry, Member

MAX_CHARACTERS = 500


def has_file_ending(word: str) -> bool:
    """As `hero.toml`, `HERO.TOML` and `hero.tolm` have, and `Dr.Vex` has not."""
    return re.search(r"\.(?:[a-z]\w*|[A-Z]{2,}|(?i:toml))~?\s*$", word) is not None


def add(
    session: TableSession,
    name: str,
    file: object,
    count: int,
    weapons: Sequence[str],
    ammunition: object,
    options: Mapping[str, object],
) -> Entry:
    """Each file gives `count` characters, and all of them share the other options."""
    files = (file or [None]) if isinstance(file, list | tuple) else [file]
    _check_newcomers(session, name, len(files), count)
    personal, of_attack = characters.split_options(session, options)
    if of_attack and not weapons:
        raise BadInput(Message("{} describes an attack. Give one with {attack}.", Mention(next(iter(of_attack)))))
    seated, details = list[str](), list[str]()
    for each in files:
        character = character_from(session.library, each) or Character("")
        character = replace(character, name=checked_name(name or character.name))
        more = characters.from_options(session, character.name, personal, weapons, of_attack, ammunition)
        checks.check_weapon_options(session, character.weapons)
        character = characters.merged(session, character, more)
        checks.check_new_weapons(session, character, len(more.weapons))
        names = _seat(session, character, count)
        seated += names if count < 7 else [f"{names[0]} to {names[-1]}"]
        details += _kept_for_attacks(session, more.weapons)
        scores = session.builder(character).seeming_scores()
        details += [Message("{}: {}.", character.name, note.text) for note in scores]
    return session.ledger.record(f"Added {', '.join(seated)}", details=tuple(dict.fromkeys(details)))


def _check_newcomers(session: TableSession, name: str, files: int, count: int) -> None:
    if not isinstance(count, int) or count < 1:
        raise BadInput(Message("{count}: {} is not a number from 1 up.", quoted(count)), field="count")
    if len(session.ledger.order.names) + count * files > MAX_CHARACTERS:
        raise TooLarge(f"A table seats {MAX_CHARACTERS} at most.", field="count")
    if has_file_ending(str(name)):
        message = f"{quoted(name)} looks like a file, and is given as a name. In a name, put a space after the dot."
        raise BadInput(message, field="name")
    if name and files > 1:
        raise BadInput(f"{quoted(name)} cannot name {files} files. Leave it out, or add them apart.", field="name")


def _seat(session: TableSession, character: Character, count: int) -> list[str]:
    character, creature = checks.ready_to_save(session, character, session.fresh(character))
    if count == 1 and session.ledger.has(character.name):
        raise BadInput(f"{character.name} is at the table already. Choose another name.", field="name")
    numbered = (f"{character.name}{number}" for number in range(1, 2 * MAX_CHARACTERS))
    free = (each for each in numbered if not session.ledger.has(each))
    names = [character.name] if count == 1 else [next(free) for _ in range(count)]
    for each in names:
        session.save(Member(replace(character, name=each), {}), creature)
    order = session.ledger.order
    session.ledger.order = replace(order, names=(*order.names, *names))
    return names


def _kept_for_attacks(session: TableSession, weapons: Sequence[Carried]) -> list[str]:
    return [
        Message("Every attack with {} has {}.", each.weapon, Mention(name, text))
        for each in weapons
        for name, text in each.options.items()
        if session.fields[name].option.side is Side.SCENE
    ]


def edit(
    session: TableSession,
    name: str,
    weapons: Sequence[str],
    drop: Sequence[str],
    ammunition: object,
    options: Mapping[str, object],
) -> Entry:
    """New hit points are both its present and its full ones. A weapon's options go to the weapons named, if it
    carries them, or to new ones of those names; with none named, to the one last used."""
    member = session.ledger.member(name)
    character, creature = member.sheet, session.creature(member)
    personal, of_attack = characters.split_options(session, options)
    said: list[str] = []
    for word in drop:
        gone = _item_called(character, creature, word)
        character = replace(character, weapons=tuple(each for each in character.weapons if each.id != gone))
        creature, said = creature.without_item(gone), [*said, f"drops {gone}"]
    named = {word: characters.find_weapon(character, word) if of_attack else None for word in weapons}
    changed = list(filter(None, named.values())) if named else _last_used(session, member, character, of_attack)
    new = [word for word in weapons if not named[word]]
    more = characters.from_options(session, character.name, personal, new, of_attack, ammunition)
    character, kept = characters.merged(session, character, more), list(more.weapons)
    checks.check_new_weapons(session, character, len(more.weapons))
    if changed:
        given = characters.from_options(session, character.name, {}, ["weapon"], of_attack).weapons[0].options
        checks.check_carried_weapons(session, character, creature, changed, given)
        character = characters.with_weapon_options(character, changed, given)
        opening = characters.opening_options(session, given)
        creature = creatures.with_weapon_state(session, character, creature, changed, opening)
        kept += [Carried(each.id, given) for each in changed]
        said += [f"{each.id} {key} {text}" for each in changed for key, text in given.items()]
    said += [f"{key} {text}" for key, text in (more.options | more.ammunition).items()]
    said += [f"no longer has {key}" for key in member.sheet.options if key not in character.options]
    said += [f"takes {each.weapon}" for each in more.weapons]
    if not said:
        raise BadInput("Say what to change: an option, a weapon or ammunition.")
    creature = creatures.refreshed(session, creature, member.sheet, character, more.options)
    character, creature = checks.ready_to_save(session, character, creature)
    last_used = member.weapon if characters.find_weapon(character, member.weapon) else ""
    session.save(replace(member, sheet=character, weapon=last_used), creature)
    details = tuple(_kept_for_attacks(session, kept))
    return session.ledger.record(f"Edited {character.name}: {', '.join(said)}", details=details)


def _item_called(character: Character, creature: AnyCreature, name: str) -> str:
    """The id of a weapon on its sheet, or of one that it has come by in play."""
    if carried := characters.find_weapon(character, name):
        return carried.id
    ids: list[str] = [each.id for each in creature.items if name_key(each.id) == name_key(name)]
    if not ids:
        raise BadInput(f"{character.name} has no {quoted(name)}.", field="drop")
    return ids[0]


def _last_used(
    session: TableSession, member: Member, character: Character, of_attack: Mapping[str, object]
) -> list[Carried]:
    for name in of_attack:
        if not character.weapons or session.fields[name].option.side is Side.SCENE:
            remedy = "so name its weapon. For a condition, use `table condition`."
            raise BadInput(Message("{} describes an attack, {}", Mention(name), remedy))
    return [characters.find_weapon(character, member.weapon) or character.weapons[0]] if of_attack else []


def remove(session: TableSession, names: Sequence[str]) -> Entry:
    """If one of them has the turn, it passes on first."""
    gone, details = list(dict.fromkeys(session.ledger.member(name).sheet.name for name in names)), list[str]()
    for _ in gone:
        if session.ledger.order.turn in gone:
            details += turns.pass_turn(session, session.ledger.order.turn, session.dice())
    for name in gone:
        session.ledger.drop(name)
    order = session.ledger.order
    left, acted = (tuple(name for name in each if name not in gone) for each in (order.names, order.acted))
    session.ledger.order = replace(order, names=left, acted=acted, turn=order.turn if order.turn in left else "")
    for member in session.members():
        creature = session.creature(member)
        orphaned = [replace(each, source="") if each.source in gone else each for each in creature.conditions]
        session.save(member, replace(creature, conditions=tuple(orphaned)))
    return session.ledger.record(f"Removed {', '.join(gone)}", details=tuple(details))


def reorder(session: TableSession, names: Sequence[str]) -> Entry:
    """These first, and the rest as they were. Before anyone has acted, the first has the turn."""
    order, first = session.ledger.order, [session.ledger.member(name).sheet.name for name in names]
    if twice := next((name for name in first if first.count(name) > 1), None):
        raise BadInput(f"{twice} is named twice, and has one place in the order.", field="name")
    ordered = tuple(dict.fromkeys((*first, *order.names)))
    session.ledger.order = replace(order, names=ordered)
    return session.ledger.record(f"Turn order: {', '.join(ordered)}")
