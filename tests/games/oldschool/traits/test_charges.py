"""Traits for making a charge, and for meeting one."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    needs,
    odds,
    refused,
)

SET = {"braced": True, "target_charging": True}


@pytest.mark.rule("brace")
def test_brace_doubles_against_a_charger_with_a_shorter_weapon():
    assert [odds("spear", charger_length=feet, **SET).maximum for feet in (5.5, 6)] == [12, 6]
    assert odds("spear", target_charging=True).maximum == odds("spear", braced=True).maximum == 6
    assert [odds("glaive", target_size=size, **SET).maximum for size in ("medium", "large")] == [6, 20]
    assert attack("spear", dice=[15, 4], **SET).damage == 8


@pytest.mark.rule("mounted-charge", "lances")
def test_lances():
    assert [odds("heavy lance", mounted=True, charging=each).maximum for each in (False, True)] == [9, 18]
    on_foot = [
        odds(f"{each} lance", charging=True, target_size="large").maximum for each in ("light", "medium", "heavy")
    ]
    assert on_foot == [8, 10, 12]
    assert refused(odds, "light lance", wielder_shield=True) == "lances"
    assert odds("light lance", wielder_shield=True, **SET).maximum == 12
    assert odds("light lance", wielder_shield=True, mounted=True).maximum == 6
    assert attack("heavy lance", mounted=True, charging=True, dice=[15, 2, 3]).damage == 12


@pytest.mark.ruling("lance-on-foot")
@pytest.mark.parametrize(("choice", "expected"), [("either", [10, 10]), ("lance", [10, 12]), ("spear", [12, 10])])
def test_a_lance_on_foot_needs_a_proficiency(choice, expected):
    rulings = {"lance-on-foot": choice}
    assert [needs("light lance", proficiencies=name, rulings=rulings) for name in ("lance", "spear")] == expected
