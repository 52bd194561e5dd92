"""The attack roll: proficiency, bonuses and advantage."""

import pytest


@pytest.mark.rule("attack")
def test_damage_is_dice_and_score_less_defense(fight):
    for defense, outcome, damage in (6, "hit", 0.5), (6.5, "miss", 0), (9, "miss", 0):
        result = fight("mace", str=2.5, defense=defense).attack(dice=[4])
        assert (result.outcome, result.damage) == (outcome, damage)


@pytest.mark.rule("attack")
@pytest.mark.ruling("halving")
def test_no_proficiency_halves_the_die_and_nothing_else(damage):
    assert damage("mace", [5], proficiency=0, str=2) == 4.5
    assert damage("mace", [5, 3], proficiency=0, damage_dice="1d4") == 5.5
    assert damage("mace", [], proficiency=0, advantage=1) == 3
    assert damage("mace", [5], proficiency=0, rulings={"halving": "whole"}) == 2


def test_the_gm_adds_bonuses_and_dice(damage):
    assert damage("mace", [3, 2], attack_bonus=1.5, damage_bonus=-0.5, damage_dice="1d4+1 fire") == 7


@pytest.mark.rule("base-damage")
def test_each_point_of_proficiency_is_a_die(damage):
    assert damage("claymore", [8, 7, 1, 2], proficiency=4, str=3) == 21
    assert damage("claymore", [8, 7], proficiencies="large=2, medium=5", str=3) == 18
    assert damage("claymore", [8], proficiencies={"medium": 5}, str=3) == 7
    assert [damage("blowgun", [], proficiency=points) for points in (0, 1, 4)] == [0.5, 1, 4]


@pytest.mark.rule("advantage")
@pytest.mark.parametrize(
    ("sources", "dice", "expected"),
    [
        ({"advantage": 1}, [3], 15),
        ({"disadvantage": 1}, [3], 5),
        ({"cover": True}, [3], 5),
        ({"advantage": 2}, [], 18),
        ({"disadvantage": 3}, [], 3),
        ({"advantage": 1, "disadvantage": 1}, [3, 4, 5], 12),
        ({"advantage": 2, "disadvantage": 1}, [3], 15),
        ({"advantage": 1, "proficiency": 4}, [1, 2], 15),
        ({"advantage": 2, "damage_dice": "1d6"}, [2], 20),
    ],
)
def test_advantage_sets_dice(damage, sources, dice, expected):
    assert damage("sword", dice, **{"proficiency": 3} | sources) == expected
