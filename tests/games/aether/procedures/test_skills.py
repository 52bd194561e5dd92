"""Skill checks."""

import pytest

import pommel
from tests.support.shell import json_of


@pytest.mark.rule("skill-check")
@pytest.mark.parametrize(
    ("points", "dice", "outcome"), [(2, [10, 1], "success"), (2, [9, 1], "failure"), (0, [6], "failure")]
)
def test_a_skill_check(points, dice, outcome):
    check = {"skill_proficiency": points, "score": 1.5, "dr": 12.5}
    assert pommel.resolve("aether", "skill-check", **check, dice=dice).outcome == outcome


def test_an_untrained_check_rolls_a_d6():
    assert pommel.resolve_odds("aether", "skill-check", dr=5).outcomes["success"] == pytest.approx(1 / 3)


@pytest.mark.rule("skill-check", "advantage")
def test_advantage_sets_the_dice_of_a_check():
    def chance(**edge):
        return pommel.resolve_odds("aether", "skill-check", skill_proficiency=2, dr=11, **edge).outcomes["success"]

    assert [chance(), chance(advantage=1), chance(disadvantage=1)] == pytest.approx([0.55, 1, 0.1])
    assert pommel.resolve("aether", "skill-check", dr=6, advantage=1, dice=[]).outcome == "success"


def test_a_certain_check_has_a_chance_of_exactly_one():
    odds = json_of("resolve aether appraisal 'light hammer' --score 9 --skill-proficiency 4 --odds")
    assert odds["outcomes"] == {"success": 1}
