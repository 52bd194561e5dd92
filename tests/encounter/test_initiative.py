"""A fight whose order is rolled once: starting it, joining it and ending it."""

import pytest

from pommel import games
from tests.support.tables import conditions, do, order, played, refused, seat, turn, who

START = "initiative A=20 ogre=15 B=10"


@pytest.fixture(autouse=True)
def table():
    seat("starfinder", "A longsword --side party", "B longsword --side party", "ogre 'slam +8 (1d8 B)' --side horde")


def stunned_turns():
    """How many of the ogre's turns it begins stunned, up to round 4."""
    count = 0
    while turn()[0] < 4:
        count += turn()[1] == "ogre" and "stunned" in conditions("ogre")
        do("end-turn")
    return count


def test_dice_go_in_the_order_seated_whatever_the_last_order_was():
    do("initiative --dice 3,12,7")
    assert order() == ["B", "ogre", "A"]
    do("initiative B=1 --dice 9,15")
    assert order() == ["ogre", "A", "B"]


def test_a_group_can_share_one_roll():
    do("add orc --count 3 --hp 5 --side horde", "damage orc1 5", "initiative --together orc* --dice 3,12,7,9")
    assert (order(), who("orc3")["initiative"]) == (["B", "orc2", "orc3", "orc1", "ogre", "A"], ["9"])


def test_those_who_are_out_roll_nothing():
    do("damage B 100", "initiative --dice 3,12")
    assert order() == ["ogre", "A", "B"]


@pytest.mark.parametrize("game", games.names())
def test_those_who_are_out_have_no_part_in_surprise(game):
    do(f"new other.pommel --game {game}", "add A --hp 9 --side us", "add orc --count 2 --hp 9 --side them")
    do("damage orc1 500", "initiative --surprised them")
    assert (turn()[1], "orc1" in do("log --last 1")) == ("A", False)


def test_the_first_to_act_in_a_round_starts_it():
    do(START, "attack A ogre --dice 1", "attack ogre A --dice 1", "attack B ogre --dice 1")
    assert "A acts before ogre in round 2" in refused("attack ogre A")
    do("attack A ogre --dice 1")
    assert turn() == (2, "A")


@pytest.mark.parametrize(
    "lines",
    [
        [START, "STUN"],
        ["STUN", START],
        ["STUN", START, START],
        [START, "STUN", "remove A"],
        [START, "STUN", "order A --after B"],
        [START, "STUN", "attack A ogre --dice 1", "order A --after ogre"],
        ["initiative A=10 ogre=15 B=20", "turn A", "STUN", "attack A B --dice 1", "order A"],
    ],
)
def test_a_stun_of_one_round_costs_one_turn(lines):
    do(*[each.replace("STUN", "condition ogre stunned --rounds 1") for each in lines])
    assert stunned_turns() == 1


@pytest.mark.parametrize(("total", "rest"), [(12, ["ogre", "orc", "B"]), (17, ["ogre", "B"])])
def test_a_latecomer_acts_in_this_round_if_its_count_is_still_to_come(total, rest):
    do(START, "end-turn")
    assert "with only" in do("add orc --hp 5 --side horde")
    do(f"initiative --only orc orc={total}")
    assert order() == rest
    assert "not among those" in refused("initiative --only orc A=3")


def test_a_latecomer_may_open_a_round_that_no_one_has_used():
    do(START, "add orc --hp 5 --side horde", "initiative --only orc orc=25")
    assert order() == ["orc", "A", "ogre", "B"]


@pytest.mark.parametrize("game", ["celesia", "starfinder"])
def test_rolling_again_at_once_leaves_nothing_of_the_first_roll(game):
    do(f"new other.pommel --game {game}", "add A --hp 9", "add B --hp 9", "initiative A=1 B=2 --surprised B")
    once = played("show")
    do("undo", "initiative A=2 B=1 --surprised A", "initiative A=1 B=2 --surprised B")
    assert played("show") == once


def test_starting_afresh_in_mid_fight_says_so():
    assert "afresh" not in do(START, START)
    assert "afresh" in do("end-turn", START)


def test_brief_conditions_end_with_the_fight_and_the_rest_are_listed():
    do(START, "condition A shaken --rounds 2", "condition A bleeding --damage 1d4", "condition B deafened --rounds 600")
    assert do("initiative --end").splitlines()[1:] == [
        "  A is still bleeding 1d4.",
        "  B is still deafened (600 rounds).",
    ]


def test_each_victims_save_is_told():
    lines = do("damage party 10 fire --half-on reflex --dc 12 --dice 19,2")
    assert ("(saves, harmed); 5 damage" in lines, "(fails to save, harmed); 10 damage" in lines) == (True, True)


def test_resolve_is_shown_with_the_points():
    do("edit A --resolve 4")
    assert who("A")["points"][-1] == {"name": "resolve", "present": 4, "full": 4}
