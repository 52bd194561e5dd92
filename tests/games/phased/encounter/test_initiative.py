"""The sample profile's Speed Factors: a dagger's is 2, a sword's 5, and a maul's 10."""

import pytest

from tests.support.tables import conditions, do, order, played, refused, seat, turn, who


@pytest.mark.rule("phases", through="initiative")
def test_a_dagger_resolves_before_a_maul_whoever_sat_down_first():
    seat("phased", "A maul", "B dagger")
    do("initiative")
    assert (order(), who("A")["initiative"]) == (["B", "A"], ["Last 10"])
    assert "B acts before A" in refused("attack A B")
    do("attack B A --dice 1", "attack A B --dice 1")
    assert turn() == (1, "A")


def test_one_who_falls_in_an_earlier_phase_loses_its_actions():
    seat("phased", "A maul --hp 1", "B dagger", "C dagger")
    do("initiative", "attack B A --dice 19,4")
    assert "A is down" in refused("attack A B")


def test_equal_speeds_land_together_so_both_may_fall():
    seat("phased", "A sword", "B sword", hp=3)
    do("initiative", "attack A B --dice 19,4", "attack B A --dice 19,4")
    assert (who("A")["down"], who("B")["down"]) == (True, True)


def test_the_slain_strike_only_in_their_own_moment():
    seat("phased", "A sword", "B sword", "C maul", hp=3)
    do("initiative", "attack A B --dice 19,4", "end-turn")
    assert turn() == (1, "B")
    do("end-turn")
    assert "B is down" in refused("attack B A")


@pytest.mark.ruling("same-phase")
@pytest.mark.parametrize(("choice", "strikes"), [("speed", False), ("together", True)])
def test_a_whole_phase_may_land_together(choice, strikes):
    seat("phased", "A sword", "B sword", "C maul", hp=3)
    do(f"ruling same-phase={choice}", "initiative A=4 B=5", "damage B 3")
    do("end-turn")
    assert turn() == (1, "B" if strikes else "C")


@pytest.mark.rule("phases")
def test_each_weapon_of_a_pair_has_its_own_phase():
    seat("phased", "A sword dagger --secondary dagger", "B 'short sword'")
    do("initiative B=3")
    assert order() == ["A", "B", "A"]
    assert "Speed Factor 5" in refused("attack A B sword")
    do("attack A B dagger --dice 1", "attack B A --dice 1", "attack A B sword --dice 1")
    assert "0 left" in refused("attack A B sword")


def test_one_whose_actions_are_spent_is_not_waited_for():
    seat("phased", "A sword dagger --secondary dagger", "B maul")
    do("initiative", "attack A B dagger --turn --dice 1,1", "end-turn")
    assert turn() == (1, "B")


def test_a_declaration_holds_for_one_round():
    seat("phased", "A maul dagger", "B sword")
    do("initiative A=switch+dagger")
    assert order() == ["A", "A", "B"]
    do("initiative", "end-turn", "end-turn")
    assert (turn(), order()) == ((2, "B"), ["B", "A"])
    assert "A: " in refused("initiative A=banana")


@pytest.mark.rule("surprise")
def test_the_surprised_miss_round_1():
    seat("phased", "A maul", "B dagger")
    do("initiative --surprised B")
    assert turn() == (1, "A")
    assert "B has no turn left" in refused("attack B A")
    assert "no Reaction" in refused("attack B A --opportunity")
    do("end-turn")
    assert (turn(), conditions("B")) == ((2, "B"), set())


@pytest.mark.rule("reactions")
def test_there_is_one_reaction_a_round():
    seat("phased", "A sword", "B maul", "C 'hunting bow'")
    do("attack A B --turn --dice 1,1", "end-turn", "attack A B --opportunity --dice 1")
    for _ in "BC":
        assert "none is left" in refused("attack A B --opportunity")
        do("end-turn")
    do("attack A B --opportunity --dice 1")
    assert "only a melee attack" in refused("attack C B --opportunity")


@pytest.mark.rule("movement")
def test_moving_and_standing_each_take_an_action():
    seat("phased", "A sword", "B maul")
    assert "not prone" in refused("stand A")
    do("condition A prone")
    assert "Stand first" in refused("move A")
    do("stand A", "move A")
    assert (conditions("A"), "0 left" in refused("attack A B")) == (set(), True)


def test_a_boar_spear_that_is_thrown_gives_no_parry_and_is_gone():
    seat("phased", "A 'boar spear' --training polearms=4 --defense 15", "B sword")
    guarded = who("A")["armor_class"]["Defense"]
    do("attack A B --distance 20 --dice 1")
    against = played("attack B A --dice 1")["events"][0]["tallies"][0]["against"]
    assert (guarded, who("A")["armor_class"]["Defense"], against) == (16, 15, 15)
    assert "count of Boar Spear is 0" in refused("attack A B --distance 20")
    assert "has been thrown" in refused("wield A")
    assert "1 can be picked up" in refused("recover A --shots 2")
    do("recover A", "wield A")
    assert who("A")["armor_class"]["Defense"] == 16
