"""The options that were left out, or that have no bearing on an attack, and why."""

import pytest

import pommel
from pommel.catalog.files import File
from tests.support.shell import json_of, text_of


def at(*feet):
    return [{"distance": each} for each in feet]


def assumed(result):
    return [note.text for note in result.notes if note.id == "bab" and note.kind == "assumed"]


def test_a_further_target_of_a_plain_weapon_is_named_as_ignored():
    notes = pommel.attack("starfinder", "longsword", dice=[1], also=at(5)).notes
    assert [each.id for each in notes if each.kind == "not-applied"] == ["also"]


@pytest.mark.parametrize(
    ("given", "bonus", "damage", "said"),
    [
        ({}, 0, 1, ["bab=0"]),
        ({"level": 7}, 5, 8, ["bab=5, the least base attack that level 7 can have"]),
        ({"level": 20}, 15, 21, ["bab=15, the least base attack that level 20 can have"]),
        ({"level": 7, "bab": 0}, 0, 8, []),
        ({"bab": 9}, 9, 1, []),
    ],
)
def test_base_attack_left_out_is_the_least_that_the_level_allows(attack, given, bonus, damage, said):
    seen = attack("longsword", 15, 1, **given)
    assert (seen.bonus, seen.damage, assumed(seen)) == (bonus, damage, said)


def test_odds_and_maneuvers_take_the_same_base_attack(odds, resolve):
    assert odds("longsword", level=7, str=4, cr=7).hit_chance == pytest.approx(0.45)
    tripped = resolve("maneuver", "longsword", 5, level=7)
    assert (tripped.bonus, len(assumed(tripped))) == (5, 1)


def test_nothing_is_assumed_where_neither_counts(attack, resolve):
    printed = attack("slam +6 (1d6+1 B)", 15, 1, level=7)
    assert (printed.bonus, printed.damage, assumed(printed)) == (6, 2, [])
    assert assumed(resolve("reload", "hunting rifle", level=7)) == []
    assert attack("slam (1d6+1 B)", 15, 1, level=7).bonus == 5


def test_at_a_table():
    text_of("table new fight.pommel --game starfinder")
    text_of("table add guard --count 2 --hp 50 --defense 12 --level 7 --attack longsword")
    assert json_of("table attack guard1 guard2 --dice 7,1")["damage"] == 8


def test_a_sweep_of_levels_states_it_once():
    compared = pommel.compare("starfinder", "longsword", "club", level="2..7", cr=3)
    assert assumed(compared) == [
        "bab=1, the least base attack that level 2 can have, and so on to "
        "bab=5, the least base attack that level 7 can have"
    ]


def test_a_level_given_to_balance_brings_its_own_base_attack():
    sword = File("sword.csv", b"name,level,damage\nSword,1,1d8 S")

    def damage(**wielder):
        return pommel.balance("starfinder", sword, peers="longsword", **wielder).weapons[0].damage

    assert damage(level=7) == damage(level=7, bab=5) != damage(level=7, bab=1)
