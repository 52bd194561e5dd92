"""Dual-wielding."""

import pytest


@pytest.mark.rule("dual-wielding")
def test_two_weapons_give_armor_and_no_attack(fight, damage, refusal):
    duelist = fight("sword", off_hand="dagger", proficiencies="medium=2, small=3")
    assert duelist.rhythm(1) == ["xr"]
    assert duelist.actor["guard"] == 3
    duelist.attack("halberd", off_hand="")
    assert "guard" not in duelist.actor
    assert damage("mace", [6], defense=None, dual_wielding=3) == 3
    assert refusal("spear", off_hand="dagger") == refusal("sword", off_hand="revolver") == "dual-wielding"
    assert refusal("sword", off_hand="dagger", grip="two") == "dual-wielding"
    assert refusal("dagger", off_hand="sword", size="small") == "relative-size"
