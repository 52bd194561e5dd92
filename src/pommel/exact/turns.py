"""Folding damage through a turn: the chance of each total so far, in each state."""

from functools import reduce

import numpy as np

from pommel.exact.arrays import Array, Weight, added, convolved
from pommel.exact.graph import Graph, Node

Mass = dict[Node, Array]
UNCAPPED = 1 << 62


class Fold:
    """With a `cap`, totals that reach it leave the mass and are counted in `killed`.

    Cell 0 of every array stands for `base` damage, so that a long fight carries no empty cells.
    """

    def __init__(self, graph: Graph, cap: int | None = None) -> None:
        self.graph = graph
        self.cap = cap
        self.base = 0
        self.killed: Weight = 0.0

    def start(self, node: Node) -> Mass:
        return {node: np.ones((*self.graph.engine.rows, 1))}

    def turn(self, mass: Mass, *, survivors: bool = True) -> Mass:
        """The mass once the turn is over. Without `survivors`, only `killed` is worked out."""
        over: Mass = {}
        while mass:
            current, mass = mass, {}
            for node, chances in current.items():
                if node.action:
                    self._follow(node, chances, mass, survivors)
                else:
                    over[node] = added(over.get(node), chances)
        return over

    def rest(self, over: Mass) -> Mass:
        """The mass as the next turn starts."""
        mass: Mass = {}
        for node, chances in over.items():
            self._follow(node, chances, mass, True)
        return mass

    def _follow(self, node: Node, chances: Array, into: Mass, survivors: bool) -> None:
        engine = self.graph.engine
        room = UNCAPPED if self.cap is None else self.cap - self.base
        filled = chances.shape[-1]
        for reached, share in self.graph.edges(node):
            if share.idle:
                engine.budget.charge(2)
                into[reached] = added(into.get(reached), chances)
                continue
            exactly, or_more = share.blow(engine.rows, self.cap)
            width = exactly.shape[-1]
            engine.budget.charge_products(chances.size * min(width, room) + 12_000)
            if (safe := max(room - width + 1, 0)) < filled:
                lethal = or_more[..., room - safe : room - filled : -1]
                self.killed = self.killed + np.vecdot(chances[..., safe:], lethal)
            if survivors or reached.action:
                into[reached] = added(into.get(reached), convolved(chances, exactly, room))


def distribution(graph: Graph, start: Node) -> Array:
    """The chance of each total that one turn deals."""
    fold = Fold(graph)
    return reduce(added, fold.turn(fold.start(start)).values())


def kill_chance(graph: Graph, start: Node, cap: int) -> Weight:
    """The chance that one turn deals `cap` or more."""
    fold = Fold(graph, cap)
    fold.turn(fold.start(start), survivors=False)
    return fold.killed
