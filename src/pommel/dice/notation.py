"""Dice notation: `4d6kh3 + 2*(d8[fire] - 1)`, parsed to a tree."""

import re

from msgspec import Struct

from pommel.dice.pool import MAX_DICE, PLAIN_SIGNS, Pool
from pommel.errors import BadInput, TooLarge, quoted

MAX_DEPTH = 50
MAX_LENGTH = 10_000
MAX_RESULT = 10**15


class Number(Struct, frozen=True):
    value: int
    label: str = ""


class Dice(Struct, frozen=True):
    """A pool of which the `keep` highest, or lowest, dice count."""

    pool: Pool
    keep: int
    highest: bool = True
    label: str = ""


class Chain(Struct, frozen=True):
    """Operands of equal precedence, applied left to right. Flat, so a long sum is not a deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]
    label: str = ""


class Negative(Struct, frozen=True):
    operand: "Node"
    label: str = ""


Node = Number | Dice | Chain | Negative

_OPERAND = re.compile(
    r"([0-9]{0,15})d([0-9]{1,15}|%)(?:(kh|kl|dh|dl|ph|pl|k|d(?=[0-9]))([0-9]{0,15}))?|([0-9]{1,15})", re.I
)
_LABEL = re.compile(r"\s*\[([^\[\]]*)\]")


def parse(text: str) -> Node:
    if len(text) > MAX_LENGTH:
        raise TooLarge(f"The expression has {len(text):,} characters: the limit is {MAX_LENGTH:,}.")
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.given = text
        self.text = text.translate(PLAIN_SIGNS)
        self.at = 0
        self.dice = 0

    def whole(self) -> Node:
        node = self.chain("+-", 0)
        if self.peek():
            raise self.expected("+, -, * or /")
        return node

    def chain(self, operators: str, depth: int) -> Node:
        def operand() -> Node:
            return self.chain("*/", depth) if operators == "+-" else self.signed(depth)

        first, rest = operand(), []
        while (operator := self.peek()) and operator in operators:
            self.at += 1
            rest.append((operator, operand()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self, depth: int) -> Node:
        negative = False
        while (sign := self.peek()) in ("+", "-"):
            negative ^= sign == "-"
            self.at += 1
        node = self.bracket(depth + 1) if sign == "(" else self.plain()
        return Negative(node) if negative else node

    def bracket(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise TooLarge(f"The expression nests brackets too deep: the limit is {MAX_DEPTH} levels.")
        self.at += 1
        inner = self.chain("+-", depth)
        if self.peek() != ")":
            raise self.expected("a closing bracket")
        self.at += 1
        label = self.label()
        return Chain(inner, (), label) if label else inner

    def plain(self) -> Node:
        found = _OPERAND.match(self.text, self.at)
        if found is None:
            raise self.expected("a number, dice such as 2d6, or a bracket")
        self.at = found.end()
        count, sides, suffix, how_many, number = found.groups()
        if number:
            return Number(int(number), self.label())
        pool = Pool(int(count or 1), 100 if sides == "%" else int(sides))
        self.dice += pool.count
        if self.dice > MAX_DICE:
            raise TooLarge(f"The expression rolls too many dice: the limit is {MAX_DICE:,}.")
        if not suffix:
            return Dice(pool, pool.count, label=self.label())
        suffix, chosen = suffix.lower(), int(how_many or 1)
        if chosen > pool.count:
            raise BadInput(f"{quoted(found[0])} picks {chosen} dice out of only {pool.count}.")
        if suffix.startswith("k"):
            return Dice(pool, chosen, suffix != "kl", self.label())
        return Dice(pool, pool.count - chosen, not suffix.endswith("h"), self.label())

    def label(self) -> str:
        found = _LABEL.match(self.given, self.at)
        if found is None:
            return ""
        self.at = found.end()
        return found[1].strip()

    def peek(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def expected(self, what: str) -> BadInput:
        found = quoted(self.given[self.at :]) if self.peek() else "the end"
        place = f"at position {self.at + 1} of {quoted(self.given)}"
        return BadInput(f"Expected {what} {place}, but found {found}.", field="expression")


def operate(operator: str, left: int, right: int) -> int:
    """One arithmetic step. Division rounds down."""
    if operator == "/":
        if not right:
            raise BadInput("The expression can divide by zero.", field="expression")
        return left // right
    result = left + right if operator == "+" else left - right if operator == "-" else left * right
    if abs(result) > MAX_RESULT:
        raise TooLarge(f"The expression reaches past {MAX_RESULT:,}, which is the limit.")
    return result
