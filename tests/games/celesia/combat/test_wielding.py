import pytest

from tests.games.celesia.asking import (
    bonus,
    bonuses,
    refused,
    resolve,
)
from tests.support.shell import json_of


@pytest.mark.rule("wielding")
@pytest.mark.parametrize(
    "arguments",
    [
        "glaive --grip one",
        "glaive --hands 1",
        "mace --size small --grip one",
        "glaive --off-hand dagger",
        "glaive --off-hand 'unarmed strike'",
        "dagger --off-hand glaive",
        "katana --grip two --off-hand dagger",
    ],
)
def test_too_few_hands(arguments):
    assert "--overrule wielding" in refused(arguments)


def test_enough_hands():
    assert bonus("glaive --size large --grip one") == -1
    assert bonuses("glaive --hands 3 --off-hand dagger") == [-4, -8]
    assert json_of("check celesia mace dagger")["allowed"]
    assert not json_of("check celesia glaive dagger")["allowed"]


@pytest.mark.rule("oversized")
@pytest.mark.parametrize(
    ("size", "penalty", "reach"),
    [("large", 0, 5), ("huge", -2, 10), ("gargantuan", -4, 10), ("colossal", -6, 15)],
)
def test_oversized_weapons(size, penalty, reach):
    assert bonus(f"mace --weapon-size {size} --distance {reach}") == penalty
    assert f"reaches {reach} ft." in refused(f"mace --weapon-size {size} --distance {reach + 1}")


@pytest.mark.rule("light-weapon")
def test_only_light_weapons_work_in_a_grapple():
    assert bonus("kama --grappling") == bonus("'unarmed strike' --grappling") == -2
    assert "light weapon" in refused("mace --grappling")
    resolve("maneuver --maneuver grapple --dice 15 --state s.json")
    assert "light weapon" in refused("mace --state s.json")
    assert bonus("sibat --state s.json") == -2


@pytest.mark.rule("two-handed-ranged")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("blowgun --grip two", 2),
        ("revolver --grip two", 2),
        ("revolver", 0),
        ("rifle", 0),
        ("mace --grip two", 0),
    ],
)
def test_two_hands_steady_a_ranged_weapon_that_needs_one(arguments, expected):
    assert bonus(arguments) == expected
