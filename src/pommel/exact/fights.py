"""Rounds to kill: turn after turn, until next to nothing is left undecided."""

from collections import deque

import numpy as np
from msgspec import Struct

from pommel.exact.arrays import Array, Weight
from pommel.exact.graph import Graph, Node
from pommel.exact.turns import Fold, Mass

MAX_ROUNDS = 1_000
SETTLED = 1e-12
NEGLIGIBLE = 1e-17


class Fight(Struct, frozen=True):
    """`kills[n]` is the chance that round n + 1 kills. `unresolved` counts all that was dropped as well."""

    kills: Array
    never: Weight
    unresolved: Weight


def fight(graph: Graph, start: Node, cap: int, rounds: int = MAX_ROUNDS) -> Fight:
    fold = Fold(graph, cap)
    threat = _Threat(graph)
    nothing = np.zeros(graph.engine.rows)
    never, dropped, alive, kills = nothing, nothing, nothing, []
    mass = fold.start(start)
    for _ in range(rounds):
        fold.killed = nothing
        reached, mass, alive = fold.rest(fold.turn(mass)), {}, nothing
        kills.append(fold.killed)
        for node, chances in reached.items():
            weight = chances.sum(axis=-1)
            if weight.max() < NEGLIGIBLE:
                dropped = dropped + weight
                continue
            dangerous = threat.of(node)
            if dangerous is not True:
                never = never + weight * ~dangerous
                chances, weight = chances * dangerous[..., None], weight * dangerous
            if dangerous is True or dangerous.any():
                mass[node], alive = chances, alive + weight
        if (alive + dropped).max() < SETTLED:
            break
        dropped = dropped + _trim(fold, mass)
    return Fight(np.array(kills), never, alive + dropped)


def _trim(fold: Fold, mass: Mass) -> Weight:
    """Cut the ends of wide arrays where there is next to nothing, and return how much that was."""
    width = max((chances.shape[-1] for chances in mass.values()), default=0)
    if width < 1_000:
        return 0.0
    overall = np.zeros((*fold.graph.engine.rows, width))
    for chances in mass.values():
        overall[..., : chances.shape[-1]] += chances
    kept = np.flatnonzero(overall.reshape(-1, width).max(axis=0) > NEGLIGIBLE / width)
    first, end = int(kept[0]), int(kept[-1]) + 1
    for node, chances in list(mass.items()):
        mass[node] = chances[..., first:end]
        if chances.shape[-1] <= first:
            del mass[node]
    fold.base += first
    return overall[..., :first].sum(axis=-1) + overall[..., end:].sum(axis=-1)


class _Threat:
    """Whether any damage can still come from a state: True, or an answer for each defense."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.known: dict[Node, Weight] = {}

    def of(self, start: Node) -> Weight:
        if start not in self.known:
            self.known[start] = self._search(start)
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
