"""What abilities, magic and training add."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    credited,
    needs,
    odds,
)

CLERIC = {"class": "cleric"}


def test_the_gms_extras_and_magic():
    result = attack("club", plus=1, attack_bonus=2, damage_bonus=3, damage_dice="1d4, 1d6 fire", dice=[7, 2, 4, 5])
    assert result.damage == 2 + 4 + 1 + 3 + 5


@pytest.mark.rule("abilities")
@pytest.mark.parametrize(
    ("score", "to_hit", "damage"),
    [
        (7, -1, 0),
        (8, 0, 0),
        (15, 0, 0),
        (16, 0, 1),
        (18, 1, 2),
        ("18/50", 1, 3),
        ("18/51", 2, 3),
        ("18/00", 3, 6),
    ],
)
def test_strength(score, to_hit, damage):
    assert needs("club", str=score) == 10 - to_hit
    assert attack("club", str=score, dice=[19, 3]).damage == 3 + damage


@pytest.mark.rule("abilities")
def test_a_throw_takes_both_abilities_and_a_shot_only_dexterity():
    both = {"str": 17, "dex": 17}
    assert [needs(name, **both) for name in ("club", "club --thrown", "short bow")] == [9, 7, 8]
    assert [attack(name, dice=[19, 3], **both).damage for name in ("club --thrown", "short bow")] == [4, 3]


@pytest.mark.rule("improvised")
def test_improvised_weapons_are_never_proficient():
    assert [needs("improvised large"), needs("club", improvised=True, **CLERIC)] == [12, 13]
    assert [odds(f"improvised {size}").maximum for size in ("small", "medium", "large")] == [3, 4, 6]
    assert credited("improvised", "improvised large", 2) == [-2]


@pytest.mark.rule("abilities")
@pytest.mark.parametrize("score", ["18", "18/01", "18/50", "18/00", "19"])
def test_strength_is_shown_as_it_was_given(score):
    assert f"Strength {score}" in {step.label for step in attack("club", str=score, dice=[10, 1]).steps}
