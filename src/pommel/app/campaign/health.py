"""Hit points and conditions, as the GM changes them with no rule to decide."""

from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction

from pommel.app.campaign.groups import Seated
from pommel.app.campaign.narration import listed
from pommel.app.campaign.session import TableSession
from pommel.catalog.characters import checked_name
from pommel.dice.evaluate import Thrown, evaluate
from pommel.dice.notation import parse
from pommel.dice.pool import formula
from pommel.dice.source import Source
from pommel.errors import BadInput, quoted
from pommel.kernel.options import MAX_HIT_POINTS
from pommel.kernel.state import Condition
from pommel.kernel.steps import shown
from pommel.messages import Message, as_clause
from pommel.parsing import cells
from pommel.storage.records import Entry

MAX_ROUNDS = 100_000


def roll_amount(session: TableSession, amount: object, source: Source) -> tuple[Fraction, tuple[str, ...]]:
    """A number, or any dice notation; and for dice, a line that says how they fell."""
    text, thrown = str(amount), list[Thrown]()
    try:
        value = Fraction(max(evaluate(parse(text), source, thrown), 0)) if "d" in text.lower() else cells.number(text)
    except BadInput as error:
        field = "dice" if error.field == "dice" else "amount"
        raise BadInput(Message("{}.", as_clause(error.message)), field=field) from None
    if not 0 <= value <= MAX_HIT_POINTS or (value * session.game.points).denominator != 1:
        points = "whole points" if session.game.points == 1 else "whole or half points"
        raise BadInput(f"{quoted(amount)} is not 0 to {MAX_HIT_POINTS:,} {points}.", field="amount")
    faces = ", ".join(str(face) for pool in thrown for face in pool.faces or [pool.total])
    return value, (f"{text} came to {value} ({faces})",) if thrown else ()


def heal(session: TableSession, word: str, amount: object, source: Source) -> Entry:
    """A group shares one roll."""
    names = Seated(session).group(word)
    healing, rolled = roll_amount(session, amount, source)
    source.finish()
    lines = [_heal(session, name, healing) for name in names]
    if len(names) == 1:
        return session.record(lines[0], details=rolled)
    return session.record(f"Healing of {shown(healing)} for {listed(names)}", details=[*rolled, *lines])


def _heal(session: TableSession, name: str, healing: Fraction) -> str:
    member = session.members[name]
    before = session.creature(member)
    session.save(member, after := before.healed(healing, session.fresh(member.sheet).hp or 0))
    if before.hp is None or after.hp is None:
        return f"{name} is healed for {shown(healing)}"
    eased = (before.nonlethal or 0) - (after.nonlethal or 0)
    if not (eased or after.hp != before.hp):
        return f"{name} regains nothing, and {'is down, at' if after.down else 'has'} {shown(after.hp)} hp"
    bruises = f", and loses {shown(eased)} nonlethal" * bool(eased)
    return f"{name} is healed for {shown(after.hp - before.hp)}, to {shown(after.hp)} hp{bruises}"


def set_condition(session: TableSession, word: str, condition: str, rounds: int | None, dice: str) -> Entry:
    """Any word will do, so that a GM can note what no rule reads; but a near miss of one that is read is refused."""
    names, called = Seated(session).group(word), _condition_called(session, checked_name(condition))
    known = session.game.conditions.names
    stems = [each for each in known if len(called) > 3 and each.startswith(called.removesuffix("e"))]
    near = get_close_matches(called, known, 1, 0.8) or ([] if dice else stems)
    if called not in known and near:
        raise BadInput(f"There is no condition {quoted(condition)}. Did you mean {near[0]}?", field="condition")
    if rounds is not None and not (isinstance(rounds, int) and 1 <= rounds <= MAX_ROUNDS):
        message = Message("{rounds}: {} is out of range; give 1 to {}.", quoted(rounds), f"{MAX_ROUNDS:,}")
        raise BadInput(message, field="rounds")
    added, encounter = Condition(called, rounds, dice=str(formula(dice)) if dice else ""), session.encounter
    give = session.game.encounter.give_condition
    after = [(name, give(session.referee, encounter.combatants[name], added)) for name in names]
    session.encounter = encounter.with_creatures(after, encounter.turn)
    unread = [f"No rule of {session.game.id} reads {called}, so it is only a note."] * (
        called not in known and not dice
    )
    return session.record(_told(names, str(added), called), details=unread)


def clear_condition(session: TableSession, word: str, condition: str) -> Entry:
    names, called, encounter = Seated(session).group(word), _condition_called(session, condition), session.encounter
    bearers = [name for name in names if encounter.creature(name).condition(called)]
    if not bearers:
        has = ", ".join(dict.fromkeys(each.name for name in names for each in encounter.creature(name).conditions))
        who, whose = (f"{names[0]} is not", "Its") if len(names) == 1 else (f"None of {listed(names)} is", "Their")
        raise BadInput(f"{who} {quoted(condition)}. {whose} conditions: {has or 'none'}.", field="condition")
    clear = session.game.encounter.clear_condition
    session.encounter = encounter.with_creatures((name, clear(encounter.combatants[name], called)) for name in bearers)
    return session.record(_told(bearers, called, called, ended=True))


def _told(names: Sequence[str], text: str, condition: str, *, ended: bool = False) -> str:
    """One is prone, and has a lost arm: a condition of two words is a thing."""
    one = len(names) == 1
    if " " in condition:
        return f"{listed(names)} {'no longer ' * ended}{'has' if one else 'have'} {text}"
    return f"{listed(names)} {'is' if one else 'are'} {'no longer ' * ended}{text}"


def _condition_called(session: TableSession, text: str) -> str:
    """The game's own spelling, whether this has its hyphen or its space."""
    word = text.strip().lower()
    spellings = {each.replace("-", " "): each for each in session.game.conditions.names}
    return spellings.get(word.replace("-", " ").replace("_", " "), word)
