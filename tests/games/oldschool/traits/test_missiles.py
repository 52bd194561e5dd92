"""Traits of bows and crossbows."""

import pytest

from tests.games.oldschool.playing import (
    chances,
    credited,
    findings,
    needs,
    odds,
    refused,
    resolve,
)


@pytest.mark.rule("exacting")
def test_the_long_bow_is_exacting():
    assert [needs("long bow", str=s, dex=d) for s, d in ((12, 12), (11, 12), (12, 11))] == [10, 12, 12]
    late = {"str": 12, "dex": 12, "proficiencies": "club"}
    assert [needs("composite long bow", late_slots=slots, **late) for slots in (None, 1, 2)] == [12, 11, 10]
    assert "3 spent" in findings(late_slots=2, proficiencies="club, long bow")["proficiency-slots"].text
    assert credited("exacting", "long bow", 2, str=11, dex=12) == [-2]
    assert [needs("long bow", late_slots=1, proficient=each, **late) for each in (True, False)] == [10, 12]


@pytest.mark.rule("precise")
def test_crossbows_are_precise():
    assert [odds("light crossbow", distance=feet).maximum for feet in (60, 61)] == [10, 5]
    assert odds("light crossbow", proficient=False).maximum == 5
    assert resolve("initiative", "light crossbow", at_ready=True).outcome == "goes first"
    assert resolve("initiative", "light crossbow", at_ready=True, proficient=False, dice=[2, 1]).outcome == "low"
    assert needs("light crossbow", prone=True) == needs("hand crossbow", prone=True, loaded=0) == 10
    assert refused(odds, "light crossbow", prone=True, loaded=0) == "precise"
    assert refused(odds, "sling", prone=True) == "prone"
    assert needs("sling", prone=True, prone_penalty=-4) == 14


@pytest.mark.rule("hand-crossbow")
def test_the_hand_crossbow_is_special():
    assert [needs(name, proficiencies="crossbow") for name in ("hand crossbow", "heavy crossbow")] == [12, 10]
    assert chances("commission") == pytest.approx(dict.fromkeys(("1 month", "2 months", "3 months"), 1 / 3))
    assert resolve("commission", dice=[2]).outcome == "2 months"
