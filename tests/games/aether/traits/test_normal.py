"""The normal weapons that the chapter describes."""

import pytest

import pommel


@pytest.mark.rule("boomerang")
def test_a_boomerang_returns_if_it_hits_nothing(fight):
    thrower = fight("boomerang", defense=3, dex=3)
    assert thrower.attack(dice=[1], defense=4, spares=0).ammunition_spent == 0
    assert thrower.attack(dice=[2], defense=4).ammunition_spent == 1
    assert thrower.refusal() == "ammunition"


@pytest.mark.ruling("boomerang-miss")
def test_the_gm_may_say_whether_a_boomerang_returns(fight):
    asked = {"defense": 9, "rulings": {"boomerang-miss": "asked"}}
    with pytest.raises(pommel.Unanswered, match="returns="):
        fight("boomerang", **asked).attack()
    assert [fight("boomerang", **asked).attack(returns=word).ammunition_spent for word in (True, False)] == [
        0,
        1,
    ]


@pytest.mark.rule("long-range-rifle")
def test_the_long_range_rifle_wants_a_prone_shooter(fight, damage):
    assert damage("long-range rifle", [9], proficiency=2) == 10
    assert damage("long-range rifle", [9, 9], proficiency=2, prone=True, distance=500) == 18
    assert fight("long-range rifle").rhythm(2) == ["x", "r"]


@pytest.mark.rule("repeater")
def test_a_repeater_is_chambered_between_shots(fight):
    rifleman = fight("repeater", dex=2)
    rifleman.attack()
    assert rifleman.refusal() == "repeater"
    assert "chamber" in fight("repeater").attack().next
    assert (rifleman.do("chamber").outcome, rifleman.seconds_spent) == ("chambered", 1.5)
    assert rifleman.refusal("chamber") == "repeater"
    assert fight("repeater", dex=2).rhythm(5) == ["xx", "xx", "xx", "", "xx"]


@pytest.mark.ruling("first-round")
def test_a_repeaters_first_round(fight):
    for choice, rounds in ("chambered", ["", "x"]), ("ready", ["", "xr"]):
        assert fight("repeater", dex=1, rulings={"first-round": choice}).rhythm(2, loaded=0) == rounds


@pytest.mark.rule("revolver", "semi-automatic-repeater")
@pytest.mark.parametrize("weapon", ["revolver", "semi-automatic repeater"])
def test_six_shots_with_no_chambering(fight, damage, weapon):
    assert fight(weapon).rhythm(6) == ["xr", "xr", "xr", "", "", "xr"]
    assert fight(weapon, dex=1).rhythm(5) == ["xx", "xx", "xx", "", "xx"]
    assert damage(weapon, [], advantage=1) == 6


@pytest.mark.rule("revolver")
def test_a_revolver_keeps_the_bullets_loaded_so_far(fight):
    gunner = fight("revolver")
    gunner.do("reload", spares=30)
    assert (gunner.item["loaded"], dict(gunner.actor["stock"])) == (3, {"Bullets": 27})
    gunner.attack()
    assert (gunner.do("reload", shots=1).outcome, gunner.item["loaded"]) == ("loaded", 3)


@pytest.mark.rule("sword")
def test_some_swords_use_dex_and_any_can_be_reversed(fight, damage):
    assert (damage("sword", [1], str=1, dex=3), damage("sword", [1], str=1, dex=3, finesse=True)) == (2, 4)
    assert fight("sword", blunt=True).attack().events[0].harm[0].type == "blunt"


@pytest.mark.rule("trident")
@pytest.mark.parametrize(("blunt", "most", "seconds"), [(False, 16, 3), (True, 12, 2)])
def test_the_tridents_two_attacks(fight, blunt, most, seconds):
    fisher = fight("trident", proficiency=2, advantage=2, blunt=blunt)
    assert (fisher.attack().damage, fisher.seconds_spent) == (most, seconds)
    assert fight("trident", blunt=blunt).attack(dice=[most // 2]).damage == most // 2
