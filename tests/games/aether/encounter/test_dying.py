"""Enduring. With Fortitude 3+5 and disadvantage a save is 1d10 + 7; with 5+10 it is 2d10 + 13."""

import pytest

from tests.support.tables import conditions, do, played, refused, seat, turn, who

FALLEN = {"prone", "unconscious"}


def fallen(figures="--fortitude 5+10"):
    """B is at 0 of 40, and each end of A's turn brings one save."""
    seat("aether", "A sword", f"B sword --hp 40 {figures}")
    do("damage B 45")


def save(*dice):
    return do(f"end-turn --dice {','.join(map(str, dice))}")


def ordeal():
    return who("B")["state"]["ordeal"]


@pytest.mark.rule("enduring", "saves")
def test_the_dr_rises_with_each_success_until_one_at_25():
    fallen()
    assert (who("B")["hp"], conditions("B")) == (0, FALLEN | {"enduring"})
    for dr, dice in (5, (1, 1)), (10, (1, 1)), (15, (1, 1)), (20, (3, 4)), (25, (6, 6)):
        assert f"against DR {dr}" in save(*dice)
    assert conditions("B") == FALLEN | {"stable"}
    assert "save" not in do("end-turn")
    assert turn()[1] == "A"


@pytest.mark.ruling("second-failure")
@pytest.mark.parametrize(("choice", "end"), [("death", {"dead", "prone"}), ("out", FALLEN)])
def test_two_failures_end_it(choice, end):
    fallen("--willpower 3+5")
    do(f"ruling second-failure={choice}")
    save(1), save(2)
    assert who("B")["status"] == ["next save at DR 10, failed once"]
    save(3), save(7)
    assert conditions("B") == end
    assert "save" not in do("end-turn")


@pytest.mark.ruling("enduring-saves")
def test_the_better_save_is_made_and_wounds_may_spare_it():
    fallen("--fortitude 1 --willpower 2.75+3.5")
    do("ruling enduring-saves=plain")
    assert "Willpower save succeeds: 31.5" in save(10, 10, 8)


@pytest.mark.parametrize(("blow", "dies"), [(59.5, False), (60, True)])
def test_a_blow_to_minus_half_kills(blow, dies):
    seat("aether", "B --hp 40 --fortitude 2")
    do(f"damage B {blow}")
    assert ("dead" in conditions("B")) == dies


@pytest.mark.parametrize(("dice", "dies"), [("6,6", False), ("6,5", True)])
def test_a_hit_is_a_failure_and_forces_a_save_at_25(dice, dies):
    fallen()
    do(f"damage B 1 --dice {dice}")
    assert ("dead" in conditions("B")) == dies


def test_a_hit_at_25_forces_a_save_at_30_and_then_only_help_stabilizes():
    fallen()
    for _ in range(4):
        save(9, 9)
    do("damage B 1 --dice 9,8")
    assert "only help" in save(9, 8)
    assert played("stabilize A B --skill-proficiency 3 --dice 10,10,9")["outcome"] == "failure"
    assert ordeal() == {"dr": 35, "failures": 1, "struck": True}
    assert "seconds are spent" in refused("stabilize A B")


def test_help_stabilizes_and_a_second_hit_kills():
    fallen()
    do("damage B 1 --dice 9,9", "stabilize A B --skill-proficiency 3 --dice 10,10,5")
    assert conditions("B") == FALLEN | {"stable"}
    assert "not Enduring" in refused("stabilize A B")
    do("damage B 1")
    assert "dead" in conditions("B")


@pytest.mark.parametrize("line", ["heal B 3", "edit B --hp 3"])
def test_any_health_wakes_it(line):
    fallen()
    do(line)
    assert (who("B")["hp"], conditions("B"), "ordeal" in who("B")["state"]) == (3, {"prone"}, False)


def test_the_dead_are_past_healing_but_not_past_the_gm():
    fallen()
    do("condition B dead")
    assert "regains nothing" in do("heal B 10")
    do("edit B --hp 5")
    assert conditions("B") == {"prone"}


@pytest.mark.parametrize("line", ["condition B enduring", "edit B --hp 0"])
def test_the_gm_may_start_it(line):
    seat("aether", "A sword", "B --fortitude 5+10")
    do(line)
    assert (who("B")["hp"], "against DR 5" in save(1, 1)) == (0, True)


def test_anyone_else_is_out_at_0_and_nothing_more_is_rolled():
    fallen("")
    do("condition B burning", "end-turn", "end-turn")
    assert (who("B")["hp"], conditions("B")) == (-5, {"burning"})
