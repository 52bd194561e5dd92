import json

from hypothesis import given
from hypothesis import strategies as st

import pommel
from tests.games.phased.asking import (
    actor_after,
    hands_of,
    outfitted,
    state_of,
)
from tests.support.ammunition import shots_of
from tests.support.shell import text_of

MOVES = st.tuples(
    st.sampled_from(["attack", "turn", "switch", "wield"]),
    st.sampled_from(["Short Sword", "Parrying Dagger", "Dagger", "Sling"]),
    st.sampled_from([5, 10]),
)

THROWER = {
    "weapons": ["short sword", "parrying dagger", "dagger", "sling"],
    "ammunition": {"stone": 2, "dagger": 2},
}


@given(st.lists(MOVES, max_size=6), st.integers(0, 99))
def test_any_play_conserves_ammunition_hands_and_actions(moves, seed):
    actor = outfitted(THROWER)
    for move, weapon, distance in moves:
        options = {"state": json.loads(json.dumps(state_of(actor))), "distance": distance, "seed": seed}
        try:
            if move in ("attack", "turn"):
                result = pommel.attack("phased", weapon, turn=move == "turn", **options)
            else:
                result = pommel.resolve("phased", move, weapon, **options)
        except pommel.Illegal:
            continue
        before, actor = actor, actor_after(result)
        assert shots_of(before) - result.ammunition_spent == shots_of(actor)
        assert sorted(hands_of(actor).values()) == ["held", "wielded"] or not actor.spares("Dagger")
        assert actor.actions <= 2


def test_dropping_a_weapon_puts_no_other_in_hand():
    text_of("table new fight.pommel --game phased")
    text_of("table add rogue --hp 9 --attack sword --attack dagger --attack mace --secondary dagger")
    text_of("table edit rogue --drop sword")
    assert "Dagger (wielded); Mace\n" in text_of("table show *")
    text_of("table edit rogue --drop dagger")
    assert "wielded" not in text_of("table show *")
