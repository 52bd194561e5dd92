"""A whole round as one matrix, for a long fight with few states and few hit points.

Squaring it doubles the rounds covered, so a thousand rounds take ten products.
"""

import numpy as np
from msgspec import Struct

from pommel.exact.arrays import Array
from pommel.exact.graph import Graph, Node
from pommel.exact.stalemate import CanStillDamage
from pommel.exact.turns import Fold, Mass

_MAX_CELLS = 1_500_000
_DUST = 1e-100
"""Far below any result, and dropped because squaring would make it denormal, which is very slow."""


class Chain(Struct, frozen=True):
    """Cell `n * cap + d` is the nth of `nodes` with d damage dealt. Every array has a row for each defense."""

    nodes: list[Node]
    cap: int
    step: Array
    kills: Array
    ends: Array

    @classmethod
    def of(
        cls, graph: Graph, can_damage: CanStillDamage, starts: list[Node], cap: int, most_cells: float
    ) -> "Chain | None":
        """None if more than `most_cells` can be reached from the starts."""
        (rows,), nodes = graph.engine.rows or (1,), list(starts)
        rounds: list[tuple[Mass, Array]] = []
        for node in nodes:
            if len(nodes) * cap > most_cells or rows * (len(nodes) * cap) ** 2 > _MAX_CELLS:
                return None
            fold = Fold(graph, cap)
            rounds.append((fold.rest(fold.turn(fold.start(node))), fold.killed))
            nodes += [each for each in rounds[-1][0] if each not in nodes and np.any(can_damage.of(each))]
        size = len(nodes) * cap
        step, kills, ends = np.zeros((rows, size, size)), np.zeros((rows, size)), np.zeros((rows, size))
        gaps = np.arange(cap) - np.arange(cap)[:, None]
        for at, (reached, killed) in enumerate(rounds):
            here = slice(at * cap, (at + 1) * cap)
            kills[:, here] = np.reshape(killed, (-1, 1))
            for node, chances in reached.items():
                dealt = np.zeros((rows, cap + 1))
                dealt[:, : chances.shape[-1]] = chances
                goes_on = np.reshape(can_damage.of(node), (-1, 1))
                kills[:, here] += dealt[:, :0:-1].cumsum(axis=1)
                ends[:, here] += dealt[:, :cap].cumsum(axis=1)[:, ::-1] * ~goes_on
                if node in nodes:
                    there = nodes.index(node) * cap
                    step[:, here, there : there + cap] = (dealt * goes_on)[:, np.where(gaps < 0, cap, gaps)]
        graph.engine.budget.charge(rows * size**3 / 1_000)
        return cls(nodes, cap, step, kills, ends)

    def run(self, mass: Mass, rounds: int, settled: float) -> tuple[Array, Array, Array]:
        """The chance of a kill in each round, of never, and of neither by the last round."""
        states = np.zeros((len(self.step), 1, len(self.nodes) * self.cap))
        for node, chances in mass.items():
            states[:, 0, self.nodes.index(node) * self.cap :][:, : chances.shape[-1]] = chances
        leap = self.step
        while True:
            states = np.concatenate((states, states @ leap), axis=1)
            if states.shape[1] > rounds or states[:, -1].sum(axis=1).max() < settled:
                break
            leap = leap @ leap
            leap[leap < _DUST] = 0
        alive = states.sum(axis=2)
        last = min(int(np.append(alive.max(axis=0) < settled, True).argmax()), rounds)
        played = states[:, :last]
        return (
            np.vecdot(played, self.kills[:, None]).T,
            np.vecdot(played, self.ends[:, None]).sum(axis=1),
            alive[:, last],
        )
