"""Harm from outside a fight, and rest after one."""

import pytest

import pommel


def test_outside_harm_can_be_saved_against_or_nonlethal(resolve):
    assert resolve("damage", "", 12, amount=9, dc=12).damage == 4
    assert "unconscious" in resolve("damage", amount=9, hp=9, nonlethal=True).conditions
    assert "dying" in resolve("damage", amount=9, hp=9).conditions


def test_outside_dice_are_rolled_before_the_save(resolve):
    burst = {"amount": "2d6+1", "harm_type": "fire", "dc": 12, "resist": "fire=2"}
    assert (resolve("damage", "", 6, 5, 11, **burst).damage, resolve("damage", "", 6, 5, 12, **burst).damage) == (10, 4)
    assert pommel.resolve_odds("starfinder", "damage", amount="1d4", dc=11).mean == pytest.approx((2.5 + 1) / 2)


def test_rest_restores_stamina(resolve):
    hurt = resolve("damage", amount=9, hp=20, stamina=6)
    assert resolve("rest", stamina=6, state=hurt.state).target == {"hp": 17, "stamina": 6}
