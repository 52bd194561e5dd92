from pathlib import Path

import pytest

from tests.games.celesia.asking import (
    acts,
    attack,
    conditions,
    d20s,
    effect,
    refused,
    resolve,
    totals,
)

OWN = "--catalog own.csv"


@pytest.fixture
def own_weapons():
    """No weapon in the book has Parry or Performance, or is loaded and has Melee."""
    Path("own.csv").write_text(
        "name,kind,damage,range,capacity,traits\n"
        'Foil,melee,1d4 P,,,"parry, performance"\n'
        "Bayonet bow,ranged,1d6 P,60,1,melee 1d4 S\n"
    )


@pytest.mark.rule("concealable", "distracting")
@pytest.mark.parametrize(("weapon", "skill"), [("kerambit", "conceal"), ("'fighting fan'", "feint")])
def test_skill_bonuses(weapon, skill):
    tried = f"--skill {skill} --modifier 3 --dc 15 --dice 10"
    assert [resolve(f"skill {each} {tried}")["outcome"] for each in (weapon, "mace")] == [
        "success",
        "failure",
    ]


@pytest.mark.rule("performance")
@pytest.mark.usefixtures("own_weapons")
def test_performance():
    assert totals(resolve(f"skill foil {OWN} --skill performance --dc 15 --dice 10"), "performance") == [12]


@pytest.mark.rule("disarm", "shove", "sunder")
@pytest.mark.parametrize(
    ("weapon", "maneuver", "added"),
    [("rapier", "disarm", 2), ("mace", "bull-rush", 2), ("mace", "sunder", 2), ("mace", "disarm", 0)],
)
def test_maneuver_bonuses(weapon, maneuver, added):
    assert totals(resolve(f"maneuver {weapon} --maneuver {maneuver} --dice 10"), maneuver) == [10 + added]


@pytest.mark.rule("drag", "grapple", "reposition")
@pytest.mark.parametrize(
    ("weapon", "maneuver"), [("warpick", "drag"), ("kumade", "grapple"), ("guisarme", "reposition")]
)
def test_a_critical_allows_a_free_maneuver(weapon, maneuver):
    assert not effect(attack(f"{weapon} --dice 15 --seed 1"), maneuver)
    assert "free action" in effect(attack(f"{weapon} --dice 20,15 --state s.json"), maneuver)
    free = resolve(f"maneuver {weapon} --dice 15 --state s.json")
    assert (totals(free, maneuver), acts(free)) == ([15], 1)


@pytest.mark.rule("knockdown")
def test_knockdown():
    assert conditions(attack("'orc skull ram' --dice 20,15")) == {"prone"}
    assert not conditions(attack("'orc skull ram' --dice 15,1,1"))
    attack("'double-barreled shotgun' --dice 20,15 --state s.json")
    assert d20s("'double-barreled shotgun' --state s.json") == -2


@pytest.mark.rule("trip")
def test_trip():
    trip = "maneuver sickle --maneuver trip --dice"
    assert conditions(resolve(f"{trip} 15")) == {"prone"}
    assert "drops Sickle" in effect(resolve(f"{trip} 5"), "trip")
    assert not conditions(resolve(f"{trip} 5"), "actor")
    assert conditions(resolve(f"{trip} 5 --keep-weapon"), "actor") == {"prone"}
    assert "lacks the Trip trait" in refused("maneuver mace --maneuver trip", "resolve")
