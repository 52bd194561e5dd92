"""Changing those who are seated: their options, points, weapons, ammunition and side."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from pommel.app.campaign import characters, checks, creatures, points
from pommel.app.campaign.groups import Seated
from pommel.app.campaign.narration import listed
from pommel.app.campaign.seating import side_called
from pommel.app.campaign.session import TableSession
from pommel.catalog.characters import character_keys
from pommel.catalog.rows import name_key
from pommel.errors import BadInput, quoted
from pommel.kernel.character import Carried, Character
from pommel.kernel.game import AnyCreature
from pommel.kernel.options import Side, field_named
from pommel.messages import Mention, Message
from pommel.parsing.documents import key_of
from pommel.storage.records import Entry, Member


class Edit(Struct, frozen=True):
    """A weapon's options go to the `weapons` named, if they are carried, or to new ones of those names; with none
    named, to the one last used. `side` is None to leave it, and empty for none."""

    options: Mapping[str, object]
    weapons: Sequence[str] = ()
    drop: Sequence[str] = ()
    unset: Sequence[str] = ()
    ammunition: object = None
    side: str | None = None


def edit(session: TableSession, word: str, change: Edit) -> Entry:
    names = Seated(session).group(word)
    said, details = list[str](), list[str]()
    for name in names:
        own, kept = _edit(session, session.members[name], change)
        said += own
        details += characters.kept_for_attacks(session, kept)
    if change.side is not None:
        session.resort_sides()
    return session.record(
        f"Edited {listed(names)}: {', '.join(dict.fromkeys(said))}", details=[*dict.fromkeys(details)]
    )


def _edit(session: TableSession, member: Member, change: Edit) -> tuple[list[str], list[Carried]]:
    """Gives what was changed, in words, and the weapons that have been given options."""
    given, options = points.take_points(session, change.options)
    emptied = [name for name, value in options.items() if _empties(session, name, value)]
    personal, of_attack = characters.split_options(session, {k: v for k, v in options.items() if k not in emptied})
    character = _unset(session, member.sheet, change.unset, emptied)
    character, creature, said = _dropped(character, session.creature(member), change.drop)
    named = {word: characters.find_weapon(character, word) if of_attack else None for word in change.weapons}
    changed = list(filter(None, named.values())) if named else _last_used(session, member, character, of_attack)
    new = [word for word in change.weapons if not named[word]]
    more = characters.from_options(session, character.name, personal, new, of_attack, change.ammunition)
    character, kept = characters.merged(session, character, more), list(more.weapons)
    checks.check_new_weapons(session, character, len(more.weapons))
    character = characters.with_lines_corrected(session, character, len(more.weapons))
    if changed:
        own = characters.from_options(session, character.name, {}, ["weapon"], of_attack).weapons[0].options
        checks.check_carried_weapons(session, character, creature, changed, own)
        character = characters.with_weapon_options(character, changed, own)
        opening = characters.opening_options(session, own)
        creature = creatures.with_weapon_state(session, character, creature, changed, opening)
        kept += [Carried(each.id, own) for each in changed]
        said += [f"{each.id} {key} {text}" for each in changed for key, text in own.items()]
    said += given.said() + [f"{key} {text}" for key, text in (more.options | more.ammunition).items()]
    said += [f"no longer has {key}" for key in member.sheet.options if key not in character.options]
    said += [f"takes {each.weapon}" for each in more.weapons]
    if change.side is not None:
        member = replace(member, side=side_called(session, change.side))
        said.append(f"side {member.side or 'none'}")
    if not said:
        raise BadInput("Say what to change: an option, a weapon, ammunition or a side.")
    character = points.with_full_points(session, character, given)
    creature = points.with_present_points(session, creature, member.sheet, character, given)
    character, creature = checks.ready_to_save(session, character, creature)
    last_used = member.weapon if characters.find_weapon(character, member.weapon) else ""
    before, member = session.creature(member), replace(member, sheet=character, weapon=last_used)
    member, creature = points.with_reserves(session, member, creature, given)
    if "hp" in given.present or creature.hp != before.hp:
        creature = session.game.encounter.hit_points_set(session.combatant(member, creature))
    session.save(member, creature)
    return said, kept


def _empties(session: TableSession, name: str, value: object) -> bool:
    """Whether it gives nothing, or `none`, for a list."""
    field = session.fields.get(key_of(name)) or character_keys(session.situation).get(key_of(name))
    words = value if isinstance(value, list | tuple) else [value]
    return bool(field and field.many) and all(str(each).strip().lower() in ("", "none", "-") for each in words)


def _unset(session: TableSession, character: Character, unset: Sequence[str], emptied: Sequence[str]) -> Character:
    options = dict(character.options)
    for name in (*[part for each in unset for part in each.split(",")], *emptied):
        key = key_of(name) if key_of(name) in options else field_named(session.situation, name).key
        if options.pop(key, None) is None:
            has = ", ".join(character.options) or "none"
            raise BadInput(f"{character.name} has no {quoted(key)} to take away. Its options: {has}.", field="unset")
    return replace(character, options=options)


def _dropped(
    character: Character, creature: AnyCreature, words: Sequence[str]
) -> tuple[Character, AnyCreature, list[str]]:
    said = []
    for word in words:
        gone = _item_called(character, creature, word)
        if part := next((each for each in character.weapons if each.id == gone), None):
            weapons = characters.with_part_changed(character.weapons, part, "")
            character = replace(character, weapons=tuple(each for each in weapons if each.id != gone))
        creature = creature.without_item(gone)
        said.append(f"drops {gone}")
    return character, creature, said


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
