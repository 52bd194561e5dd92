"""The roll that hits, and range."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    credited,
    needs,
    odds,
    refused,
)

CLERIC = {"class": "cleric"}


@pytest.mark.rule("attack-roll")
def test_a_hit_reaches_aac0_less_armor_class_and_deals_at_least_1():
    assert attack("long sword", aac0=18, ac=5, dice=[12]).outcome == "miss"
    assert attack("long sword", aac0=18, ac=5, dice=[13, 4]).damage == 4
    assert attack("long sword", dice=[20, 4]).damage == 4
    assert attack("dagger", str=3, dice=[15, 1]).damage == 1
    assert [needs("club", ac=5, level=level, **CLERIC) for level in (3, 4)] == [15, 13]
    assert needs("club", ac=5, level="4/9", **{"class": "cleric/thief"}) == 11
    assert needs("club", armor="leather", shield=True, target_dex=16, natural=True) == 15


@pytest.mark.ruling("naturals")
def test_naturals():
    osric = {"rulings": {"naturals": "osric"}}
    assert [odds("club", ac=ac).hit_chance for ac in (-10, 20)] == pytest.approx([0.05, 0.95])
    assert [odds("club", ac=ac, **osric).hit_chance for ac in (-6, -5, 20)] == pytest.approx([0, 0.05, 1])


@pytest.mark.rule("range")
def test_range_bands():
    feet = 50, 51, 100, 101, 150
    assert [needs("short bow", distance=distance) for distance in feet] == [10, 12, 12, 15, 15]
    assert refused(odds, "short bow", distance=151) == "range"
    assert needs("short bow", distance=151, overrule="range") == 15
    assert refused(odds, "lasso", distance=21) == refused(odds, "long sword", thrown=True) == "range"


@pytest.mark.rule("arcing")
@pytest.mark.parametrize(("weapon", "limit"), [("short bow", 300), ("long bow", 630), ("light crossbow", 180)])
def test_arcing_extends_long_range_in_the_open(weapon, limit):
    assert needs(weapon, distance=limit, open_sky=True, str=12, dex=12) == 15
    assert refused(odds, weapon, distance=limit + 1, open_sky=True) == "range"
    assert credited("arcing", weapon, 2, distance=limit, open_sky=True) == [-5] * ("cross" not in weapon)


@pytest.mark.parametrize(
    ("ac", "face", "named"), [(20, 1, True), (20, 2, False), (5, 1, False), (-5, 20, False), (-6, 20, True)]
)
def test_the_ruling_on_naturals_is_named_only_where_it_settles_the_roll(ac, face, named):
    notes = attack("club", ac=ac, dice=[face, 1][: 1 + (face > 1)]).notes
    assert any(note.id == "naturals" for note in notes) == named
