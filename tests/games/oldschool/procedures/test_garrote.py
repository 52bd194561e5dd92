"""The garrote, and the ways out of it."""

import pytest

from tests.games.oldschool.playing import (
    asked,
    attack,
    chances,
    conditions,
    needs,
    odds,
    refused,
    resolve,
    rules_of,
    swapped,
)

SUDDEN = {"surprised": True, "hold": "head"}


@pytest.mark.rule("garrote-helpless")
def test_a_garrote_on_the_helpless():
    assert conditions(resolve("garrote", helpless=True, in_combat=False)) == {"dead"}
    held = resolve("garrote", helpless=True, str=17, proficient=False)
    assert (held.damage, conditions(held), conditions(held, "actor")) == (5, {"choking", "held"}, {"immobile"})
    assert odds("garrote", helpless=True, hp=9).rounds_to_kill.median == 3
    assert refused(resolve, "garrote", helpless=True, distance=11) == "garrote-helpless"


@pytest.mark.rule("garrote-grapple", "garrote-surprise")
@pytest.mark.parametrize(
    ("hold", "openly", "by_surprise"),
    [("failed", 0, 0), ("lesser", 0, 0), ("head", 5, 5), ("neck", 5, 5), ("better", 0, 5)],
)
def test_which_holds_strangle(hold, openly, by_surprise):
    assert max(chances("garrote", hold=hold)) == ("strangle-hold" if openly else "no hold")
    assert odds("garrote", hold=hold, str=17).maximum == openly
    assert odds("garrote", hold=hold, str=17, surprised=True).maximum == by_surprise
    for surprised, damage in (False, openly), (True, by_surprise):
        dice = [10] * surprised + [4] * bool(damage)
        assert attack("garrote", hold=hold, str=17, surprised=surprised, dice=dice).damage == damage


@pytest.mark.rule("garrote-surprise")
def test_a_garrote_by_surprise_needs_a_quiet_way_in_and_a_hit():
    assert resolve("garrote", surprised=True, dice=[9]).outcome == "miss"
    assert asked(resolve, "garrote", surprised=True, dice=[10]) == "hold"
    far = {"distance": 30, "silent": True, "move_segments": 2}
    for options in (
        {"charging": True},
        {"wary": True},
        {"behind": False},
        {"distance": 11},
        far | {"surprise_segments": 2},
    ):
        assert refused(resolve, "garrote", **SUDDEN, **options) == "garrote-surprise"
    assert resolve("garrote", surprise_segments=3, dice=[10, 2], **SUDDEN, **far).damage == 2


@pytest.mark.rule("garrote-surprise")
def test_the_ways_out_of_a_garrote():
    held = attack("garrote", dice=[10, 2], **SUDDEN)
    assert held.next == ("break-free", "break-garrote", "strike-back", "release", "end-turn")
    state = held.state
    assert resolve("strangle", state=state, dice=[3]).damage == attack("garrote", state=state, dice=[3]).damage == 3
    assert chances("break-garrote", state=state, target_str=17)["garrote broken"] == pytest.approx(0.13)
    assert chances("break-garrote", state=state, target_str=17, blade="dagger")["garrote broken"] == pytest.approx(0.28)
    assert [resolve("break-garrote", state=state, dice=[roll]).outcome for roll in (2, 3)] == [
        "garrote broken",
        "still held",
    ]
    assert [conditions(resolve("break-free", state=state, result=each)) for each in ("success", "failure")] == [
        set(),
        {"choking", "held"},
    ]
    assert chances("strike-back", state=state)["wielder hit"] == pytest.approx(0.45)
    assert needs("dagger", state=swapped(held)) == 12


@pytest.mark.rule("garrote-backstab")
def test_a_backstab_with_a_garrote():
    first = resolve("garrote", backstab=3, str=16, dice=[10, 2], **SUDDEN)
    second = resolve("strangle", backstab=3, str=16, state=first.state, dice=[2])
    assert (first.damage, second.damage) == (9, 3)
    assert conditions(first) == conditions(second) == {"choking", "held"}
    third = resolve("end-turn", state=second.state)
    assert conditions(third) == {"choking", "held", "unconscious"}
    assert not conditions(resolve("release", state=second.state))
    released = resolve("release", state=third.state, dice=[4])
    assert released.state["target"]["conditions"][0]["rounds"] == 5
    assert resolve("strangle", in_combat=False, state=third.state).outcome == "slain"
    assert refused(resolve, "garrote", backstab=2, hold="neck") == "garrote-backstab"
    assert "garrote-backstab" in rules_of(resolve("garrote", dice=[15, 2], **SUDDEN, **{"class": "assassin"}))


@pytest.mark.rule("garrote-immunity")
def test_who_cannot_be_garroted():
    for options in {"armor": "plate"}, {"coif": True}, {"scales": True}, {"humanoid": False}:
        assert refused(resolve, "garrote", helpless=True, **options) == "garrote-immunity"
    assert resolve("garrote", helpless=True, armor="chain").damage == 4
    assert resolve("garrote", helpless=True, humanoid=False, overrule="garrote-immunity").damage == 4


@pytest.mark.rule("garrote-helpless")
def test_a_slaying_counts_as_a_kill():
    assert odds("garrote", helpless=True, in_combat=False, hp=40).rounds_to_kill.by_round == (1.0,)
    assert attack("garrote", helpless=True, in_combat=False, hp=40).hp_left == 0
