"""Dice by size, and multipliers."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    credited,
    odds,
)


@pytest.mark.rule("damage-by-size")
def test_large_targets_take_the_other_dice():
    sizes = "small", "medium", "large", "huge"
    assert [odds("long sword", target_size=size).maximum for size in sizes] == [8, 8, 12, 12]
    assert credited("damage-by-size", "long sword", 15, 12, target_size="large") == [12]


@pytest.mark.rule("multipliers")
@pytest.mark.ruling("double-damage", "doublings")
def test_multipliers():
    def damage(**options):
        return attack("light mace", str=16, dice=[15, 3], **options).damage

    assert [damage(doubled=True), damage(backstab=3), damage(doubled=True, backstab=2)] == [10, 15, 15]
    assert damage(doubled=True, rulings={"double-damage": "dice"}) == 9
    assert damage(doubled=True, backstab=2, rulings={"doublings": "quadruple"}) == 20
