"""Critical effects, other than wounds."""

import pytest

LASER = "azimuth laser rifle"


def swapped(seen):
    """The state with the target as the one who acts."""
    return seen.state | {"actor": seen.target, "target": {}}


@pytest.mark.rule("arc")
def test_arc_reaches_the_nearest_within_ten_feet(attack):
    assert attack("static arc rifle", 20, 1, 1, 5, also=[{"apart": 10}, {"apart": 5}]).harm == {0: 2, 2: 5}
    assert attack("static arc pistol", 20, 1, 1, also=[{"apart": 10}]).harm == {0: 2, 1: 2}
    assert attack("static arc rifle", 20, 1, 1, also=[{"apart": 11}]).harm == {0: 2}
    assert attack("static arc rifle", 19, 1, also=[{"apart": 5}]).harm == {0: 1}


@pytest.mark.rule("arc")
def test_an_arc_is_the_weapons_own_kind_of_harm(attack):
    for stun, fate in (True, "unconscious"), (False, "dying"):
        seen = attack("static arc pistol", 20, 3, 3, stun=stun, also=[{"apart": 5, "hp": 2}])
        assert [each["name"] for each in seen.others[0]["conditions"]] == [fate]
    lash = "lash +5 (1 S; critical arc 4)"
    assert [attack(lash, 20, material=each, also=[{"dr": "3/magic"}]).harm[1] for each in ("magic", "wood")] == [4, 1]


def test_an_arc_does_not_cross_the_first_target(attack):
    row = [{"distance": 5}, {"distance": 25}]
    assert attack("flame rifle +5 (1 F; critical arc 4)", 20, distance=15, also=row).harm == {1: 2, 0: 5, 2: 1}


@pytest.mark.rule("knockdown")
@pytest.mark.ruling("standing-up")
def test_knockdown_holds_for_the_second_attack(attack, resolve):
    melee = attack("battle staff", 20, 1, 1, 1, turn=True)
    ranged = attack("tactical gyrojet pistol", 20, *[1] * 6, 1, turn=True)
    assert [each.against for each in melee.checks + ranged.checks] == [10, 6, 10, 14]
    assert "prone" not in resolve("end-turn", state=melee.state).conditions
    assert "prone" in resolve("end-turn", state=melee.state, rulings={"standing-up": "stays"}).conditions


@pytest.mark.rule("staggered")
def test_staggered(attack, resolve):
    pistol = "frostbite-class zero pistol"
    assert attack(pistol, 20, 1, 1, 10, fortitude=2).conditions == {}
    failed = attack(pistol, 20, 1, 1, 9, fortitude=2)
    assert attack("longsword", 1, turn=True, state=swapped(failed)).bonus == 0
    assert "attack" not in resolve("reload", LASER, state=swapped(failed)).next
    assert resolve("end-turn", state=failed.state).conditions == {}


@pytest.mark.rule("stunned")
def test_stunned(attack, resolve, refused):
    stunned = attack("slam +5 (1d4 B; critical stunned)", 20, 1, 1)
    assert stunned.conditions["stunned"]["rounds"] == 1
    state = stunned.state | {"actor": {"conditions": [{"name": "stunned"}]}}
    assert refused(resolve, "reload", LASER, state=state) == refused(attack, LASER, state=state) == "condition-stunned"
    assert attack(LASER, 1, state=state, overrule="stunned").outcome == "miss"


@pytest.mark.rule("deafen")
def test_deafen(attack):
    assert attack("thunderstrike sonic pistol", 20, 1, 1, 11, 3).conditions["deafened"]["rounds"] == 30
    assert attack("thunderstrike sonic pistol", 20, 1, 1, 12).conditions == {}


@pytest.mark.rule("bleed")
def test_only_the_worst_bleed_counts(attack, resolve):
    first = attack("fangblade", 20, 1, 1, full_attack=True)
    worse = attack("microserrated longsword", 20, 1, 1, 1, 1, state=first.state)
    milder = attack("carbonedge shuriken", 20, 1, 1, state=first.state)
    assert [each.conditions["bleeding"]["dice"] for each in (worse, milder)] == ["2d6", "1d8"]
    assert resolve("end-turn", "", 7, state=first.state, dr=10).damage == 7


@pytest.mark.rule("burn")
def test_the_immune_do_not_burn(attack, odds):
    assert attack(LASER, 20, 1, 1, immune="fire").conditions == {}
    assert odds(LASER, immune="fire", hp=10).rounds_to_kill.never == 1
