"""Stat lines of several attacks."""

import pytest

import pommel
from tests.support.naive import assert_matches_naive
from tests.support.shell import text_of
from tests.support.tables import do, order, played, seat

BEAST = "bite +4 (1d8), 2 claws +2 (1d6)"


def struck_with(line):
    return [event["title"].split()[0] for event in played(line)["events"]]


def test_a_turn_goes_through_the_line_as_far_as_its_actions_allow():
    bite, claw = (0.5 + 0.05) * 4.5, (0.4 + 0.05) * 3.5
    assert pommel.odds("phased", BEAST, turn=True).mean == pytest.approx(bite + claw)
    assert_matches_naive("phased", "bite +4 (1d3), 2 claws +2 (1d2)", turn=True, rounds=2, hp=5)


def test_a_counted_attack_is_made_so_many_times_and_one_left_over_is_named():
    text = text_of("attack phased '2 claws +2 (1d6), bite +4 (1d8)' --turn --dice 1,1")
    assert text.count("claws: miss") == 2
    assert "bite: a turn has only 2 attacks" in text


def test_a_turn_goes_on_from_one_target_to_the_next():
    seat("phased", f"A --attack '{BEAST}'", "B", "C")
    assert struck_with("attack A B C --turn --targeting spread") == ["bite", "claws"]


@pytest.mark.parametrize("line", ["maul +4 (1d8), dagger +4 (1d4)", "maul/dagger +4 (1d8/1d4)"])
def test_each_attack_resolves_in_its_own_phase(line):
    seat("phased", f"A --attack '{line}'", "B --attack sword")
    do("initiative")
    assert order() == ["A", "B", "A"]
    assert struck_with("attack A B --turn") == ["Dagger"]
    do("attack B A")
    assert struck_with("attack A B --turn") == ["Maul"]


def test_an_attack_with_nothing_to_shoot_is_passed_over():
    seat("phased", "A --attack 'bite +4 (1d8), sling +4 (1d4)' --ammunition stones=0", "B")
    assert struck_with("attack A B --turn") == ["bite", "bite"]


@pytest.mark.parametrize(("first", "options"), [("bite", "--opportunity"), ("sling", "--turn --distance 20")])
def test_an_attack_that_cannot_be_made_is_named(first, options):
    assert "the other attack, tail" in text_of(f"attack phased '{first} +4 (1d8), tail +4 (1d6)' {options} --seed 1")


@pytest.mark.rule("routine")
def test_a_single_attack_is_the_first_of_the_line_and_says_so():
    text = text_of(f"attack phased '{BEAST}' --dice 1")
    assert "the stat line's other attacks follow" in text
    assert "other attack," not in text
