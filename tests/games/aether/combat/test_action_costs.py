"""The turn's three seconds."""

import pytest


@pytest.mark.rule("time-cost")
@pytest.mark.ruling("dex-time")
@pytest.mark.parametrize(
    ("dex", "ruling", "attacks"),
    [
        (0.5, "point", "xr"),
        (1, "point", "xx"),
        (2, "point", "xxx"),
        (3, "point", "xxxxxx"),
        (10, "point", "xxxxxx"),
        (1, "pair", "xr"),
        (2, "pair", "xx"),
    ],
)
def test_dex_shortens_a_time_cost(fight, dex, ruling, attacks):
    assert fight("sword", dex=dex, rulings={"dex-time": ruling}).rhythm(1) == [attacks]


@pytest.mark.rule("round")
def test_a_spent_turn_refuses(refusal, damage):
    assert refusal("sword", time_left=0) == "round"
    assert damage("sword", [4], time_left=0, overrule=["round"]) == 4


@pytest.mark.rule("rushed-attack")
def test_an_attack_that_does_not_fit_is_rushed(damage, fight):
    assert damage("sword", [4, 4], proficiency=2, time_left=2) == 8
    assert damage("sword", [4], proficiency=2, time_left=1.5) == 5
    assert fight("warbow").rhythm(2) == ["r", "r"]


@pytest.mark.rule("carried-attack")
def test_an_attack_can_be_carried_instead(fight):
    assert fight("sword", leftover="carry").rhythm(4) == ["x", "xx", "x", "xx"]
    assert fight("warbow", leftover="carry").rhythm(3) == ["", "x", "x"]


@pytest.mark.rule("carried-attack", "round")
def test_only_moving_keeps_a_carried_attack(fight):
    def seconds_after(interruption):
        archer = fight("warbow", leftover="carry")
        assert archer.attack(dice=[]).outcome == "begun"
        archer.end_turn()
        interruption(archer)
        return archer.attack().outcome, archer.seconds_spent

    assert seconds_after(lambda archer: archer.do("move", "", time=1)) == ("hit", 2.5)
    assert seconds_after(lambda archer: archer.attack("shuriken")) == ("begun", 3)
