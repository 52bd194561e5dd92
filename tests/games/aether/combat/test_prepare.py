"""Reach, and the ways in which a weapon can attack."""

import pytest


@pytest.mark.rule("attack")
def test_melee_reaches_two_metres_and_only_real_uses_are_allowed(damage, refusal):
    assert damage("mace", [3], distance=2) == 3
    assert refusal("mace", distance=2.1) == "attack"
    assert refusal("mace", thrown=True) == "attack"
    assert damage("mace", [3], thrown=True, overrule=["attack"]) == 3
