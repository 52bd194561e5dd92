"""Properties that do something to whomever they hit."""

import pytest


@pytest.mark.rule("block")
def test_block(attack):
    state = attack("battle staff", 15, 1).state
    blocked = state["target"]
    assert blocked == {"conditions": ({"name": "blocked", "rounds": 1},)}
    state |= {"actor": blocked, "target": {}}
    assert attack("longsword", 1, state=state).checks[0].against == 11
    assert attack("hunting rifle", 1, state=state).checks[0].against == 10
    assert attack("longsword", 1, blocked=True).checks[0].against == 11
    assert attack("tactical spear", 15, 1, thrown=True).conditions == {}


@pytest.mark.rule("bright")
def test_a_lit_target_is_no_longer_concealed(attack):
    assert attack("survival flare gun", 15, 20, dim_light=True).outcome == "miss"
    lit = attack("survival flare gun", 19, 21, 1, dim_light=True, full_attack=True)
    assert attack("hunting rifle", 19, 4, dim_light=True, state=lit.state).damage == 4


@pytest.mark.rule("entangle")
@pytest.mark.parametrize(("skill", "dc"), [("acrobatics", 15), ("strength", 20)])
def test_a_net(attack, resolve, skill, dc):
    netted = attack("nyfiber net", 15, dex=3)
    assert (netted.damage, "escape" in netted.next) == (0, True)
    assert resolve("escape", "", dc, skill=skill, state=netted.state).conditions == {}
    assert "entangled" in resolve("escape", "", dc - 1, skill=skill, state=netted.state).conditions


@pytest.mark.rule("injection", "injection-dc")
def test_injection(attack):
    dose = {"dose": "id moss", "dose_dc": 14}
    assert attack("needler pistol", 15, 1, 14, **dose).conditions == {}
    assert "dosed" in attack("needler pistol", 15, 1, 13, **dose).conditions
    assert "dosed" in attack("needler pistol", 20, 1, 1, 15, **dose).conditions
    assert attack("needler pistol", 20, 1, 1, 16, **dose).conditions == {}
