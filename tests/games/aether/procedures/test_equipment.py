"""Picking up what was thrown."""

import pytest


@pytest.mark.ruling("thrown-spares")
def test_thrown_weapons_run_out_and_are_picked_up(fight):
    thrower = fight("shuriken")
    assert thrower.rhythm(1, spares=1) == ["xx"]
    assert thrower.refusal() == thrower.refusal("reload") == "ammunition"
    thrower.do("recover")
    assert thrower.rhythm(1) == ["xx"]
    assert fight("shuriken").refusal("recover") == "ammunition"
    assert fight("shuriken", rulings={"thrown-spares": "equip"}).rhythm(3) == ["x", "x", ""]
