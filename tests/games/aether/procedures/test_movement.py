"""Moving and standing up."""

import pytest

from tests.support.tables import conditions, do, played, refused, seat, who


@pytest.mark.rule("movement")
@pytest.mark.parametrize(
    ("options", "farthest"),
    [
        ({}, 6),
        ({"agi": 3}, 10.5),
        ({"size": "tiny"}, 1.5),
        ({"size": "colossal"}, 15),
        ({"agi": 2, "prone": True}, 4.5),
    ],
)
def test_speed_is_the_sizes_and_half_of_agi(fight, options, farthest):
    assert fight("").do("move", distance=farthest, **options).outcome == "moved"
    assert fight("").refusal("move", distance=farthest + 0.1, **options) == "round"


@pytest.mark.parametrize(("distance", "seconds"), [(0, 0.5), (1, 0.5), (1.1, 1)])
def test_a_move_takes_whole_half_seconds_and_at_least_one(fight, distance, seconds):
    walker = fight("", dex=5)
    walker.do("move", distance=distance)
    assert walker.seconds_spent == seconds


def test_a_time_too_short_for_the_distance_is_refused(fight):
    assert fight("").refusal("move", distance=3, time=1) == "movement"


def test_a_table_takes_speed_from_the_sheet():
    seat("aether", "A --agi 3 --size big")
    assert "At 4 m/s it covers up to 12 m" in do("move A")


@pytest.mark.parametrize(("dex", "left"), [(0, "0.5 s left"), (1, "1 s left")])
def test_standing_takes_two_and_a_half_seconds(dex, left):
    seat("aether", f"A --dex {dex}")
    assert "not prone" in refused("stand A")
    do("condition A prone", "stand A")
    assert (conditions("A"), who("A")["status"]) == (set(), [left])


def test_standing_carries_over():
    seat("aether", "A")
    do("condition A prone", "move A --time 1")
    assert (played("stand A")["outcome"], conditions("A")) == ("begun", {"prone"})
    do("end-turn", "stand A")
    assert (conditions("A"), who("A")["status"]) == (set(), ["2.5 s left"])
