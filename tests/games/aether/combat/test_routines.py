"""Stat lines of several attacks."""

import pytest

import pommel
from tests.support.naive import assert_matches_naive
from tests.support.shell import text_of
from tests.support.tables import do, played, seat

BEAST = "bite (1d8), 2 talons (1d6)"


def struck_with(line):
    return [event["title"].split()[2] for event in played(line)["events"]]


@pytest.mark.parametrize(("dex", "mean"), [(0, 4.5 + 1), (1, 4.5 + 3.5), (2, 4.5 + 7), (3, 2 * (4.5 + 7))])
def test_a_turn_goes_through_the_line_as_far_as_its_time_allows(dex, mean):
    assert pommel.odds("aether", BEAST, turn=True, dex=dex).mean == pytest.approx(mean)


@pytest.mark.parametrize("leftover", ["rush", "carry"])
def test_its_odds_are_those_of_its_rolls(leftover):
    assert_matches_naive("aether", "bite (1d3), 2 talons (1d2)", turn=True, rounds=3, hp=7, leftover=leftover)


def test_each_turn_starts_the_line_again():
    seat("aether", f"A --attack '{BEAST}'", "B")
    for _ in range(2):
        assert struck_with("attack A B --turn") == ["bite", "talons"]
        do("end-turn B")


def test_an_attack_that_is_carried_over_is_finished_first():
    seat("aether", f"A --attack '{BEAST}'", "B")
    do("attack A B --turn --leftover carry", "end-turn B")
    assert struck_with("attack A B --turn --leftover carry") == ["talons", "talons"]


def test_a_turn_goes_on_from_a_single_attack_and_from_one_target_to_the_next():
    seat("aether", f"A --attack '{BEAST}' --dex 3", "B", "C")
    do("attack A B")
    assert struck_with("attack A B C --turn --targeting spread") == ["talons", "talons", "bite", "talons", "talons"]


def test_a_beasts_own_weapons_take_no_slots():
    names = ["bite", "talon", "horn", "wing", "tail", "sting"]
    seat("aether", f"A --attack '{', '.join(f'{each} (1d4)' for each in names)}' --dex 3", "B")
    assert struck_with("attack A B --turn") == names


@pytest.mark.parametrize("options", ["--opportunity", "--turn --distance 10"])
def test_an_attack_that_cannot_be_made_is_named(options):
    first = "shortbow" if "distance" in options else "bite"
    text = text_of(f"attack aether '{first} (1d8), tail (1d6)' {options} --seed 1")
    assert "the other attack, tail (1d6)" in text
    assert "with tail" not in text


def test_an_area_later_in_the_line_catches_the_further_targets():
    text = text_of("attack aether 'bite (1d8), flamethrower (4d6)' --turn --dex 3 --also defense=1 --seed 1")
    assert "In the area" in text
    assert "hits only one" not in text


@pytest.mark.rule("routine")
def test_a_single_attack_is_the_first_of_the_line_and_says_so():
    text = text_of(f"attack aether '{BEAST}' --dice 1")
    assert "the stat line's other attacks follow" in text
    assert "other attack," not in text
