"""Each weapon of a stack wears, breaks and is dropped alone."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

import pommel
from tests.games.oldschool.playing import attack, odds, refused, resolve
from tests.support.shell import json_of, refusal_of, text_of

SILVER = {"material": "silver"}
IRON = {"material": "cold-iron"}
HIT = [19, 1]


def hits_left(state, **options):
    """The hits that can be made before nothing is left to strike with, and the state then."""
    count = 0
    with suppress(pommel.Illegal):
        while count < 50:
            state, count = attack("dagger", state=state, dice=HIT, **SILVER, **options).state, count + 1
    return count, state


def test_six_silver_daggers_are_thrown_like_any_six():
    throws = 6 @ (d(20) >= 10).if_else(d(4), 0)
    fight = odds("dagger", thrown=True, spares=5, turn=True, hp=12, **SILVER).rounds_to_kill
    assert 1 - fight.never == pytest.approx(float(throws.probability(">=", 12)))


@pytest.mark.parametrize("material", [SILVER, IRON])
@pytest.mark.parametrize("weapon", ["dart", "javelin --thrown", "bola"])
def test_uncounted_missiles_never_wear_out(weapon, material):
    assert odds(weapon, hp=20, **material).rounds_to_kill.never == pytest.approx(0)


@pytest.mark.rule("silver")
def test_a_thrown_dagger_keeps_its_strikes_until_it_is_repaired():
    state = attack("dagger", thrown=True, spares=2, dice=[2], **SILVER).state
    for _ in range(3):
        count, state = hits_left(resolve("recover", "dagger", state=state).state, thrown=True)
        assert count == 3
    assert refused(resolve, "repair", "dagger", state=state) == "wear"
    state = resolve("recover", "dagger", state=state).state
    assert refused(attack, "dagger", state=state, **SILVER) == "silver"
    assert hits_left(resolve("repair", "dagger", state=state).state)[0] == 9


@pytest.mark.rule("wear")
def test_a_spare_takes_the_place_of_one_that_breaks_in_melee():
    for options, hits in ({}, 9), ({"strikes": 2}, 7), ({"broken": True}, 6):
        assert hits_left(attack("dagger", spares=2, dice=[2], **SILVER, **options).state)[0] == hits
    assert "draws another" in attack("dagger", spares=1, strikes=2, dice=HIT, **SILVER).effects[-1].text


@pytest.mark.rule("primitive")
@pytest.mark.parametrize("thrown", [False, True])
def test_a_natural_1_destroys_one_of_a_stack(thrown):
    first = attack("dagger", thrown=thrown, spares=1, dice=[1], **IRON)
    assert (dict(first.state["actor"]["stock"]), "recover" in first.next) == ({"Cold iron dagger": 1}, False)
    second = attack("dagger", thrown=thrown, state=first.state, dice=[1], **IRON)
    assert refused(attack, "dagger", state=second.state, **IRON) == ("ammunition" if thrown else "wear")


@settings(max_examples=15, deadline=None)
@given(st.lists(st.sampled_from(["stab", "throw", "miss", "recover"]), max_size=10))
def test_three_daggers_take_nine_hits_in_any_order(deeds):
    state, hits = attack("dagger", spares=2, dice=[2], **SILVER).state, 0
    for deed in [*deeds, "recover"]:
        with suppress(pommel.Illegal):
            if deed == "recover":
                state = resolve("recover", "dagger", state=state, **SILVER).state
            else:
                dice = [2] if deed == "miss" else HIT
                state = attack("dagger", thrown=deed != "stab", state=state, dice=dice, **SILVER).state
                hits += deed != "miss"
    assert hits + hits_left(state)[0] == 9


def test_a_state_that_broke_the_whole_stack_has_one_broken():
    state = resolve("end-turn").state
    state["actor"] = {"items": [{"id": "Dagger", "wear": "broken", "lying": 3}], "stock": [["Silver dagger", 3]]}
    assert hits_left(state)[0] == 6


@pytest.fixture
def table():
    text_of("table new fight.pommel --game oldschool")
    text_of("table add orc --hp 200 --attack scimitar")


def strike(flags=""):
    text_of(f"table attack thief orc --dice 19,1 {flags}")
    text_of("table end-turn")
    text_of("table end-turn")


def test_a_stack_at_a_table(table):
    text_of("table add thief --hp 9 --attack dagger --material silver --spares 4")
    for _ in range(5):
        strike("--thrown")
    assert "No silver dagger is left" in refusal_of("table attack thief orc --thrown")
    text_of("table resolve recover thief")
    text_of("table end-turn thief")
    for _ in range(10):
        strike()
    assert "broken" in refusal_of("table attack thief orc")
    text_of("table resolve repair thief")
    assert json_of("table show")["characters"][1]["state"]["stock"] == [["Silver dagger", 5]]


def test_two_daggers_on_a_sheet_are_not_each_others_spares(table):
    text_of("table add thief --hp 9 --attack dagger --attack dagger --material silver")
    for _ in range(3):
        strike("--weapon Dagger")
    assert "is broken" in refusal_of("table attack thief orc --weapon Dagger")
    strike("--weapon Dagger#2 --thrown")
    assert "No silver dagger is left" in refusal_of("table attack thief orc --weapon Dagger#2 --thrown")


def test_a_disarm_takes_one_of_a_stack(table):
    text_of("table add thief --hp 9 --attack dagger --spares 1")
    text_of("table disarm orc thief --result success")
    strike("--thrown")
    assert "2 picked up" in text_of("table resolve recover thief")
