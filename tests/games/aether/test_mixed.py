"""Stat lines, and attacks of more than one damage type."""

from fractions import Fraction

import pytest
from icepool import d

import pommel
from tests.support.naive import assert_matches_naive, assert_same
from tests.support.shell import text_of

FLAMING = {"damage_dice": "1d6 fire", "defense": 2}


@pytest.mark.parametrize(
    ("line", "dice", "dealt"),
    [("sword (3d6+2.5)", [1, 2, 3], 8.5), ("bite (1d6-0.5)", [4], 3.5), ("bite (1d6-1.5)", [4], 2.5)],
)
def test_a_stat_lines_half_point_counts(damage, line, dice, dealt):
    assert damage(line, dice, str=4, quality="fine") == dealt


def test_a_stat_lines_half_point_is_in_its_macro_and_its_check():
    assert "3d6+2.5" in text_of("export aether 'sword (3d6+2.5)' --macro roll20")
    assert "3d6+2.5" in text_of("check aether 'sword (3d6+2.5)'")


def test_a_stat_lines_critical_is_named_as_not_applied():
    assert "the critical 19-20" in text_of("attack aether 'sword (1d6/19-20)' --seed 1")


def test_a_stat_lines_count_is_named_as_not_applied():
    assert "the count of 2" in text_of("attack aether '2 claws (1d6+1)' --turn --seed 1")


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


def test_a_macro_keeps_the_types_apart():
    assert "1d6[sharp]+1d6[burn]" in text_of("export aether sword --damage-dice '1d6 fire' --macro avrae")


def test_a_misspelt_resistance_is_pointed_out():
    assert "Did you mean physical?" in text_of("attack aether sword --resistance phsyical --seed 1")
    for listed in "brun", "sharp,brun":
        assert text_of(f"attack aether sword --resistance {listed} --seed 1").count("brun") == 1
    assert "Did you mean" not in text_of("attack aether sword --resistance burn,cold --seed 1")
