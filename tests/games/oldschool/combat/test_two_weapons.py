"""Fighting with a second weapon."""

import pytest

from tests.games.oldschool.playing import (
    odds,
    refused,
    swings,
    unapplied,
)


@pytest.mark.rule("two-weapons")
@pytest.mark.parametrize(("dex", "primary", "secondary"), [(10, -2, -4), (16, -1, -3), (18, 0, -1), (5, -3, -5)])
def test_two_weapons(dex, primary, secondary):
    assert [bonus for _, bonus in swings("long sword", off_hand="dagger", dex=dex)] == [primary, secondary]


@pytest.mark.rule("off-hand-throw")
def test_the_secondary_hand_throws_one_smaller_weapon():
    assert swings("dagger", grip="off", thrown=True) == [("Dagger (thrown, secondary hand)", -4)]
    assert [bonus for _, bonus in swings("long sword", off_hand="dart")] == [-2, -4]
    assert refused(odds, "spear", grip="off", thrown=True) == "off-hand-throw"
    assert refused(odds, "dart", off_hand="dart") == "off-hand-throw"


@pytest.mark.parametrize(
    ("weapon", "second", "expected"),
    [
        ("2 claws +3 (1d4)", "bite +1 (1d8)", [("claws", 3), ("claws", 3), ("bite", 1)]),
        ("claw +3 (1d4)", "claw +3 (1d4)", [("claw", 3), ("claw#2", 3)]),
        ("halberd", "2 horns +1 (1d4)", [("Halberd", 0), ("horns", 1), ("horns", 1)]),
    ],
)
def test_a_claw_or_bite_follows_at_no_penalty(weapon, second, expected):
    assert swings(weapon, off_hand=second) == expected


def test_an_idle_option_of_a_second_weapon_is_named():
    assert unapplied("long sword", off_hand="dagger --loaded 0 --plus 1") == ["loaded"]
