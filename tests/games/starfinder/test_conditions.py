"""Starfinder's conditions, and the damage that some of them deal as their bearer's turn starts."""

import pytest

import pommel
from tests.support.naive import Naive

DOSHKO = "ember flame doshko"
LASER = "azimuth laser rifle"


@pytest.mark.rule("lingering-damage")
def test_any_condition_deals_its_dice_while_it_lasts(attack, resolve, odds):
    state = attack("longsword", 1).state | {
        "actor": {},
        "target": {"conditions": [{"name": "poisoned", "dice": "1d4", "rounds": 2}]},
    }
    assert odds("longsword", state=state).lingering == pytest.approx(2.5)
    first = resolve("end-turn", "", 3, state=state, dr=5)
    second = resolve("end-turn", "", 4, state=first.state)
    assert (first.damage, second.damage, second.conditions) == (3, 4, {})


def test_a_count_of_wounds_is_not_damage(attack, resolve):
    wounded = attack(DOSHKO, 20, 1, 1, 18, 2, 3)
    assert wounded.conditions["constitution damage"]["count"] == 3
    assert resolve("end-turn", state=wounded.state).damage == 0


@pytest.mark.rule("burn")
def test_burns_add_up_and_each_failed_try_helps(attack, resolve):
    burning = attack(LASER, 20, 1, 1, 20, 1, 1, turn=True)
    failed = resolve("end-turn", "", 3, 4, 13, reflex=3, resist="fire=5", state=burning.state)
    assert (failed.damage, failed.checks[0].against) == (2, 17)
    assert failed.conditions == {"burning": {"name": "burning", "dice": "2d6", "count": 1}}
    assert "burning" in resolve("end-turn", "", 3, 4, 11, reflex=3, state=failed.state).conditions
    assert resolve("end-turn", "", 3, 4, 12, reflex=3, state=failed.state).conditions == {}


def test_a_burn_that_can_never_get_through_still_ends_the_count(odds):
    assert odds(LASER, resist="fire=50", loaded=1, spares=0, hp=10).rounds_to_kill.never == pytest.approx(1)


@pytest.mark.rule("corrode")
def test_corrode_is_burn_in_acid(attack, resolve):
    state = attack("tactical acid dart rifle", 20, 1, 1).state
    assert resolve("end-turn", "", 4, 13, resist="fire=3", state=state).damage == 4
    ended = resolve("end-turn", "", 4, 14, resist="acid=3", state=state)
    assert (ended.damage, ended.conditions) == (1, {})


@pytest.mark.parametrize("reflex", [-5, 0, 7, 30])
def test_a_stacked_burn_has_the_odds_of_naive_replay(reflex):
    line = "torch +5 (1 F; critical burn 6d2)"
    exact = pommel.odds("starfinder", line, hp=40, reflex=reflex, rounds=3).rounds_to_kill.by_round
    assert exact == pytest.approx(Naive("starfinder", line, reflex=reflex).by_round(40, 3), abs=1e-12)


def test_wounds_add_up_and_only_the_gms_deal_dice(attack, resolve):
    saved = {"name": "lost arm", "dice": "2", "count": 2}
    state = attack("longsword", 1).state | {"actor": {}, "target": {"conditions": [saved]}}
    assert attack(DOSHKO, 20, 1, 1, 16, 2, state=state).conditions == {"lost arm": saved | {"dice": "3", "count": 3}}
    assert resolve("end-turn", state=state).damage == 0
    given = state | {"target": {"conditions": [{"name": "lost arm", "dice": "2"}]}}
    assert resolve("end-turn", state=given).damage == 2
