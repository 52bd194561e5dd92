"""Who may act when, once initiative binds. In `phased`, a declared number is a place in the order."""

import pytest

from tests.support.tables import do, order, played, refused, seat, turn, who

DART = "'dart +0 (1d4)'"


@pytest.fixture
def fight():
    seat("phased", f"A {DART} --side us", f"B {DART} --side us", f"orc {DART} --side them --count 3")
    do("initiative A=5 B=6 orc1=7 orc2=8 orc3=9")


def test_a_foe_waits_for_everyone_before_it(fight):
    assert "A acts before orc1" in refused("attack orc1 A")
    do("attack A orc1 --dice 1")
    assert "B acts before orc1" in refused("attack orc1 A")
    do("attack B orc1 --dice 1", "attack orc1 A --dice 1")
    assert turn() == (1, "orc1")


def test_allies_in_a_row_act_in_any_order(fight):
    do("attack B orc1 --dice 1")
    assert order() == ["B", "A", "orc1", "orc2", "orc3"]


def test_no_one_has_a_second_turn_until_the_round_is_over(fight):
    do("attack us orc1 --turn --dice 1,1,1,1")
    assert "A has no turn left in this round, and orc1 is still to act" in refused("attack A orc1")
    do("attack them us --turn --dice 1,1,1,1,1,1")
    assert "to start the next" in refused("attack A orc1")
    do("end-turn", "attack A orc1 --dice 1")
    assert turn() == (2, "A")


def test_the_gm_can_let_anyone_act_out_of_order(fight):
    assert "Overruled" in do("attack orc1 A --dice 1 --overrule initiative")
    assert turn() == (1, "A")


def test_a_group_never_jumps_a_foe(fight):
    do("initiative orc1=5 A=6 orc2=7 B=8 orc3=9")
    assert "orc2, orc3: not due to act now" in do("attack orc* A --dice 1")
    do("attack A orc1 --dice 1", "attack orc* A --dice 1")
    assert order() == ["orc2", "B", "orc3"]


def test_a_new_order_in_mid_round_names_who_loses_a_turn(fight):
    do("attack us orc1 --dice 1,1")
    assert "orc1, orc2, orc3 had yet to act in round 1" in do("initiative")


def test_those_of_a_group_who_have_had_their_turn_are_left_out(fight):
    do("turn orc2")
    result = played("attack orc* A --dice 1,1")
    assert [event["by"] for event in result["events"]] == ["orc2", "orc3"]
    assert result["notes"][-1]["text"] == "orc1: not due to act now"


def test_a_turn_that_begins_by_acting_still_bleeds(fight):
    do("condition B bleeding --damage 3", "attack A orc1 --dice 1")
    assert "B takes 3" in do("attack B orc1 --dice 1")
    assert who("B")["hp"] == 97


def test_the_order_stops_binding_once_one_side_is_left(fight):
    assert played("show")["fight"]
    do("damage them 100")
    assert not played("show")["fight"]
    do("move B", "add troll --hp 9 --side them")
    assert who("A")["initiative"] == []


def test_the_gm_can_end_the_fight(fight):
    do("initiative --end", "attack orc3 A --dice 1")
    assert "none to end" in refused("initiative --end")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("initiative A=", "with a total"),
        ("initiative A=3 a=4", "two totals"),
        ("initiative Z=3", "No one at this table"),
        ("initiative --dice 4", "Too many dice"),
        ("initiative --together them", "settled anew each round"),
        ("initiative --only A", "settled anew each round"),
        ("initiative --surprise", "no roll for surprise"),
        ("initiative --end A=3", "give it alone"),
    ],
)
def test_a_bad_call_for_initiative_changes_nothing(fight, line, words):
    before = played("show")
    assert words in refused(line)
    assert played("show") == before
