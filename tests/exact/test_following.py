import pytest

import pommel
from pommel.app.prepared import start_of
from pommel.app.sources import request_for
from pommel.exact.engine import Engine
from pommel.exact.following import following_what_is_read
from pommel.exact.graph import Graph
from pommel.kernel import Referee


def inflicted(weapon, **options):
    """The conditions that one attack can leave, in the states of the odds."""
    start = start_of(request_for("celesia", weapon, options))

    def explore(scene):
        graph = Graph(Engine(Referee(start.prepared.house)), start.prepared.matchup.next_action, None)
        return {each.name for node, _ in graph.edges(graph.node(scene)) for each in node.scene.target.conditions}

    return following_what_is_read(start.prepared.game, start.scene, explore)


@pytest.mark.parametrize(
    ("weapon", "options", "kept"),
    [
        ("katana", {}, set()),
        ("katana", {"flat_footed_defense": 12}, {"flat-footed"}),
        ("gauntlet", {"fortitude": 0}, set()),
        ("flail", {}, {"prone"}),
        ("kukri", {}, {"bleeding"}),
    ],
)
def test_only_what_some_rule_reads_splits_the_states(weapon, options, kept):
    assert inflicted(weapon, **options) == kept


def test_a_saved_state_cannot_say_what_is_followed():
    state = {"game": "celesia", "format": 1, "actor": {}, "target": {"followed": ["prone"]}}
    with pytest.raises(pommel.BadSave):
        pommel.attack("celesia", "katana", state=state)
