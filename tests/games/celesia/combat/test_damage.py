import pytest

from tests.games.celesia.asking import (
    attack,
    damage,
)


@pytest.mark.rule("margin")
@pytest.mark.parametrize(("dice", "expected"), [("4,1", 1 + 2), ("5,1,2", 3 + 2), ("15,1,2,3", 6 + 2)])
def test_each_ten_over_rolls_the_dice_again(dice, expected):
    assert damage(f"mace --bab 18 --str 2 --dice {dice}") == expected


@pytest.mark.rule("critical")
@pytest.mark.parametrize(
    ("arguments", "outcome", "expected"),
    [
        ("rapier --dice 17,4", "hit", 4),
        ("rapier --dice 18,14,4", "hit", 4),
        ("rapier --dice 18,15", "critical", 12),
        ("rapier --defense 19 --dice 18", "miss", 0),
        ("rapier --bab 14 --defense 25 --dice 18,1,4", "hit", 4),
        ("scythe --str 2 --dice 20,15", "critical", 8 * 4 + 3),
        ("rapier --damage-dice 2d6 --damage-bonus 1 --dice 18,15", "critical", 12 + 12 + 1),
        ("rapier --bab 4 --dice 18,19", "critical", 12),
    ],
)
def test_criticals(arguments, outcome, expected):
    result = attack(arguments)
    assert (result["outcome"], result["damage"]) == (outcome, expected)


@pytest.mark.rule("minimum-damage")
@pytest.mark.parametrize(("arguments", "expected"), [("17,3", (1, 0)), ("17,2", (1, 1)), ("17,1 --armor 1", (0, 0))])
def test_a_feeble_hit_deals_one_nonlethal_before_reduction(arguments, expected):
    result = attack(f"mace --str -2 --dice {arguments}")
    assert (result["damage"], result["nonlethal"]) == expected
