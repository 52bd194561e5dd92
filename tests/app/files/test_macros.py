"""A macro rolls what the game rolls, and names what it cannot carry."""

import re
from random import Random

import d20
import pytest

import pommel
from pommel import games
from pommel.app.files.exporting import Portable
from pommel.kernel.sheets import Macro
from pommel.render.macros import macro_text


def written(dialect, *damage, **more):
    return macro_text(Portable("Club", Macro(damage=damage, **{"attack_bonus": 1, "threat": 20} | more), ()), dialect)


def avrae_damage(exported):
    return re.search(r'-d "([^"]*)"', exported.macro)[1]


def test_a_threat_range_is_carried_where_the_dialect_has_one():
    roll20, foundry, avrae = (
        pommel.macro("celesia", "katana", dialect, bab=6, str=3, dex=2) for dialect in ("roll20", "foundry", "avrae")
    )
    assert "{{Attack=[[1d20cs>19+11]] }} {{Damage=[[2d4+5]] slashing }}" in roll20.macro
    assert '-b 11 -criton 19 -d "2d4+5[slashing]"' in avrae.macro
    assert {"margin", "critical", "group-sword"} <= set(roll20.lost)
    assert ["threat range" in each.lost for each in (roll20, foundry, avrae)] == [False, True, False]


@pytest.mark.parametrize(
    ("dice", "minimum", "roll20", "foundry", "avrae"),
    [
        ("1d4-3", 0, "{1d4-3,0+0d0}kh1", "max(1d4-3,0)", "(1d4-3,0)kh1"),
        ("1d4-1", 1, "{1d4-1,1+0d0}kh1", "max(1d4-1,1)", "(1d4-1,1)kh1"),
        ("(1d6)/2-1", 0, "{(1d6)/2-1,0+0d0}kh1", "max((1d6)/2-1,0)", "((1d6)/2-1,0)kh1"),
        ("-2", 0, "0", "0", "0"),
        *((dice, 0, dice, dice, dice) for dice in ("1d4-1", "2d6+1d4-2.5", "(1d6-2)/2+1")),
    ],
)
def test_damage_never_heals(dice, minimum, roll20, foundry, avrae):
    assert f"Damage=[[{roll20}]]" in written("roll20", (dice, ""), minimum=minimum).macro
    assert f"[[/r {foundry}]]" in written("foundry", (dice, ""), minimum=minimum).macro
    assert avrae_damage(written("avrae", (dice, ""), minimum=minimum)) == avrae


@pytest.mark.parametrize("weapon", ["dagger", "garrote"])
def test_an_oldschool_hit_deals_at_least_1(weapon):
    assert "[[/r max(1d4-1,1)]]" in pommel.macro("oldschool", weapon, "foundry", damage_bonus=-1).macro


@pytest.mark.parametrize(
    ("proficiency", "ruling", "lost"), [(0, "whole", True), (0, "half", False), (1, "whole", False)]
)
def test_halving_to_a_whole_point_is_left_to_the_table(proficiency, ruling, lost):
    macro = pommel.macro("aether", "sword", "foundry", proficiency=proficiency, rulings={"halving": ruling})
    assert ("halving" in macro.lost) is lost


def test_avrae_gives_each_die_its_own_type():
    parts = ("2d1-5", "slashing"), ("1d1+2", "fire"), ("4d1", ""), ("5d1", "cold")
    rolled = d20.roll(avrae_damage(written("avrae", *parts))).expr
    d20.utils.simplify_expr(rolled, ambig_inherit="left")
    assert d20.SimpleStringifier().stringify(rolled) == "0 [slashing] + 3 [fire] + 4 [untyped] + 5 [cold] = 12"


def test_avrae_is_told_what_a_saved_attack_cannot_hold():
    plain = pommel.macro("oldschool", "long sword", "avrae")
    assert "nocrit" in plain.macro and "plain damage on a natural 20" in plain.lost
    hindered = written("avrae", ("1d6", ""), advantage=-1)
    assert "Attack with dis" in hindered.macro and hindered.lost == ("advantage",)
    assert written("avrae", ("1d6", ""), attack_bonus=None, threat=None).lost == ()
    assert "active character" in plain.note


@pytest.mark.parametrize("dice", ["(1d6)/2+3", "3d6+2.5"])
def test_only_avrae_loses_half_points(dice):
    lost = [written(dialect, (dice, "")).lost for dialect in ("roll20", "foundry", "avrae")]
    assert lost == [(), (), ("half points",)]


@pytest.mark.parametrize("game", games.names())
def test_avraes_own_dice_read_a_weak_wielders_damage(game):
    names = [each.name for each in pommel.weapons(game).weapons if re.search(r"\dd\d", each.damage)]
    for name in Random(1).sample(names, 8):
        ones = re.sub(r"d\d+", "d1", avrae_damage(pommel.macro(game, name, "avrae", damage_bonus=-9)))
        assert d20.roll(ones).total >= 0
