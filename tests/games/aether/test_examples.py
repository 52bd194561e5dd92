"""Figures worked out by hand from the rules."""

import pytest

from tests.support.shell import json_of, text_of


@pytest.mark.parametrize(
    ("arguments", "mean"),
    [
        ("sword --proficiency 3 --str 3.5 --dex 0.5 --defense 8", 6.013889),
        ("shortsword --proficiency 3 --str 2 --dex 3 --quality exquisite --advantage 1 --defense 12", 9),
        ('"meteor hammer" --proficiency 3 --str 3 --dex 2 --disadvantage 1 --defense 9', 2),
        ("claymore --proficiency 2 --str 4 --dex 2 --defense 7 --turn", 8.640625),
    ],
)
def test_means(arguments, mean):
    assert json_of(f"odds aether {arguments}")["mean"] == pytest.approx(mean, abs=1e-6)


def test_a_hit_is_any_damage_and_nothing_is_critical():
    odds = json_of("odds aether sword --proficiency 3 --str 3.5 --dex 0.5 --defense 8")
    assert (odds["hit_chance"], odds["critical_chance"]) == pytest.approx((212 / 216, 0))
    assert [damage for damage, _ in odds["distribution"][:3]] == [0, 0.5, 1.5]


def test_an_attack_deals_exact_halves():
    result = json_of("attack aether sword --proficiency 2 --str 2.5 --defense 5 --dice 4,6")
    assert (result["outcome"], result["damage"]) == ("hit", 7.5)


def test_strength_lengthens_a_throw():
    assert "range 13/26 m" in text_of("weapons aether dagger --str 3")


@pytest.mark.parametrize("weapon", ["revolver", "repeater", "semi-automatic repeater"])
@pytest.mark.parametrize(("dex", "time"), [(0.5, "6 s"), (1, "3 s")])
def test_six_bullets(weapon, dex, time):
    assert f"6 in {time}" in text_of(f"weapons aether {weapon} --dex {dex}")
    assert f"6 take {time}" in text_of(f"resolve aether reload {weapon} --dex {dex}")


def test_a_blunderbuss_fires_again_forty_rounds_later():
    fight = json_of("odds aether blunderbuss --defense 0 --hp 25")["rounds_to_kill"]
    assert fight["by_round"][39] == 0
    assert fight["by_round"][40] > 0.4
    assert fight["never"] == 0
    assert fight["unresolved"] < 1e-12
