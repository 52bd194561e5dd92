"""A hit's damage: its portions by type, rolled twice for a critical, once for a crowd, and dealt."""

import pytest

LASER = "azimuth laser rifle"
PLASMA = "tactical plasma sword"


@pytest.mark.rule("damage-reduction")
def test_a_defense_counts_once_across_extra_dice(attack):
    assert attack(LASER, 15, 4, 4, damage_dice="1d6 fire", resist="fire=5").damage == 3
    assert attack("longsword", 15, 4, 4, damage_dice="1d6 piercing", dr=5).damage == 3
    assert attack(PLASMA, 15, 4, 4, 4, damage_dice="1d6 fire", resist="fire=5").damage == 7
    assert attack("longsword", 20, 1, 1, 2, 2, damage_dice="1d6 cold", dr=5).damage == 4


@pytest.mark.rule("critical")
@pytest.mark.ruling("critical-rolls")
def test_a_criticals_rolls_are_reduced_together(attack):
    assert attack("longsword", 20, 4, 7, dr=5).damage == 6
    assert attack("longsword", 20, 4, 7, dr=5, rulings={"critical-rolls": "apart"}).damage == 2
