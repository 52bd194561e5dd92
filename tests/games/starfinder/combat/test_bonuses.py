"""What the wielder, riders and the GM add to a weapon's damage."""

import pytest

PLASMA = "tactical plasma sword"
NIL = "merc nil grenade launcher"


@pytest.mark.rule("improvised")
def test_a_critical_does_not_bring_back_specialization(attack, odds):
    club = {"improvised": True, "archaic": False, "level": 5, "defense": 10}
    assert (attack("club", 19, 3, **club).damage, attack("club", 20, 3, 3, **club).damage) == (3, 6)
    assert attack("club", 20, 3, 3, dr=1, rulings={"critical-rolls": "apart"}, **club).damage == 4
    assert odds("club", **club).mean == pytest.approx(0.45 * 3.5 + 0.05 * 7)
    assert attack(PLASMA, 20, 3, 3, loaded=0, level=9, modern_armor=False).damage == 6


@pytest.mark.ruling("launcher-specialization")
@pytest.mark.parametrize(("choice", "grenade", "missile"), [("missiles", 1, 16), ("both", 11, 16), ("neither", 1, 6)])
def test_specialization_in_a_launcher(attack, choice, grenade, missile):
    options = {"level": 10, "rulings": {"launcher-specialization": choice}}
    assert attack(NIL, 15, 1, 1, **options).damage == grenade
    assert attack("imds missile launcher", 15, "=6", 1, **options).damage == missile
