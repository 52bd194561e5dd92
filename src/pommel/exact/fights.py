"""Rounds to kill: turn after turn, until next to nothing is left undecided."""

import numpy as np
from msgspec import Struct

from pommel.exact.arrays import Array, Weight
from pommel.exact.chains import Chain
from pommel.exact.graph import Graph, Node
from pommel.exact.stalemate import CanStillDamage
from pommel.exact.turns import Fold, Mass

MAX_ROUNDS = 1_000
SETTLED = 1e-12
NEGLIGIBLE = 1e-17
_LONG = 16
_CHAIN_WORK = 60_000_000


class Fight(Struct, frozen=True):
    """`kills[n]` is the chance that round n + 1 kills. `unresolved` counts all that was dropped as well."""

    kills: Array
    never: Weight
    unresolved: Weight


def fight(graph: Graph, start: Node, cap: int, rounds: int = MAX_ROUNDS) -> Fight:
    fold = Fold(graph, cap)
    can_damage = CanStillDamage(graph)
    nothing = np.zeros(graph.engine.rows)
    never, dropped, alive, kills = nothing, nothing, nothing, []
    mass = fold.start(start)
    for number in range(1, rounds + 1):
        fold.killed = nothing
        reached, mass, alive = fold.rest(fold.turn(mass)), {}, nothing
        kills.append(fold.killed)
        for node, chances in reached.items():
            weight = chances.sum(axis=-1)
            if weight.max() < NEGLIGIBLE:
                dropped = dropped + weight
                continue
            dangerous = can_damage.of(node)
            if dangerous is not True:
                never = never + weight * ~dangerous
                chances, weight = chances * dangerous[..., None], weight * dangerous
            if dangerous is True or dangerous.any():
                mass[node], alive = chances, alive + weight
        if (alive + dropped).max() < SETTLED:
            break
        dropped = dropped + _trim(fold, mass)
        if number == _LONG < rounds // 2 and not fold.base and (chain := _chain(graph, can_damage, mass, cap, alive)):
            later, ended, alive = chain.run(mass, rounds - number, SETTLED - float(dropped.max()))
            kills += list(later.reshape(-1, *nothing.shape))
            never, alive = never + ended.reshape(nothing.shape), alive.reshape(nothing.shape)
            break
    return Fight(np.array(kills), never, alive + dropped)


def _chain(graph: Graph, can_damage: CanStillDamage, mass: Mass, cap: int, alive: Weight) -> Chain | None:
    """A matrix pays only if the fight is far from over and the matrix is small."""
    if alive.max() < 1e-3:
        return None
    return Chain.of(graph, can_damage, list(mass), cap, (_CHAIN_WORK / alive.size) ** (1 / 3))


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
