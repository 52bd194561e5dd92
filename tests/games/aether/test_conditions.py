"""Lying prone, and damage that lingers."""

import pytest

import pommel


@pytest.mark.rule("advantage")
def test_only_a_firearm_gains_from_lying_prone(damage):
    assert damage("revolver", [2], proficiency=2, prone=True) == 8
    assert damage("shortbow", [2, 2], proficiency=2, prone=True) == 4


@pytest.mark.rule("lingering-damage")
def test_a_condition_with_dice_deals_them_until_it_ends():
    bleeding = {"conditions": [{"name": "bleeding", "dice": "1d6+1", "rounds": 1}], "hp": 20}
    state = {"game": "aether", "format": 1, "actor": {}, "target": bleeding}
    first = pommel.resolve("aether", "end-turn", state=state, dice=[4])
    assert (first.damage, pommel.resolve("aether", "end-turn", state=first.state, dice=[]).damage) == (5, 0)
