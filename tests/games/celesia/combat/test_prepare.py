import pytest

from tests.games.celesia.asking import (
    bonus,
    card,
    damage,
    refused,
)


@pytest.mark.rule("range")
@pytest.mark.parametrize(
    ("weapon", "increment", "most"),
    [("javelin", 30, 5), ("'musket, flintlock'", 40, 5), ("bow", 120, 10), ("revolver", 20, 10)],
)
def test_range(weapon, increment, most):
    penalties = [bonus(f"{weapon} --distance {feet}") for feet in (increment, increment + 1, increment * most)]
    assert penalties == [0, -2, 2 - 2 * most]
    assert "--overrule range" in refused(f"{weapon} --distance {increment * most + 1}")
    assert bonus(f"{weapon} --distance {increment * most + 1} --overrule range") == -2 * most


@pytest.mark.rule("proficiency")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("katana --no-proficient", -4),
        ("katana --proficiencies simple", -4),
        ("katana --proficiencies simple,Martial", 0),
        ("'composite bow' --proficiencies 'simple,composite bow'", 0),
        ("sai --proficiencies simple,martial", -4),
    ],
)
def test_proficiency(arguments, expected):
    assert bonus(arguments) == expected


@pytest.mark.rule("quality", "potency")
@pytest.mark.parametrize(
    ("arguments", "to_hit", "dealt"),
    [
        ("--quality poor", -1, 3),
        ("--quality expert", 1, 3),
        ("--quality master", 2, 3),
        ("--quality legendary", 3, 3),
        ("--potency 2 --quality expert", 2, 5),
        ("--potency 1 --quality legendary", 3, 4),
        ("--potency 1 --dr 5/magic", 1, 4),
    ],
)
def test_quality_and_potency(arguments, to_hit, dealt):
    swing = f"mace {arguments} --dice 16,3"
    assert (bonus(swing), damage(swing)) == (to_hit, dealt)


@pytest.mark.rule("quality", on_card=True)
@pytest.mark.parametrize(
    ("quality", "price"), [("poor", "25"), ("expert", "500"), ("master", "1,250"), ("legendary", "5,000")]
)
def test_quality_sets_the_price(quality, price):
    assert card(f"katana --quality {quality}")["Price"] == f"{price} gp"
