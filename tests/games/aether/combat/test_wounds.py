"""The penalties for lost Health, on both sides of each threshold."""

import pytest

import pommel
from tests.support.tables import do, played, seat


@pytest.mark.rule("wounds")
@pytest.mark.parametrize(("health", "dice", "dealt"), [(10, [4, 4], 8), (9.5, [4], 5)])
def test_attacks_suffer_under_a_tenth(damage, health, dice, dealt):
    assert damage("sword", dice, proficiency=2, health=health, full_health=100) == dealt


@pytest.mark.parametrize(("health", "mean", "saved"), [(10, 7, 0.55), (9.5, 4.5, 0.1)])
def test_a_table_counts_them_in_odds(health, mean, saved):
    seat("aether", "A sword --proficiency 2 --fortitude 2+0", "B")
    do(f"edit A --hp {health}")
    assert played("odds A B")["mean"] == played("odds A B --health 100")["mean"] == pytest.approx(mean)
    harm = played("odds A --procedure damage --amount 4 --half-on fortitude --dc 11")
    assert harm["mean"] == pytest.approx(4 - 2 * saved)


@pytest.mark.parametrize(("health", "chance"), [(30, 0.55), (29.5, 0.1)])
def test_skill_checks_suffer_under_three_tenths(health, chance):
    seat("aether", "A")
    do(f"edit A --hp {health}")
    odds = played("odds A --procedure skill-check --skill-proficiency 2 --dr 11")
    assert odds["outcomes"]["success"] == pytest.approx(chance)


@pytest.mark.parametrize(("health", "spent"), [(20, 2), (19.5, 4)])
def test_speed_is_halved_under_a_fifth(health, spent):
    assert pommel.resolve("aether", "move", distance=2, health=health, full_health=100).state["actor"]["spent"] == spent


def test_healing_lifts_them():
    seat("aether", "A sword --proficiency 2 --dex 3", "B")
    do("damage A 95")
    assert played("attack A B --dice 4")["damage"] == 5
    do("heal A 5")
    assert played("attack A B --dice 4,4")["damage"] == 8
