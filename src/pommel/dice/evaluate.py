"""Rolling and printing a parsed expression."""

from collections.abc import Callable

from msgspec import Struct

from pommel.dice.notation import Chain, Dice, Negative, Node, Number, operate
from pommel.dice.source import Source


class Thrown(Struct, frozen=True):
    """One pool as it fell. Dropped dice stay in `faces`; `dropped` gives their positions."""

    dice: str
    faces: tuple[int, ...]
    dropped: tuple[int, ...]
    total: int
    label: str


def evaluate(node: Node, source: Source, thrown: list[Thrown]) -> int:
    """The expression's total. Each pool is added to `thrown` in the order written."""
    match node:
        case Number():
            return node.value
        case Negative():
            return -evaluate(node.operand, source, thrown)
        case Dice():
            thrown.append(_throw(node, source))
            return thrown[-1].total
        case Chain():
            total = evaluate(node.first, source, thrown)
            for operator, operand in node.rest:
                total = operate(operator, total, evaluate(operand, source, thrown))
            return total


def _throw(dice: Dice, source: Source) -> Thrown:
    name = _dice_text(dice)
    faces = source.roll(dice.pool, dice.label or name, summed=dice.keep == dice.pool.count)
    if isinstance(faces, int):
        return Thrown(name, (), (), faces, dice.label)
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=dice.highest)
    total = sum(faces[at] for at in ranked[: dice.keep])
    return Thrown(name, faces, tuple(sorted(ranked[dice.keep :])), total, dice.label)


def _dice_text(dice: Dice) -> str:
    if dice.keep == dice.pool.count:
        return str(dice.pool)
    return f"{dice.pool}{'kh' if dice.highest else 'kl'}{dice.keep}"


def written(node: Node, dice_text: Callable[[Dice], str] = _dice_text) -> str:
    """The expression as text that parses back to the same thing."""

    def operand(inner: Node, within: str) -> str:
        text = written(inner, dice_text)
        if isinstance(inner, Chain) and not inner.label:
            return text if within in "+-" and inner.rest[0][0] in "*/" else f"({text})"
        return text

    match node:
        case Number():
            text = str(node.value)
        case Dice():
            text = dice_text(node)
        case Negative():
            text = f"-{operand(node.operand, '*')}"
        case Chain(rest=()):
            text = f"({written(node.first, dice_text)})"
        case Chain():
            text = operand(node.first, node.rest[0][0])
            text += "".join(f" {operator} {operand(inner, operator)}" for operator, inner in node.rest)
    return f"{text}[{node.label}]" if node.label else text
