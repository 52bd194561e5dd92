"""Who is at the table, and changes to them that no rule decides."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from pommel.app.campaign import characters, checks, turns
from pommel.app.campaign.session import TableSession
from pommel.app.sources import character_from, many
from pommel.catalog.characters import checked_name
from pommel.catalog.rows import name_key
from pommel.dice.evaluate import Thrown, evaluate
from pommel.dice.notation import parse
from pommel.dice.pool import formula
from pommel.dice.source import Source
from pommel.errors import BadInput, TooLarge, quoted
from pommel.kernel.character import Carried, Character
from pommel.kernel.options import MAX_HIT_POINTS, Side, fields
from pommel.kernel.state import Condition
from pommel.kernel.steps import shown
from pommel.parsing import cells
from pommel.storage.records import Entry, Member

MAX_CHARACTERS = 500
MAX_ROUNDS = 100_000


def has_file_ending(word: str) -> bool:
    """As `hero.toml`, `HERO.TOML` and `hero.tolm` have, and `Dr.Vex` has not."""
    return re.search(r"\.(?:[a-z]\w*|[A-Z]{2,}|(?i:toml))~?\s*$", word) is not None


def add(
    at: TableSession, name: str, file: Any, count: int, weapons: Any, ammunition: Any, options: Mapping[str, Any]
) -> Entry:
    """Each file gives `count` characters, and all of them share the other options."""
    files = (file or [None]) if isinstance(file, list | tuple) else [file]
    if not isinstance(count, int) or count < 1:
        raise BadInput(f"--count: {quoted(count)} is not a number from 1 up.", field="count")
    if len(at.ledger.order.names) + count * len(files) > MAX_CHARACTERS:
        raise TooLarge(f"A table seats {MAX_CHARACTERS} at most.", field="count")
    if has_file_ending(str(name)):
        message = f"{quoted(name)} looks like a file, and is given as a name. In a name, put a space after the dot."
        raise BadInput(message, field="name")
    if name and len(files) > 1:
        raise BadInput(f"{quoted(name)} cannot name {len(files)} files. Leave it out, or add them apart.", field="name")
    personal, arming = characters.parted(at, options)
    if arming and not weapons:
        raise BadInput(f"{fields(at.kind)[next(iter(arming))].flag} describes an attack. Give one with --attack.")
    seated, details = list[str](), list[str]()
    for each in files:
        sheet = character_from(at.library, each) or Character("")
        sheet = replace(sheet, name=checked_name(name or sheet.name))
        more = characters.described(at, sheet.name, personal, weapons, arming, ammunition)
        checks.check_weapon_options(at, sheet.weapons)
        sheet = characters.merged(at, sheet, more)
        checks.check_new_weapons(at, sheet, len(more.weapons))
        names = _seat(at, sheet, count)
        seated += names if count < 7 else [f"{names[0]} to {names[-1]}"]
        details += _kept_for_attacks(at, more.weapons)
        details += [f"{sheet.name}: {note.text}." for note in at.builder(sheet).seeming_scores()]
    return at.ledger.record(f"Added {', '.join(seated)}", details=tuple(dict.fromkeys(details)))


def _seat(at: TableSession, sheet: Character, count: int) -> list[str]:
    sheet, creature = checks.ready(at, sheet, at.fresh(sheet))
    if count == 1 and at.ledger.has(sheet.name):
        raise BadInput(f"{sheet.name} is at the table already. Choose another name.", field="name")
    numbered = (f"{sheet.name}{number}" for number in range(1, 2 * MAX_CHARACTERS))
    free = (each for each in numbered if not at.ledger.has(each))
    names = [sheet.name] if count == 1 else [next(free) for _ in range(count)]
    for each in names:
        at.save(Member(replace(sheet, name=each), {}), creature)
    order = at.ledger.order
    at.ledger.order = replace(order, names=(*order.names, *names))
    return names


def _kept_for_attacks(at: TableSession, weapons: Sequence[Carried]) -> list[str]:
    return [
        f"Every attack with {each.weapon} has {field.flag} {text}."
        for each in weapons
        for name, text in each.options.items()
        if (field := fields(at.kind)[name]).option.side is Side.SCENE
    ]


def edit(at: TableSession, name: str, weapons: Any, drop: Any, ammunition: Any, options: Mapping[str, Any]) -> Entry:
    """New hit points are both its present and its full ones. A weapon's options go to the weapons named, if it
    carries them, or to new ones of those names; with none named, to the one last used."""
    member = at.ledger.member(name)
    sheet, creature = member.sheet, at.creature(member)
    personal, arming = characters.parted(at, options)
    said: list[str] = []
    for word in many(drop):
        carried = characters.owned(sheet, word)
        gone = (
            carried.id
            if carried
            else next((each.id for each in creature.items if name_key(each.id) == name_key(word)), "")
        )
        if not gone:
            raise BadInput(f"{sheet.name} has no {quoted(word)}.", field="drop")
        sheet = replace(sheet, weapons=tuple(each for each in sheet.weapons if each.id != gone))
        creature, said = creature.without_item(gone), [*said, f"drops {gone}"]
    named = {word: characters.owned(sheet, word) if arming else None for word in many(weapons)}
    changed = [each for each in named.values() if each] if named else _last_used(at, member, sheet, arming)
    new = [word for word in many(weapons) if not named[word]]
    more = characters.described(at, sheet.name, personal, new, arming, ammunition)
    sheet, kept = characters.merged(at, sheet, more), list(more.weapons)
    checks.check_new_weapons(at, sheet, len(more.weapons))
    if changed:
        texts = characters.described(at, sheet.name, {}, "weapon", arming, ()).weapons[0].options
        checks.check_carried_weapons(at, sheet, creature, changed, texts)
        sheet = characters.rearmed(sheet, changed, texts)
        creature = characters.opened(at, sheet, creature, changed, characters.opening(at, texts))
        kept += [Carried(each.id, texts) for each in changed]
        said += [f"{each.id} {key} {text}" for each in changed for key, text in texts.items()]
    said += [f"{key} {text}" for key, text in (more.options | more.ammunition).items()]
    said += [f"no longer has {key}" for key in member.sheet.options if key not in sheet.options]
    said += [f"takes {each.weapon}" for each in more.weapons]
    if not said:
        raise BadInput("Say what to change: an option, a weapon or ammunition.")
    sheet, creature = checks.ready(at, sheet, characters.refreshed(at, creature, member.sheet, sheet, [*more.options]))
    at.save(member, creature, sheet=sheet, weapon=member.weapon if characters.owned(sheet, member.weapon) else "")
    return at.ledger.record(f"Edited {sheet.name}: {', '.join(said)}", details=tuple(_kept_for_attacks(at, kept)))


def _last_used(at: TableSession, member: Member, sheet: Character, arming: Mapping[str, Any]) -> list[Carried]:
    for name in arming:
        if not sheet.weapons or fields(at.kind)[name].option.side is Side.SCENE:
            flag = fields(at.kind)[name].flag
            raise BadInput(f"{flag} describes an attack, so name its weapon. For a condition, use `table condition`.")
    return [characters.owned(sheet, member.weapon) or sheet.weapons[0]] if arming else []


def remove(at: TableSession, names: Sequence[str]) -> Entry:
    """If one of them has the turn, it passes on first."""
    gone, details = list(dict.fromkeys(at.ledger.member(name).sheet.name for name in names)), list[str]()
    for _ in gone:
        if at.ledger.order.turn in gone:
            details += turns.pass_turn(at, at.ledger.order.turn, at.dice({}))
    for name in gone:
        at.ledger.drop(name)
    order = at.ledger.order
    left, acted = (tuple(name for name in each if name not in gone) for each in (order.names, order.acted))
    at.ledger.order = replace(order, names=left, acted=acted, turn=order.turn if order.turn in left else "")
    for member in at.members():
        creature = at.creature(member)
        orphaned = [replace(each, source="") if each.source in gone else each for each in creature.conditions]
        at.save(member, replace(creature, conditions=tuple(orphaned)))
    return at.ledger.record(f"Removed {', '.join(gone)}", details=tuple(details))


def reorder(at: TableSession, names: Sequence[str]) -> Entry:
    """These first, and the rest as they were. Before anyone has acted, the first has the turn."""
    order, first = at.ledger.order, [at.ledger.member(name).sheet.name for name in names]
    if twice := next((name for name in first if first.count(name) > 1), None):
        raise BadInput(f"{twice} is named twice, and has one place in the order.", field="name")
    ordered = tuple(dict.fromkeys((*first, *order.names)))
    at.ledger.order = replace(order, names=ordered)
    return at.ledger.record(f"Turn order: {', '.join(ordered)}")


def read_amount(at: TableSession, amount: object, source: Source) -> tuple[Fraction, str]:
    """A number, or dice; and for dice, how they fell."""
    text, thrown = str(amount), list[Thrown]()
    try:
        value = Fraction(max(evaluate(parse(text), source, thrown), 0)) if "d" in text.lower() else cells.number(text)
    except BadInput as error:
        raise BadInput(f"{str(error).rstrip('.')}.", field=error.field if error.field == "dice" else "amount") from None
    if not 0 <= value <= MAX_HIT_POINTS or (value * at.game.points).denominator != 1:
        points = "whole points" if at.game.points == 1 else "whole or half points"
        raise BadInput(f"{quoted(amount)} is not 0 to {MAX_HIT_POINTS:,} {points}.", field="amount")
    faces = ", ".join(str(face) for pool in thrown for face in pool.faces or [pool.total])
    return value, f"{text} came to {value} ({faces})" if thrown else ""


def heal(at: TableSession, name: str, amount: object, options: Mapping[str, Any]) -> Entry:
    member, source = at.ledger.member(name), at.dice(options)
    healing, rolled = read_amount(at, amount, source)
    source.finish()
    creature = at.creature(member).healed(healing, at.fresh(member.sheet).hp or 0)
    at.save(member, creature)
    now = "" if creature.hp is None else f", to {shown(creature.hp)} hp"
    return at.ledger.record(
        f"{member.sheet.name} is healed for {shown(healing)}{now}", details=(rolled,) * bool(rolled)
    )


def set_condition(at: TableSession, name: str, condition: str, rounds: int | None, dice: str) -> Entry:
    """Any word will do, so that a GM can note what no rule reads; but a near miss of one that is read is refused."""
    member, word = at.ledger.member(name), checked_name(condition).lower()
    stems = [each for each in at.game.conditions.names if len(word) > 3 and each.startswith(word.removesuffix("e"))]
    near = get_close_matches(word, at.game.conditions.names, 1, 0.8) or ([] if dice else stems)
    if word not in at.game.conditions.names and near:
        raise BadInput(f"There is no condition {quoted(condition)}. Did you mean {near[0]}?", field="condition")
    if rounds is not None and not (isinstance(rounds, int) and 1 <= rounds <= MAX_ROUNDS):
        raise BadInput(f"--rounds: {quoted(rounds)} is out of range; give 1 to {MAX_ROUNDS:,}.", field="rounds")
    added = Condition(word, rounds, dice=str(formula(dice)) if dice else "")
    at.save(member, at.creature(member).with_condition(added), at.ledger.order.turn)
    return at.ledger.record(f"{member.sheet.name} is {added}")


def clear_condition(at: TableSession, name: str, condition: str) -> Entry:
    member, word = at.ledger.member(name), condition.strip().lower()
    creature = at.creature(member)
    if creature.condition(word) is None:
        has = ", ".join(each.name for each in creature.conditions) or "none"
        raise BadInput(f"{member.sheet.name} is not {quoted(condition)}. Its conditions: {has}.", field="condition")
    at.save(member, creature.without_condition(word))
    return at.ledger.record(f"{member.sheet.name} is no longer {word}")
