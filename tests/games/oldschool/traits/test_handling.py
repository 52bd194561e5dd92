"""Traits that say how a weapon is held and used."""

import pytest

from tests.games.oldschool.playing import (
    asked,
    attack,
    conditions,
    findings,
    needs,
    odds,
    refused,
    resolve,
    swapped,
    swings,
)


@pytest.mark.rule("disarm", "versatile")
def test_disarm():
    assert conditions(resolve("disarm", "ranseur", result="success", **{"class": "ranger"})) == {"disarmed"}
    assert resolve("disarm", "ranseur", result="failure").outcome == "not disarmed"
    assert asked(resolve, "disarm", "ranseur") == "result"
    assert refused(resolve, "disarm", "ranseur", **{"class": "thief"}) == refused(resolve, "disarm", "club") == "disarm"
    assert refused(resolve, "disarm", "ranseur", proficient=False) == "non-proficient"
    assert refused(resolve, "disarm", "bastard sword", grip="one") == "versatile"


@pytest.mark.rule("versatile")
def test_a_bastard_sword_in_one_hand_is_a_long_sword():
    options = {"armor": "plate", "target_size": "large"}
    assert odds("bastard sword", grip="one", **options).distribution == odds("long sword", **options).distribution
    assert odds("bastard sword", **options).maximum == 16
    assert refused(odds, "bastard sword", grip="one", proficient=False) == "versatile"
    assert refused(odds, "bastard sword", grip="one", size="small") == "versatile"


@pytest.mark.rule("primitive", "wear")
def test_a_natural_1_destroys_a_primitive_weapon():
    assert not attack("heavy club", dice=[2]).effects
    state = attack("heavy club", dice=[1]).state
    assert refused(attack, "heavy club", state=state) == refused(resolve, "repair", "heavy club", state=state) == "wear"
    assert odds("heavy club", hp=1, ac=9).rounds_to_kill.never == pytest.approx(0.05 / 0.55)


@pytest.mark.rule("shield")
def test_a_shield_as_a_weapon():
    assert [bonus for _, bonus in swings("club", off_hand="buckler")] == [-2, -6]
    bashed = swapped(attack("buckler", dice=[2]))
    guarded = {"ac": 7, "armor": "leather", "shield": True}
    assert [needs("short sword", **guarded), needs("short sword", state=bashed, **guarded)] == [13, 11]


def test_a_bastard_sword_has_its_own_figures_only_in_two_hands():
    assert "two hands" in findings("bastard sword", size="large")["weapon-size"].text
    assert odds("bastard sword", pummel=True).maximum == 6
