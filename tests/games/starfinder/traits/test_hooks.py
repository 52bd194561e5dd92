"""A designer's own trait, on the hooks that give a bonus."""

import pytest

from pommel.games.starfinder.conditions import BLEEDING, DEAFENED, SHAKEN
from pommel.games.starfinder.traits import PROPERTIES
from pommel.games.starfinder.traits.hooks import Trait
from pommel.toolkit.traits import Traits
from tests.games.starfinder.outfitting import bearing
from tests.support.naive import assert_matches_naive

CRUEL = Trait(
    "cruel",
    attack=lambda now: 2 * bool(SHAKEN.on(now.actor)) + now.situation.cover,
    damage=lambda now: 3 * bool(DEAFENED.on(now.target) or BLEEDING.on(now.target)),
)


@pytest.fixture
def catalog(tmp_path, monkeypatch):
    monkeypatch.setattr("pommel.games.starfinder.equipment.reading.PROPERTIES", Traits({"": (*PROPERTIES, CRUEL)}))
    (own := tmp_path / "own.csv").write_text(
        "name,type,level,damage,range,critical,traits\n"
        "Hook,basic melee,1,1d2 S,,deafen,cruel\n"
        'Spray,longarm,1,1d2 S,30,,"cruel, blast"\n'
        'Beam,longarm,1,1d2 S,30,,"cruel, line"\n'
        'Bomb,grenade,1,1d2 S,30,,"cruel, explode (10 ft.)"\n'
    )
    return own


def test_the_bonus_is_doubled_by_a_critical_and_meets_defenses_once(attack, catalog):
    seen = attack("hook", 20, 1, 2, 20, catalog=catalog, dr=5, cover=True, state=bearing(["shaken"], ["deafened"]))
    assert (seen.bonus, seen.damage) == (-2 + 2 + 1, 1 + 2 + 2 * 3 - 5)


@pytest.mark.parametrize(("weapon", "dice"), [("spray", (15, 2, 15)), ("beam", (15, 2)), ("bomb", (15, 2, 1, 1))])
def test_each_of_a_crowd_has_its_own_bonus(attack, catalog, weapon, dice):
    assert attack(weapon, *dice, catalog=catalog, also=[{}], state=bearing(target=["bleeding"])).harm == {0: 5, 1: 2}


def test_the_odds_follow_what_it_reads(odds, catalog):
    assert_matches_naive("starfinder", "hook", catalog=catalog, turn=True, rounds=2, hp=6, bab=4, defense=12)
    assert odds("hook", catalog=catalog, turn=True, bab=4, defense=12).maximum == 4 + 10
