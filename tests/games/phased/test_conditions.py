import pytest

import pommel


@pytest.mark.rule("lingering-damage")
def test_a_condition_with_dice_deals_them_until_it_ends():
    bleeding = {"conditions": [{"name": "bleeding", "dice": "1d6+1", "rounds": 1}], "hp": 20}
    state = {"game": "phased", "format": 1, "actor": {}, "target": bleeding}
    first = pommel.resolve("phased", "end-turn", state=state, dice=[4])
    assert (first.damage, first.hp_left) == (5, 15)
    assert pommel.resolve("phased", "end-turn", state=first.state, dice=[]).hp_left == 15
