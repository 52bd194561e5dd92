import pytest

from tests.games.celesia.asking import (
    acts,
    conditions,
    d20s,
    dc,
    refused,
    resolve,
)


@pytest.mark.rule("coup-de-grace", "deadly")
@pytest.mark.parametrize(
    ("weapon", "save", "expected", "outcome"),
    [("rapier", 15, 25, "survived"), ("rapier", 14, 25, "killed"), ("wakizashi", 18, 29, "killed")],
)
def test_coup_de_grace(weapon, save, expected, outcome):
    blow = resolve(f"coup-de-grace {weapon} --str 3 --fortitude 10 --dice {save}")
    assert (blow["damage"], dc(blow, "coup-de-grace"), blow["outcome"], acts(blow)) == (
        15,
        expected,
        outcome,
        3,
    )


@pytest.mark.rule("coup-de-grace")
@pytest.mark.parametrize(
    ("arguments", "outcome", "left"),
    [
        ("'unarmed strike' --str 3 --fortitude 8 --dice 2", "knocked out", {"unconscious"}),
        ("'unarmed strike' --str 3 --fortitude 8 --dice 11", "survived", set()),
        ("revolver --ammo rubber --dice 2", "knocked out", {"unconscious"}),
        ("'sap +3 (1d6+1 nonlethal)' --dice 2", "knocked out", {"unconscious"}),
        ("kunai --str -8 --dice 2", "knocked out", {"unconscious"}),
        ("kunai --str -7 --dice 2", "killed", {"dead"}),
        ("'holy water'", "survived", set()),
    ],
)
def test_only_lethal_damage_makes_a_coup_de_grace_kill(arguments, outcome, left):
    blow = resolve(f"coup-de-grace {arguments}")
    assert (blow["outcome"], conditions(blow)) == (outcome, left)


def test_a_target_knocked_out_is_down_and_helpless():
    assert resolve("coup-de-grace 'unarmed strike' --hp 100 --dice 2 --state s.json")["hp_left"] == 0
    assert d20s("mace --state s.json") == 2


def test_a_target_killed_outright_is_down_whatever_its_hit_points():
    resolve("coup-de-grace rapier --hp 100 --dice 2 --state s.json")
    assert "nothing to kill" in refused("rapier --state s.json", "odds")


@pytest.mark.rule("maneuver")
@pytest.mark.parametrize(
    ("maneuver", "cost"),
    [
        ("bull-rush", 1),
        ("disarm", 1),
        ("sunder", 1),
        ("trip", 1),
        ("drag", 2),
        ("grapple", 2),
        ("reposition", 2),
    ],
)
def test_maneuvers(maneuver, cost):
    tried = f"maneuver --maneuver {maneuver} --bab 2 --str 3 --dex 1 --size large --maneuver-defense 20"
    assert [resolve(f"{tried} --dice {die}")["outcome"] for die in (12, 13)] == ["failure", "success"]
    assert acts(resolve(f"{tried} --dice 13")) == cost


@pytest.mark.rule("maneuver")
@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ("trip --dice 6", "failure"),
        ("trip --dice 5", "turned"),
        ("disarm --dice 5", "turned"),
        ("drag --dice 5", "failure"),
    ],
)
def test_failing_by_ten(arguments, outcome):
    assert resolve(f"maneuver --maneuver {arguments}")["outcome"] == outcome
