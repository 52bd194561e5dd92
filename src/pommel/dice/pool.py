"""Like dice rolled together, and the plain sums that weapons deal."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from pommel.errors import BadInput, TooLarge, quoted

MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_CONSTANT = 1_000_000


class Pool(Struct, frozen=True, gc=False):
    """`count` dice of `sides` sides, added up."""

    count: int
    sides: int

    def __post_init__(self) -> None:
        if self.count > MAX_DICE:
            raise TooLarge(f"{self} is too many dice: the limit is {MAX_DICE:,}.")
        if self.sides > MAX_SIDES:
            raise TooLarge(f"{self} has too many sides: the limit is {MAX_SIDES:,}.")
        if self.sides < 1:
            raise BadInput(f"{self} cannot be rolled: a die needs at least one side.")

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def maximum(self) -> int:
        return self.count * self.sides

    @property
    def mean(self) -> Fraction:
        return Fraction(self.count * (self.sides + 1), 2)

    def times(self, factor: int) -> "Pool":
        return Pool(self.count * factor, self.sides)


class Formula(Struct, frozen=True, gc=False, cache_hash=True):
    """Pools plus a constant, such as 2d4+1d6+3."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    def __str__(self) -> str:
        dice = "+".join(map(str, self.pools))
        if not dice:
            return str(self.flat)
        return f"{dice}{self.flat:+}" if self.flat else dice

    def __add__(self, other: "Formula") -> "Formula":
        counts: dict[int, int] = {}
        for pool in self.pools + other.pools:
            counts[pool.sides] = counts.get(pool.sides, 0) + pool.count
        return Formula(tuple(Pool(count, sides) for sides, count in counts.items()), self.flat + other.flat)

    @property
    def count(self) -> int:
        return sum(pool.count for pool in self.pools)

    @property
    def maximum(self) -> int:
        return sum(pool.maximum for pool in self.pools) + self.flat

    @property
    def mean(self) -> Fraction:
        return sum((pool.mean for pool in self.pools), Fraction(self.flat))

    def times(self, factor: int) -> "Formula":
        return Formula(tuple(pool.times(factor) for pool in self.pools), self.flat * factor)


PLAIN_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "×": "*", "÷": "/"})
_TERM = re.compile(r"([+-]*)(?:([0-9]{0,9})d([0-9]{1,9}|%)|([0-9]{1,9}))(?=[+-]|$)")


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    """Read a sum of dice and whole numbers."""
    plain = re.sub(r" ?([+-]) ?", r"\1", " ".join(text.translate(PLAIN_SIGNS).lower().split()))
    total, at = Formula(), 0
    while at < len(plain) or not at:
        term = _TERM.match(plain, at)
        negative = term is not None and term[1].count("-") % 2 == 1
        if term is None or (negative and term[3]):
            raise BadInput(f"{quoted(text)} is not a sum of dice; write it like 2d6+1.")
        if term[4]:
            total += Formula(flat=-int(term[4]) if negative else int(term[4]))
        else:
            pool = Pool(int(term[2] or 1), 100 if term[3] == "%" else int(term[3]))
            total += Formula((pool,) if pool.count else ())
        at = term.end()
    if total.count > MAX_DICE or abs(total.flat) > MAX_CONSTANT:
        raise TooLarge(f"{quoted(text)} is past the limit of {MAX_DICE:,} dice plus {MAX_CONSTANT:,}.")
    return total


@lru_cache(maxsize=64)
def ways(*pools: Pool) -> dict[int, int]:
    """How many rolls give each total, in plain Python, for rules that choose between dice."""
    counts = [1]
    for pool in pools:
        for _ in range(pool.count):
            running = [0] * pool.sides + list(accumulate(counts + [0] * (pool.sides - 1)))
            counts = [high - low for low, high in zip(running, running[pool.sides :], strict=False)]
    return dict(enumerate(counts, start=sum(pool.count for pool in pools)))
