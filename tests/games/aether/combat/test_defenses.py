"""Defense, and each damage type against its own resistance."""

from fractions import Fraction

import pytest
from icepool import d

import pommel
from tests.support.naive import assert_matches_naive, assert_same
from tests.support.shell import text_of


@pytest.mark.rule("defense")
def test_defense_is_armor_and_dodge(damage):
    target = {"defense": None, "agi": 3, "target_dex": 4, "natural_armor": 1, "proficiency": 2}
    assert damage("sword", [6, 6], **target) == 12 - 5
    assert damage("revolver", [6, 6], **target) == 12 - 8
    assert damage("revolver", [6, 6], **target, target_size="small") == 12 - 10
    assert damage("sword", [6, 6], **target | {"agi": 0, "target_dex": 2.5}) == 12 - 1
    assert damage("sword", [6], defense=None, armor="gambeson", shield="small") == 1
    assert damage("revolver", [6], defense=1, ranged_defense=4) == 2
    assert damage("sword", [6], defense=1, ranged_defense=4, armor=9) == 5


@pytest.mark.rule("defense")
def test_resistance_and_vulnerability_come_after_defense(damage):
    blow = {"str": 1.5, "defense": 2}
    assert damage("sword", [6], **blow, resistance="physical") == 2.5
    assert damage("sword", [6], **blow, resistance="physical", rulings={"halving": "whole"}) == 2
    assert damage("sword", [6], **blow, vulnerability="slashing") == 11
    assert damage("sword", [6], **blow, resistance="burn") == 5.5


FLAMING = {"damage_dice": "1d6 fire", "defense": 2}


@pytest.mark.rule("defense")
@pytest.mark.ruling("mixed-damage")
@pytest.mark.parametrize(
    ("options", "dealt"),
    [
        ({}, 9),
        ({"resistance": "burn"}, 3 + 3),
        ({"resistance": "physical"}, 1.5 + 6),
        ({"resistance": "all"}, 4.5),
        ({"resistance": "sharp", "vulnerability": "burn"}, 1.5 + 12),
        ({"resistance": "burn", "defense": 8}, 1.5),
        ({"resistance": "physical", "defense": 8}, 3),
        ({"resistance": "burn", "defense": 11}, 0),
        ({"resistance": "burn", "rulings": {"mixed-damage": "extra"}}, 5 + 2),
        ({"resistance": "burn", "defense": 8, "rulings": {"mixed-damage": "extra"}}, 3),
        ({"resistance": "physical", "damage_dice": "1d6"}, 4.5),
        ({"resistance": "sharp", "damage_dice": "1d6 physical"}, 4.5),
    ],
)
def test_each_type_meets_its_own_resistance(damage, options, dealt):
    assert damage("sword", [5, 6], **FLAMING | options) == dealt


def test_a_stat_lines_riders_meet_their_own_resistances(damage):
    line = "bite (1d6+0.5 plus 1d4 cold plus 2 fire)"
    assert damage(line, [5, 3], defense=6, resistance="cold", vulnerability="burn") == 1 + 4


def test_targets_in_an_area_share_the_roll_and_not_the_resistance():
    options = {"damage_dice": "1d6 cold", "defense": 0, "also": [{"resistance": "cold"}], "dice": [3, 4, 6]}
    events = pommel.attack("aether", "grenade", **options).events
    assert [harm.amount for event in events for harm in event.harm] == [13, 10]


def test_the_odds_of_mixed_damage():
    def dealt(steel, fire):
        return max(steel - 8, 0) + Fraction(max(fire - max(8 - steel, 0), 0), 2)

    expected = (2 @ d(6) + 1).map(lambda steel: d(6).map(lambda fire: dealt(steel, fire)))
    odds = pommel.odds("aether", "sword", proficiency=2, str=1, damage_dice="1d6 fire", defense=8, resistance="burn")
    assert_same(odds.distribution, dict(zip(expected.outcomes(), expected.probabilities(), strict=True)))


@pytest.mark.parametrize("proficiency", [0, 1])
def test_mixed_damage_matches_naive_replay(proficiency):
    options = {"damage_dice": "1d2 fire, 1d2-2 cold", "resistance": "burn", "vulnerability": "cold", "defense": 2.5}
    assert_matches_naive("aether", "boomerang", turn=True, proficiency=proficiency, **options)


def test_a_misspelt_resistance_is_pointed_out():
    assert "Did you mean physical?" in text_of("attack aether sword --resistance phsyical --seed 1")
    for listed in "brun", "sharp,brun":
        assert text_of(f"attack aether sword --resistance {listed} --seed 1").count("brun") == 1
    assert "Did you mean" not in text_of("attack aether sword --resistance burn,cold --seed 1")
