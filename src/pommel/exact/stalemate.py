"""Telling a fight that goes on from one that can never end."""

from collections import deque

import numpy as np

from pommel.exact.arrays import Weight
from pommel.exact.graph import Graph, Node


class CanStillDamage:
    """Whether any damage can still come from a state: True, or an answer for each defense."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.known: dict[Node, Weight] = {}

    def of(self, start: Node) -> Weight:
        """A run of sure and harmless steps, such as a long reload, has the answer of the state that it leads to."""
        run, node = dict[Node, None](), start
        while node not in self.known:
            edges = self.graph.edges(node)
            if node in run or len(edges) > 1 or not edges[0][1].idle:
                self.known[node] = self._search(node)
            else:
                run[node], node = None, edges[0][0]
        self.known |= dict.fromkeys(run, self.known[node])
        return self.known[start]

    def _search(self, start: Node) -> Weight:
        everywhere = np.ones(self.graph.engine.rows, bool)
        dangerous, nowhere = ~everywhere, ~everywhere
        seen, queue = {start: everywhere}, deque([start])
        while queue:
            node = queue.popleft()
            for reached, share in self.graph.edges(node):
                self.graph.engine.budget.charge(15)
                dangerous = dangerous | (seen[node] & (share.harmful > 0))
                if dangerous.all():
                    return True
                before = seen.get(reached, nowhere)
                if (newly := seen[node] & (share.chance > 0) & ~before & ~dangerous).any():
                    seen[reached] = before | newly
                    queue.append(reached)
        if not dangerous.any():
            self.known |= {node: dangerous for node, where in seen.items() if where.all()}
        return dangerous
