"""The order, surprise and reactions."""

import pytest

import pommel
from tests.support.tables import conditions, do, order, played, refused, seat, turn, who


@pytest.mark.rule("initiative")
def test_the_higher_of_agi_and_dex_goes_first_and_ties_keep_their_seats():
    seat("aether", "A sword --agi 2 --dex 2", "B sword --agi 1 --dex 2.5", "C sword --agi 3", "D sword --dex 2")
    assert "order seated" in do("initiative")
    assert (order(), who("B")["initiative"]) == (["C", "B", "A", "D"], ["2.5"])
    assert "C acts before A" in refused("attack A B")


def test_a_player_may_give_a_count_and_no_one_rolls():
    seat("aether", "A --agi 2", "B --agi 1")
    assert refused("initiative --dice 4")
    do("initiative B=2.5", "add C --agi 2.5", "initiative --only C")
    assert order() == ["B", "C", "A"]


@pytest.mark.rule("surprise")
def test_the_surprised_miss_round_one_and_are_open_to_attack_all_through_it():
    seat("aether", "A sword --proficiency 2", "B sword --agi 3")
    do("initiative --surprised B")
    assert turn() == (1, "A")
    assert "is surprised" in refused("attack B A --opportunity")
    assert played("attack A B --dice 2")["damage"] == 8
    do("end-turn")
    assert (turn(), conditions("B")) == ((2, "B"), set())
    do("end-turn")
    assert played("attack A B --dice 2,2")["damage"] == 4


@pytest.mark.rule("reactions")
def test_there_is_one_reaction_a_round_on_anothers_turn():
    seat("aether", "A sword --agi 3", "B sword --agi 2", "C sword --agi 1")
    do("initiative")
    assert "another's turn" in refused("attack A B --opportunity")
    do("attack B A --opportunity")
    assert (turn(), who("B")["status"]) == ((1, "A"), ["reaction used"])
    assert "reaction is spent" in refused("attack B A --opportunity")
    do("end-turn", "attack A B --opportunity", "end-turn")
    assert "reaction is spent" in refused("attack B C --opportunity")
    do("end-turn", "attack B A --opportunity")


def test_a_reaction_is_one_whole_attack_however_little_time_is_left():
    seat("aether", "A claymore --proficiency 2", "B", "C")
    do("attack A B")
    assert played("attack A B C --opportunity --turn --targeting spread --dice 5,5")["damage"] == 10
    assert pommel.odds("aether", "dagger", dex=3, opportunity=True, turn=True).mean == 5.5


def test_a_reaction_is_a_melee_attack(refusal):
    assert refusal("revolver", opportunity=True) == "reactions"


def test_disengaging_prevents_a_reaction_until_the_turn_ends():
    seat("aether", "A sword --agi 1", "B sword")
    do("initiative", "disengage A")
    assert who("A")["status"] == ["0.5 s left"]
    assert "react" not in do("move A")
    assert "has disengaged" in refused("attack B A --opportunity")
    do("end-turn", "end-turn")
    assert "react" in do("move A")
    do("attack B A --opportunity")


def test_reloading_provokes(fight):
    assert "reactions" in [each.rule for each in fight("revolver").do("reload").effects]
