import pytest

from tests.games.celesia.asking import (
    attack,
    bonus,
    d20s,
)

ABILITIES = "--str 3 --dex 5 --wis 7"


@pytest.mark.rule("attack-roll")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (f"mace --bab 20 {ABILITIES}", 28),
        (f"dagger --thrown {ABILITIES}", 15),
        (f"crossbow {ABILITIES}", 12),
        (f"revolver {ABILITIES}", 12),
        ("mace --attack-bonus -3", -3),
        ("bite --size fine", 8),
        ("bite --size diminutive", 4),
        ("bite --size tiny", 2),
        ("bite --size small", 1),
        ("bite --size large", -1),
        ("bite --size huge", -2),
        ("bite --size gargantuan", -4),
        ("bite --size colossal", -8),
    ],
)
def test_attack_bonus(arguments, expected):
    assert bonus(arguments) == expected


@pytest.mark.rule("attack-roll")
@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ("--dice 14", "miss"),
        ("--dice 15,1", "hit"),
        ("--bab 30 --dice 1", "miss"),
        ("--defense 40 --dice 20,19,1", "hit"),
    ],
)
def test_ties_hit_and_natural_rolls_decide(arguments, outcome):
    assert attack(f"mace {arguments}")["outcome"] == outcome


@pytest.mark.rule("advantage")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("mace --charging", 2),
        ("mace --flanked --prone --helpless", 4),
        ("mace --flanked --defensively", 0),
        ("mace --into-melee", 0),
        ("mace --advantage 1 --disadvantage 3", -3),
        ("bow --prone --into-melee", -3),
        ("bow --helpless", 0),
    ],
)
def test_advantage_and_disadvantage_cancel_in_pairs(arguments, expected):
    assert d20s(arguments) == expected


def test_the_kept_die_is_the_natural_roll():
    assert attack("mace --advantage 1 --dice 1,20,2,15")["outcome"] == "critical"
    assert attack("mace --bab 30 --disadvantage 1 --dice 20,1")["outcome"] == "miss"
