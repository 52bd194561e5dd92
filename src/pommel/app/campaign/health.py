"""Hit points and conditions, as the GM changes them with no rule to decide."""

from difflib import get_close_matches
from fractions import Fraction

from pommel.app.campaign.session import TableSession
from pommel.catalog.characters import checked_name
from pommel.dice.evaluate import Thrown, evaluate
from pommel.dice.notation import parse
from pommel.dice.pool import formula
from pommel.dice.source import Source
from pommel.errors import BadInput, quoted
from pommel.kernel.game import AnyCreature
from pommel.kernel.options import MAX_HIT_POINTS
from pommel.kernel.state import Condition
from pommel.kernel.steps import shown
from pommel.messages import Message, as_clause
from pommel.parsing import cells
from pommel.storage.records import Entry

MAX_ROUNDS = 100_000


def hit_points_left(name: str, creature: AnyCreature) -> str:
    """In words; empty if they are not known."""
    if creature.hp is None:
        return ""
    buffer = (creature.endurance() or 0) - creature.hp
    before = f", with {shown(buffer)} points to lose first" * (buffer > 0)
    return f"{name} {'is down, at' if creature.down else 'has'} {shown(creature.hp)} hp{before}"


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


def heal(session: TableSession, name: str, amount: object, source: Source) -> Entry:
    member = session.ledger.member(name)
    healing, rolled = roll_amount(session, amount, source)
    source.finish()
    creature = session.creature(member).healed(healing, session.fresh(member.sheet).hp or 0)
    session.save(member, creature)
    now = "" if creature.hp is None else f", to {shown(creature.hp)} hp"
    return session.ledger.record(f"{member.sheet.name} is healed for {shown(healing)}{now}", details=rolled)


def set_condition(session: TableSession, name: str, condition: str, rounds: int | None, dice: str) -> Entry:
    """Any word will do, so that a GM can note what no rule reads; but a near miss of one that is read is refused."""
    member, word, known = session.ledger.member(name), checked_name(condition).lower(), session.game.conditions.names
    stems = [each for each in known if len(word) > 3 and each.startswith(word.removesuffix("e"))]
    near = get_close_matches(word, known, 1, 0.8) or ([] if dice else stems)
    if word not in known and near:
        raise BadInput(f"There is no condition {quoted(condition)}. Did you mean {near[0]}?", field="condition")
    if rounds is not None and not (isinstance(rounds, int) and 1 <= rounds <= MAX_ROUNDS):
        message = Message("{rounds}: {} is out of range; give 1 to {}.", quoted(rounds), f"{MAX_ROUNDS:,}")
        raise BadInput(message, field="rounds")
    added = Condition(word, rounds, dice=str(formula(dice)) if dice else "")
    session.save(member, session.creature(member).with_condition(added), session.ledger.order.turn)
    return session.ledger.record(f"{member.sheet.name} is {added}")


def clear_condition(session: TableSession, name: str, condition: str) -> Entry:
    member, word = session.ledger.member(name), condition.strip().lower()
    creature = session.creature(member)
    if creature.condition(word) is None:
        has = ", ".join(each.name for each in creature.conditions) or "none"
        raise BadInput(f"{member.sheet.name} is not {quoted(condition)}. Its conditions: {has}.", field="condition")
    session.save(member, creature.without_condition(word))
    return session.ledger.record(f"{member.sheet.name} is no longer {word}")
