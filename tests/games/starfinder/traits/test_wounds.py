"""The critical effects that roll on the table of wounds."""

import pytest

import pommel

DOSHKO = "ember flame doshko"
SWORD = "tactical plasma sword"


@pytest.mark.rule("wound")
@pytest.mark.parametrize(
    ("faces", "save", "condition"),
    [
        ((11, 13), "Reflex save", "lost eye"),
        ((14, 15), "Fortitude save", "lost leg"),
        ((16, 17), "Reflex save", "lost arm"),
        ((18, 19), "Fortitude save", "constitution damage"),
        ((20,), "Fortitude save", "stunned"),
    ],
)
def test_wounds(attack, faces, save, condition):
    for face in faces:
        failed = attack(DOSHKO, 20, 1, 1, face, 10, *[3] * (condition == "constitution damage"))
        assert (list(failed.conditions), failed.checks[1].title) == ([condition], save)
        assert attack(DOSHKO, 20, 1, 1, face, 11).conditions == {}


@pytest.mark.rule("wound", "severe-wound")
def test_a_severe_wound_picks_of_two(attack):
    assert attack(DOSHKO, 20, 1, 1, 10).conditions["bleeding"]["dice"] == "1d6"
    assert list(attack(SWORD, 20, 1, 1, 1, 1, 16, 10).conditions) == ["bleeding"]
    assert list(attack(SWORD, 20, 1, 1, 1, 1, 16, 10, 2, wound_pick="higher").conditions) == ["lost arm"]


@pytest.mark.ruling("severe-wound-pick")
def test_the_attacker_can_be_asked_for_a_severe_wound(attack, odds):
    asking = {"rulings": {"severe-wound-pick": "ask"}}
    with pytest.raises(pommel.Unanswered, match=r"bleeding \(lower\) or an arm \(higher\)") as caught:
        attack(SWORD, 20, 1, 1, 1, 1, 16, 10, **asking)
    question = caught.value.question
    answered = attack(SWORD, *question.rolled, 2, **{question.option: "higher"}, **asking)
    assert list(answered.conditions) == ["lost arm"]
    assert list(attack(SWORD, 20, 1, 1, 1, 1, 3, 10, **asking).conditions) == ["bleeding"]
    assert odds(SWORD, **asking).lingering == odds(SWORD).lingering


@pytest.mark.parametrize(
    ("weapon", "options", "bleeds"),
    [(DOSHKO, {}, 0.5), (SWORD, {}, 0.75), (SWORD, {"wound_pick": "higher"}, 0.25)],
)
def test_wounds_bleed_in_the_odds(odds, weapon, options, bleeds):
    assert odds(weapon, **options).lingering == pytest.approx(0.05 * bleeds * 3.5)
