"""Armor defense and damage resistance."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    card,
    credited,
    needs,
    resolve,
)


@pytest.mark.rule("armor-defense")
@pytest.mark.ruling("unknown-armor")
def test_armor_defense_goes_by_armor_type():
    assert needs("long sword", ac=5, armor="plate") == 16
    assert needs("long sword", ac=5, armor="plate", shield=True) == 17
    assert needs("long sword", ac=5, armor="none") == 13
    assert needs("two-handed sword", ac=5, armor=7) == 12
    assert needs("dagger --thrown", ac=10, armor="plate") - needs("dagger", ac=10, armor="plate") == 1
    assert needs("long sword", ac=3) == 17
    assert needs("long sword", ac=3, rulings={"unknown-armor": "by-ac"}) == 18
    assert credited("armor-defense", "long sword", 2, armor="plate", shield=True) == [2]


@pytest.mark.rule("natural-weapons")
def test_natural_weapons_ignore_armor_but_a_mans_fist_does_not():
    plate = {"ac": 10, "armor": "plate"}
    assert [needs("fist", **plate), needs("fist", size="small", **plate)] == [15, 10]
    assert needs("dagger", natural=True, **plate) == 10
    assert card("bite +2 (1d6)")["Speed factor"] == "1"
    assert credited("natural-weapons", "dagger", 2, natural=True, **plate) == [3]


@pytest.mark.rule("damage-resistance", "outside-harm")
def test_damage_resistance():
    options = {}, {"material": "silver"}, {"plus": 1}
    assert [attack("dagger", dr="3/silver or magic", dice=[15, 4], **each).damage for each in options] == [
        1,
        4,
        5,
    ]
    types = "slashing", "silver", "fire"
    assert [resolve("damage", amount=7, harm_type=type, dr="3/silver").damage for type in types] == [4, 7, 7]
