"""However the GM moves people about, everyone has one turn in a round."""

from itertools import permutations

import pytest

from tests.support.tables import do, order, refused, seat, turn, who


@pytest.fixture
def bleeding():
    """Each loses 1 as its turn begins, which counts its turns. It is B's turn, and A has had its own."""
    seat("phased", *[f"{name} sword" for name in "ABCD"])
    do("condition * bleeding --damage 1", "attack A B --dice 1", "end-turn")


def turns_begun():
    return [100 - who(name)["hp"] for name in "ABCD"]


def rest_of_round():
    names = []
    while turn()[0] == 1:
        names.append(turn()[1])
        do("end-turn")
    return "".join(names)


@pytest.mark.parametrize("names", ["A", "B", "C", "D", *map(" ".join, list(permutations("ABCD"))[::5])])
def test_a_move_in_mid_round_replays_and_skips_no_one(bleeding, names):
    do(f"order {names}")
    assert turn() == (1, "B")
    assert sorted(rest_of_round()) == ["B", "C", "D"]
    assert order() == list(dict.fromkeys([*names.split(), *"ABCD"]))


def test_one_who_has_not_acted_can_put_its_turn_off(bleeding):
    assert "C is next" in do("order B --after C")
    assert (order(), turns_begun()) == (["C", "B", "D"], [0, 1, 1, 0])
    do("end-turn")
    assert (turn(), turns_begun()) == ((1, "B"), [0, 1, 1, 0])


def test_one_who_has_acted_keeps_the_turn_when_it_is_moved(bleeding):
    do("attack B A --dice 1", "order B --after D")
    assert rest_of_round() == "BCD"


def test_before_and_after_take_groups(bleeding):
    assert do("order D,A --before B,C") == "Turn order: D, A, B, C\n"
    assert "named twice" in refused("order A --after A,B")
    assert "not both" in refused("order A --after B --before C")


def test_the_turn_can_be_given_forward(bleeding):
    assert "It is D's turn, in round 1" in do("turn D")
    assert turns_begun() == [0, 1, 1, 1]


def test_a_turn_that_is_gone_back_to_does_not_begin_again(bleeding):
    do("turn A")
    do("attack A B --dice 1")
    assert "0 left" in refused("attack A B")
    do("end-turn")
    assert (turn(), turns_begun()) == ((1, "B"), [0, 1, 0, 0])


def test_the_turn_can_be_given_before_anyone_has_acted():
    seat("phased", "A sword", "B sword", "C sword")
    do("turn B")
    assert order() == ["B", "C"]


def test_ending_a_later_turn_lets_those_between_go_by(bleeding):
    assert "B, C, D end their turns; A is next, in round 2" in do("end-turn D")
    assert turns_begun() == [1, 1, 1, 1]


def test_removing_whoever_has_the_turn_passes_it_on(bleeding):
    do("remove B,C")
    assert (turn(), who("D")["hp"]) == ((1, "D"), 99)
    do("remove A D", "add E --hp 5")
    assert turn() == (1, "")


def test_a_newcomer_acts_last(bleeding):
    do("add E sword --hp 5")
    assert rest_of_round() == "BCDE"


def test_renaming_keeps_the_turn_and_the_timing_of_conditions(bleeding):
    do("condition D prone --rounds 1", "rename b Bo", "end-turn D")
    assert who("D")["conditions"] == ["bleeding 1", "prone (1 round)"]
    assert "D is no longer prone" in do("end-turn")
    assert turn() == (2, "Bo")
    assert "at the table already" in refused("rename bo a")


def test_nothing_is_rolled_for_the_dead():
    seat("phased", "A sword", "goblin --hp 1", "C sword")
    do("condition goblin burning --damage 1d6", "damage goblin 5")
    assert "C is next" in do("end-turn --dice ''")
    assert who("goblin")["hp"] == -4
