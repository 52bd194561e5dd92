import pytest

import pommel
from tests.games.phased.asking import DAGGER, ending, library
from tests.support.naive import assert_matches_naive
from tests.support.shell import json_of, refusal_of


@pytest.mark.rule("critical")
@pytest.mark.rule("effect-critical-range", through="critical")
@pytest.mark.ruling("wide-critical", "critical-dice")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("'bearded axe' --defense 40 --dice 20,3,4", ("critical", 8)),
        ("'bearded axe' --dice 19,3", ("hit", 4)),
        ("'hook knife' --dice 19,3,4", ("critical", 7)),
        ("'hook knife' --dice 18,3", ("hit", 3)),
        ("'hook knife' --defense 20 --dice 19", ("miss", 0)),
        ("'hook knife' --defense 20 --ruling wide-critical=hits --dice 19,3,4", ("critical", 7)),
        ("mace --damage-dice 1d6 --dice 20,1,2,3,4", ("critical", 10)),
        ("mace --damage-dice 1d6 --ruling critical-dice=weapon --dice 20,1,2,3", ("critical", 6)),
    ],
)
def test_a_critical_doubles_the_dice_and_not_the_bonuses(arguments, expected):
    assert ending(arguments) == expected


@pytest.mark.parametrize(
    ("critical", "dice", "damage"),
    [
        ({"rule": "dice", "multiplier": 3}, [20, *[2] * 6], 14),
        ({"rule": "total"}, [20, 2, 2], 12),
        ({"rule": "maximum"}, [20], 18),
        ({"rule": "Extra Die"}, [20, 2, 2, 2], 8),
        ({"rule": "dice", "natural": 18}, [18, 2, 2, 2, 2], 10),
    ],
)
def test_each_critical_rule(critical, dice, damage):
    options = {"proficiency": 2, "catalog": library(critical=critical)}
    assert pommel.attack("phased", "sword", dice=dice, **options).damage == damage
    assert_matches_naive("phased", "dagger", primary="sword", **options)


@pytest.mark.parametrize(
    ("protection", "dice", "expected"),
    [
        ({"rule": "roll", "amount": 11}, [20, 11, 5], ("hit", 5)),
        ({"rule": "roll", "amount": 11}, [20, 10, 5, 5], ("critical", 10)),
        ({"rule": "reduce", "amount": 3}, [20, 5, 5], ("critical", 7)),
        ({"rule": "reduce", "amount": 3}, [19, 5], ("hit", 5)),
    ],
)
def test_each_rule_of_critical_protection(protection, dice, expected):
    options = {"critical_protection": "slashing", "catalog": library(critical_protection=protection)}
    result = pommel.attack("phased", "sword", dice=dice, **options)
    assert (result.outcome, result.damage) == expected
    assert_matches_naive("phased", "sword", secondary="short sword", **options)


@pytest.mark.rule("two-weapon-critical")
def test_a_natural_20_switches_to_the_sword_in_the_daggers_phase():
    attack = json_of(f"attack phased {DAGGER} --dice 20,8,7,6,5")
    assert (attack["outcome"], attack["damage"]) == ("critical", 28)
    assert attack["effects"][-1]["text"] == "Sword delivers the natural 20, still in phase 1 (Swift)."


@pytest.mark.rule("two-weapon-critical", "critical-protection")
def test_critical_protection_follows_the_weapon_that_delivers():
    assert ending(f"{DAGGER} --critical-protection piercing --dice 20,8,7,6,5") == ("critical", 28)
    assert ending(f"{DAGGER} --critical-protection slashing --dice 20,8,7") == ("hit", 17)
    level_one = "sword --secondary dagger --critical-protection slashing"
    assert ending(f"{level_one} --dice 20,4,3") == ("critical", 7)


@pytest.mark.rule("two-weapon-critical")
def test_there_is_no_switch_to_a_weapon_that_does_not_reach():
    assert ending(f"{DAGGER} --distance 10 --dice 20,4,3") == ("critical", 7)
    assert "does not reach" in refusal_of(f"attack phased {DAGGER} --distance 10 --critical-weapon sword")


@pytest.mark.ruling("critical-reach")
def test_a_throw_reaches_unless_ruled_otherwise():
    ribbon = "'ribbon sword' --secondary hatchet --training axes=2 --distance 10"
    assert ending(f"{ribbon} --dice 20,1,1,1,1") == ("critical", 6)
    assert ending(f"{ribbon} --ruling critical-reach=melee --dice 20,1,1") == ("critical", 2)


@pytest.mark.rule("two-weapon-critical")
def test_only_a_natural_20_switches():
    assert ending("'hook knife' --primary sword --dice 19,4,3") == ("critical", 7)
    assert ending("'hook knife' --primary sword --dice 20,8,7") == ("critical", 15)
    assert ending("sword --secondary 'hook knife' --dice 19,8") == ("hit", 8)


@pytest.mark.ruling("critical-weapon")
@pytest.mark.parametrize(
    "choice", ["--critical-weapon Dagger", "--critical-weapon secondary", "--ruling critical-weapon=chosen"]
)
def test_the_player_may_keep_the_weaker_weapon(choice):
    assert ending(f"{DAGGER} {choice} --dice 20,4,3") == ("critical", 7)


def test_the_player_may_be_asked():
    asking = {"primary": "sword", "rulings": {"critical-weapon": "ask"}}
    with pytest.raises(pommel.Unanswered) as asked:
        pommel.attack("phased", "dagger", dice=[20], **asking)
    assert (asked.value.question.choices, asked.value.question.rolled) == (("Dagger", "Sword"), (20,))
    assert pommel.attack("phased", "dagger", critical_weapon="Sword", dice=[20, 8, 8], **asking).damage == 16


def test_the_better_of_two_huge_weapons_is_found_at_once():
    result = pommel.attack("phased", "ram +0 (400d900)", secondary="dagger", dice=[20], seed=1)
    assert "ram delivers" in result.effects[-1].text
