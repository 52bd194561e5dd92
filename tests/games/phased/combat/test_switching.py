import pytest

import pommel
from tests.games.phased.asking import actor_after, hands_of, outfitted, state_of
from tests.support.shell import json_of, refusal_of


@pytest.mark.rule("wielding")
def test_a_held_weapon_does_not_attack():
    assert "Dagger is held, not wielded" in refusal_of("attack phased dagger --wielding sword")
    assert json_of("attack phased dagger --wielding sword --overrule wielding --dice 15,3")["damage"] == 3


def test_two_hands_on_a_weapon_leave_none_for_another():
    state = state_of(outfitted({"weapons": ["longsword", "dagger"]}))
    with pytest.raises(pommel.Illegal, match="needs both hands"):
        pommel.attack("phased", "longsword", grip="two", state=state)
    gripped = pommel.resolve("phased", "wield", "longsword", grip="two", state=state)
    assert hands_of(actor_after(gripped)) == {"Longsword": "wielded in two hands"}
    assert pommel.attack("phased", "longsword", state=gripped.state, dice=[15, 3]).damage == 4
