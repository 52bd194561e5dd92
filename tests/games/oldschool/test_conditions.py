"""Conditions that the GM gives."""

import pytest

from tests.games.oldschool.playing import (
    resolve,
)


@pytest.mark.rule("lingering-damage")
def test_a_condition_deals_its_dice_whole():
    state = resolve("end-turn", hp=10).state
    state["target"]["conditions"] = [{"name": "bleeding", "dice": "1d6"}]
    assert resolve("end-turn", state=state, dr=3, dice=[4]).hp_left == 6
