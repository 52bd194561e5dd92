"""Who is at the table, and changes to them that no rule decides."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from msgspec.structs import asdict, replace

from pommel.app.sources import character_from, identified, many
from pommel.app.tabling.sitting import Sitting
from pommel.catalog.rows import name_key
from pommel.dice.pool import formula
from pommel.errors import BadInput, TooLarge, quoted, suggestion
from pommel.kernel import cells
from pommel.kernel.character import Character, character_keys, checked_name, read_character
from pommel.kernel.options import MAX_HIT_POINTS, Side, fields, key_of
from pommel.kernel.state import Condition, Creature
from pommel.kernel.steps import shown
from pommel.table.records import Entry, Member

MAX_CHARACTERS = 500
MAX_ROUNDS = 100_000


def _changed(at: Sitting, sheet: Character, weapons: Any, ammunition: Any, options: Mapping[str, Any]) -> Character:
    """The sheet with more weapons and other options. An option for a weapon goes to the new ones, or to all."""
    declared = fields(at.kind)
    given = {key_of(name): value for name, value in options.items() if value is not None}
    own = {
        name: given.pop(name)
        for name in list(given)
        if name in declared and declared[name].option.side in (Side.WEAPON, Side.SCENE)
    }
    stocks = (
        ammunition if isinstance(ammunition, Mapping) else dict(each.rpartition("=")[::2] for each in many(ammunition))
    )
    entries = [{"name": weapon, **own} for weapon in many(weapons) or [each.weapon for each in sheet.weapons]]
    if own and not entries:
        raise BadInput(
            f"{declared[next(iter(own))].flag} describes an attack, and {sheet.name} has none. Give one with --attack."
        )
    more = read_character(at.kind, at.game.id, given | {"weapons": entries, "ammunition": stocks}, sheet.name)
    if weapons:
        carried = sheet.weapons + more.weapons
    else:
        carried = tuple(
            replace(old, options=old.options | new.options)
            for old, new in zip(sheet.weapons, more.weapons, strict=True)
        )
    return identified(
        at.library,
        Character(sheet.name, sheet.options | more.options, carried, sheet.ammunition | more.ammunition),
    )


def _outfitted(at: Sitting, sheet: Character, creature: Creature[Any]) -> tuple[Character, Creature[Any]]:
    """What only describes the start goes into the state, and comes off the sheet."""
    armorer = at.armorer(sheet)
    arms = [armorer.arm(carried.id) for carried in sheet.weapons]
    creature = at.game.outfit(creature, armorer.setup(None), arms, sheet.ammunition)
    declared, keys = fields(at.kind), character_keys(at.kind)
    weapons = [
        replace(
            each,
            options={name: text for name, text in each.options.items() if not declared[name].option.opening},
        )
        for each in sheet.weapons
    ]
    lasting = {key: text for key, text in sheet.options.items() if not keys[key].option.opening}
    return Character(sheet.name, lasting, tuple(weapons)), creature


def add(
    at: Sitting, name: str, file: Any, count: int, weapons: Any, ammunition: Any, options: Mapping[str, Any]
) -> Entry:
    order = at.ledger.order
    if not isinstance(count, int) or count < 1:
        raise BadInput(f"--count: {quoted(count)} is not a number from 1 up.", field="count")
    if len(order.names) + count > MAX_CHARACTERS:
        raise TooLarge(f"A table seats {MAX_CHARACTERS} at most.", field="count")
    sheet = character_from(at.library, file) or Character("")
    sheet = _changed(at, replace(sheet, name=checked_name(name or sheet.name)), weapons, ammunition, options)
    sheet, creature = _outfitted(at, sheet, at.game.as_target(at.armorer(sheet).plain))
    if count == 1 and at.ledger.has(sheet.name):
        raise BadInput(f"{sheet.name} is at the table already. Choose another name.", field="name")
    numbered = (f"{sheet.name}{number}" for number in range(1, 2 * MAX_CHARACTERS))
    free = (each for each in numbered if not at.ledger.has(each))
    names = [sheet.name] if count == 1 else [next(free) for _ in range(count)]
    for each in names:
        at.save(Member(replace(sheet, name=each), {}), creature)
    at.ledger.order = replace(order, names=(*order.names, *names))
    return at.ledger.record(f"Added {', '.join(names) if count < 7 else f'{names[0]} to {names[-1]}'}")


def edit(at: Sitting, name: str, weapons: Any, drop: Any, ammunition: Any, options: Mapping[str, Any]) -> Entry:
    """New hit points are both its present and its full ones."""
    member = at.ledger.member(name)
    sheet, creature = member.sheet, at.creature(member)
    before = asdict(at.game.as_target(at.armorer(sheet).plain))
    for id in many(drop):
        kept = tuple(each for each in sheet.weapons if name_key(each.id) != name_key(id))
        if kept == sheet.weapons:
            raise BadInput(
                f"{sheet.name} has no {quoted(id)}.{suggestion(id, [each.id for each in kept])}", field="drop"
            )
        gone = next(each.id for each in sheet.weapons if each not in kept)
        sheet, creature = replace(sheet, weapons=kept), creature.parted_from(gone)
    sheet = _changed(at, sheet, weapons, ammunition, options)
    fresh = asdict(at.game.as_target(at.armorer(sheet).plain))
    reset = {
        key: value
        for key, value in fresh.items()
        if value != before[key] or (key == "hp" and options.get("hp") is not None)
    }
    sheet, creature = _outfitted(at, sheet, replace(creature, **reset))
    changes = [f"{key_of(key)} {value}" for key, value in options.items() if value is not None]
    changes += (
        [f"takes {each}" for each in many(weapons)]
        + [f"drops {each}" for each in many(drop)]
        + ["ammunition"] * bool(ammunition)
    )
    if not changes:
        raise BadInput("Say what to change: an option, --attack, --drop or --ammunition.")
    last = member.weapon if any(each.id == member.weapon for each in sheet.weapons) else ""
    at.save(member, creature, sheet=sheet, weapon=last)
    return at.ledger.record(f"Edited {sheet.name}: {', '.join(changes)}")


def remove(at: Sitting, names: Sequence[str]) -> Entry:
    gone, order = list(dict.fromkeys(at.ledger.member(name).sheet.name for name in names)), at.ledger.order
    for name in gone:
        at.ledger.drop(name)
    left = tuple(name for name in order.names if name not in gone)
    at.ledger.order = replace(order, names=left, acted=tuple(name for name in order.acted if name in left))
    for member in at.members():
        creature = at.creature(member)
        orphaned = [replace(each, source="") if each.source in gone else each for each in creature.conditions]
        at.save(member, replace(creature, conditions=tuple(orphaned)))
    if order.turn in gone:
        at.ledger.order = replace(at.ledger.order, turn="")
    return at.ledger.record(f"Removed {', '.join(gone)}")


def reorder(at: Sitting, names: Sequence[str]) -> Entry:
    """These first, and the rest as they were. Before anyone has acted, the first has the turn."""
    order = at.ledger.order
    ordered = tuple(dict.fromkeys((*(at.ledger.member(name).sheet.name for name in names), *order.names)))
    at.ledger.order = replace(order, names=ordered)
    return at.ledger.record(f"Turn order: {', '.join(ordered)}")


def read_amount(at: Sitting, amount: object) -> Fraction:
    try:
        value = cells.number(str(amount))
    except BadInput:
        value = Fraction(-1)
    if not 0 <= value <= MAX_HIT_POINTS or (value * at.game.points).denominator != 1:
        raise BadInput(f"{quoted(amount)} is not an amount of hit points from 0 to {MAX_HIT_POINTS:,}.", field="amount")
    return value


def heal(at: Sitting, name: str, amount: object) -> Entry:
    member, healing = at.ledger.member(name), read_amount(at, amount)
    creature = at.creature(member).healed(healing, at.game.as_target(at.armorer(member.sheet).plain).hp or 0)
    at.save(member, creature)
    now = "" if creature.hp is None else f", to {shown(creature.hp)} hp"
    return at.ledger.record(f"{member.sheet.name} is healed for {shown(healing)}{now}")


def set_condition(at: Sitting, name: str, condition: str, rounds: int | None, dice: str) -> Entry:
    """Any word will do, so that a GM can note what no rule reads; but a near miss of one that is read is refused."""
    member, word = at.ledger.member(name), checked_name(condition).lower()
    if word not in at.game.conditions and (near := get_close_matches(word, at.game.conditions, 1, 0.8)):
        raise BadInput(f"There is no condition {quoted(condition)}. Did you mean {near[0]}?", field="condition")
    if rounds is not None and not (isinstance(rounds, int) and 1 <= rounds <= MAX_ROUNDS):
        raise BadInput(f"--rounds: {quoted(rounds)} is out of range; give 1 to {MAX_ROUNDS:,}.", field="rounds")
    added = Condition(word, rounds, dice=str(formula(dice)) if dice else "")
    at.save(member, at.creature(member).suffering(added), at.ledger.order.turn)
    return at.ledger.record(f"{member.sheet.name} is {added}")


def clear_condition(at: Sitting, name: str, condition: str) -> Entry:
    member, word = at.ledger.member(name), condition.strip().lower()
    creature = at.creature(member)
    if creature.condition(word) is None:
        has = ", ".join(each.name for each in creature.conditions) or "none"
        raise BadInput(f"{member.sheet.name} is not {quoted(condition)}. Its conditions: {has}.", field="condition")
    at.save(member, creature.rid_of(word))
    return at.ledger.record(f"{member.sheet.name} is no longer {word}")
