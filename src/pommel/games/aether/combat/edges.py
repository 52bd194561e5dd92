"""The advantage and disadvantage that come of the state that each party is in."""

from collections.abc import Iterable

from pommel.games.aether.combat.wounds import HINDERS_ATTACKS, hindrance, wielder_is_under
from pommel.games.aether.conditions import EXPOSING, HINDERING, PRONE, ConditionType
from pommel.games.aether.equipment.units import STANDARD_REACH_M
from pommel.games.aether.options import Situation
from pommel.games.aether.state import Fighter
from pommel.games.aether.traits.hooks import Edge, Form
from pommel.kernel import Play


def wielder_edges(situation: Situation, form: Form, actor: Fighter) -> tuple[Edge, ...]:
    edges = [
        Edge(each.rule, f"a {form.skill} fired {each.id}", 1)
        if form.skill == each.steadies
        else Edge(each.rule, f"the wielder is {each.id}", each.edge)
        for each in HINDERING.on(PRONE.set(actor, situation.prone))
    ]
    return (*edges, hindrance(HINDERS_ATTACKS)) if wielder_is_under(HINDERS_ATTACKS, situation, actor) else (*edges,)


def target_edges(situation: Situation, form: Form, target: Fighter) -> tuple[Edge, ...]:
    exposing = EXPOSING.on(PRONE.set(target, situation.target_prone or None))
    return tuple([Edge(each.rule, f"the target is {each.id}", exposure(each, situation, form)) for each in exposing])


def exposure(condition: ConditionType, situation: Situation, form: Form) -> int:
    """With no distance, a ranged attack is made from beyond melee range, where the weapon is at its best."""
    if not form.ranged:
        return condition.in_melee
    near = form.ignores_defense or (situation.distance is not None and situation.distance <= STANDARD_REACH_M)
    return condition.point_blank if near else condition.from_afar


def tell_edges(play: Play, edges: Iterable[Edge]) -> None:
    for edge in edges:
        times = f" x{abs(edge.by)}" * (abs(edge.by) > 1)
        play.effect(edge.rule, f"{'Advantage' if edge.by > 0 else 'Disadvantage'}{times}: {edge.why}.")
