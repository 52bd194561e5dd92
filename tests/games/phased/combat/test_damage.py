import pytest

import pommel
from tests.games.phased.asking import library


@pytest.mark.rule("attack-roll", "weapon-groups")
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_level_rolls_that_many_dice(level):
    assert pommel.attack("phased", "hunting bow", training={"bows": level}, dice=[16] + [5] * level).damage == (
        5 * level
    )


@pytest.mark.ruling("one-die")
@pytest.mark.parametrize(("choice", "dice", "damage"), [("entry", [15, 3, 4], 7), ("single", [15, 3], 3)])
def test_the_one_die_limit_on_an_entry_of_two_dice(choice, dice, damage):
    own = library({"name": "Flail", "damage": "2d4"})
    options = {"proficiency": 0, "rulings": {"one-die": choice}}
    assert pommel.attack("phased", "flail", catalog=own, dice=dice, **options).damage == damage
