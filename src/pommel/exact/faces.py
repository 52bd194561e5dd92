"""A check's die as the set of (face, defense) pairs still possible, kept in the bits of one integer."""

from collections.abc import Sequence

import numpy as np

from pommel.exact.arrays import Weight


class Faces:
    """Bit `(face - 1) * len(shifts) + row` stands for that face against a defense moved by `shifts[row]`."""

    __slots__ = ("_chances", "_reaching", "all", "rows", "shifts", "sides")

    def __init__(self, sides: int, shifts: Sequence[int]) -> None:
        self.sides = sides
        self.shifts = shifts
        self.rows = len(shifts)
        self.all = (1 << sides * self.rows) - 1
        self._reaching: dict[int, int] = {}
        self._chances: dict[tuple[int, int], Weight] = {}

    def at_least(self, face: int) -> int:
        below = max(face - 1, 0) * self.rows
        return self.all >> below << below

    def reaching(self, need: int) -> int:
        """The pairs whose face is at least `need` plus their shift."""
        bits = self._reaching.get(need)
        if bits is None:
            first_row = self.all // ((1 << self.rows) - 1)
            bits = 0
            for row, shift in enumerate(self.shifts):
                bits |= (first_row & self.at_least(need + shift)) << row
            self._reaching[need] = bits
        return bits

    def chance(self, bits: int, advantage: int) -> Weight:
        known = self._chances.get((bits, advantage))
        if known is None:
            dice = abs(advantage) + 1
            ways = [face**dice - (face - 1) ** dice for face in range(1, self.sides + 1)]
            if advantage < 0:
                ways.reverse()
            rolls = self.sides**dice
            if self.rows == 1:
                known = sum(count for at, count in enumerate(ways) if bits >> at & 1) / rolls
            else:
                size = self.sides * self.rows
                packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
                grid = np.unpackbits(packed, count=size, bitorder="little").reshape(self.sides, self.rows)
                known = np.array([count / rolls for count in ways]) @ grid
            self._chances[bits, advantage] = known
        return known
