"""Traits by which a wound does more than damage."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    chances,
    conditions,
)

RIDER = {"target_mounted": True, "target_charging": True}


@pytest.mark.rule("dismount", "saves")
def test_dismount_is_a_dexterity_save_against_breath():
    assert [conditions(attack("halberd", dice=[15, 3, save], **RIDER)) for save in (16, 17)] == [
        {"dismounted", "prone"},
        set(),
    ]
    assert not conditions(attack("halberd", dice=[15, 3, 15], target_dex=16, **RIDER))
    assert not conditions(attack("halberd", dice=[15, 3, 13], target_level=5, **RIDER))
    assert not conditions(attack("halberd", dice=[15, 3], target_mounted=True))
    assert not conditions(attack("halberd", dice=[15, 3], dr=3, **RIDER))


@pytest.mark.rule("trip")
def test_trip():
    rolls = [17, 1, 1], [18, 1, 1, 15], [18, 1, 1, 14]
    assert [conditions(attack("guisarme", dice=dice)) for dice in rolls] == [set(), set(), {"prone"}]
    assert chances("strike", "guisarme")["tripped"] == pytest.approx(0.15 * 0.7)
    assert chances("strike", "guisarme", ac=1)["tripped"] == pytest.approx(0.1 * 0.7)


@pytest.mark.rule("knock-out")
@pytest.mark.ruling("knock-out-chance")
def test_knock_outs_build_over_a_round():
    def out(*dice, **options):
        return "unconscious" in conditions(attack("maul", multi_attack=1, turn=True, dice=dice, **options))

    assert [out(15, 1, 1, 2), out(15, 1, 1, 3, 2)] == [True, False]
    assert [out(15, 1, 1, 3, 15, 1, 1, roll) for roll in (4, 5)] == [True, False]
    assert not out(2, 15, 1, 1, 3)
    assert not out(15, 1, 1, 3, 15, 1, 1, 4, rulings={"knock-out-chance": "flat"})
