"""The shipped weapons, a user's own, and lines from stat blocks."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

import pommel
from pommel.app.odds import odds as odds_of
from pommel.app.prepared import PreparedAction
from pommel.app.sources import request_for
from pommel.catalog.library import shipped_library
from pommel.games.celesia import GAME
from pommel.kernel import ListedTrait, Referee
from tests.games.celesia.asking import (
    acts,
    attack,
    bonus,
    bonuses,
    card,
    d20s,
    damage,
    names,
    odds,
    refused,
    resolve,
)
from tests.support.shell import json_of

WEAPONS = list(shipped_library(GAME).values(GAME.weapons))


def test_the_catalog_is_whole():
    kinds = Counter(weapon.kind for weapon in WEAPONS)
    assert kinds == {"melee": 84, "ranged": 16, "firearm": 24, "natural": 12, "splash": 4}
    assert len(names("--type melee")) == 84
    assert {"Bow", "Revolver", "Acid"} < names("--type ranged")


@pytest.mark.parametrize(
    "name",
    ["dagger pistol", "sword cane pistol", "culverin", "double hackbut", "axe musket", "warhammer musket"],
)
def test_firearms_without_figures_say_how_to_supply_them(name):
    assert card(f"'{name}'")["Damage"] == "not given"
    assert "--catalog" in refused(f"'{name}'")


@pytest.mark.parametrize(
    ("weapon", "label", "text"),
    [
        ("quarterstaff", "Price", "0.01 gp"),
        ("'light steel shield'", "Weight", "6 lb."),
        ("'gnome piston maul'", "Price", "unknown"),
        ("shuriken", "Price", "1 gp for 5"),
        ("blunderbuss", "Misfire", "1-2, 10 ft. burst"),
        ("blunderbuss", "Loading", "a 1-round action for 1"),
        ("'repeating crossbow'", "Loading", "2 acts for 5"),
        ("bite", "Damage", "1d6 bludgeoning, piercing and slashing"),
        ("katana --size small", "Hands", "2, for a Small wielder"),
    ],
)
def test_cards(weapon, label, text):
    assert card(weapon)[label] == text


def test_check_gives_each_penalty():
    found = json_of("check celesia glaive --size small --proficiencies simple")["findings"]
    assert {each["rule"]: each["penalty"] for each in found if each["penalty"]} == {
        "oversized": -2,
        "proficiency": -4,
    }
    pair = json_of("check celesia rapier dagger --two-weapon-feat")["findings"]
    assert [each["penalty"] for each in pair if each["rule"] == "multiweapon"] == [-2, -2]


def test_a_stat_lines_totals_are_used_as_printed():
    slam = "'slam +6 (1d6+1)' --bab 9 --str 5 --size large --dice 9,3"
    assert (bonus(slam), damage(slam)) == (6, 4)
    assert damage("'katana +9 (2d4+6)' --grip two --dice 6,1,1") == 8
    assert bonus("'bow +6 (2d4+1/x3)' --distance 121") == 4


def test_a_stat_line_keeps_its_critical_its_riders_and_its_plus():
    line = "'+1 warhammer +8 (1d8+6/19–20/×3 plus 2d6 cold)' --dr 5/magic"
    assert damage(f"{line} --dice 7,1,2,3") == 7 + 5
    assert damage(f"{line} --defense 20 --dice 19,12") == 8 * 3 + 6 + 12


@pytest.mark.rule("routine")
@pytest.mark.parametrize(
    ("line", "flags", "expected"),
    [
        ("bite +8 (1d8+5), 2 claws +6 (1d6+5)", "", [8]),
        ("bite +8 (1d8+5), 2 claws +6 (1d6+5)", "--turn", [8, 6, 6]),
        ("bite +8 (1d8+5), 2 claws +6 (1d6+5)", "--turn --haste", [8, 6, 6, 8]),
        ("claw +1 (1d4), claw +2 (1d4), claw +3 (1d4), bite +4 (1d6)", "--turn --haste", [1, 2, 3, 4]),
        ("mace +8 (1d6), bite +3 (1d6)", "--turn", [8, 3, 8]),
        ("mace +8 (1d6) or bite +3 (1d6)", "--turn", [8, 8, 8]),
        ("lance +8 (3d4), bite +3 (1d6)", "--turn --distance 10", [8, 8, 8]),
    ],
)
def test_a_turn_makes_each_attack_of_a_stat_line(line, flags, expected):
    assert bonuses(f"'{line}' {flags}") == expected


def test_a_stat_line_needs_no_name_from_the_catalog():
    assert damage("'falchion +5 (2d4+4/18–20)' --dice 18,10") == 20
    assert bonuses("'2 claws +6 (1d6+1)' --turn") == bonuses("'2 hooves +6 (1d4)' --turn") == [6, 6]
    assert bonus("'longbow +6 (1d8/x3)' --distance 100") == 6
    assert d20s("'rock +6 (1d8)' --thrown") == 0


def test_a_constant_beside_a_weapons_dice_counts_once():
    Path("own.csv").write_text("name,damage\nCleaver,1d8+2 S\n")
    assert damage("cleaver --catalog own.csv --bab 5 --dice 20,15,3") == 8 * 2 + 2 + 3


@pytest.mark.parametrize(
    ("table", "weapon", "feet", "dice"),
    [
        ("name,damage\nPlank,1d6", "plank", 5, "1d6"),
        (
            "Weapon,Damage,Critical,Damage Type,Range Increment,Magazine,Size\nColt,2d6,20,Ballistic,30 ft.,7 box,Med",
            "colt",
            30,
            "2d6",
        ),
        (
            "Name,Type,Kind,Cost,DamageDiceMultiplier,DamageDice,DamageType,Properties,Range\n"
            "Handaxe,Melee,axe,5 gp,1,6,slashing,light;thrown,20/60",
            "handaxe --thrown",
            20,
            "1d6",
        ),
        ("Name,Cost,Dmg,Crit,Range,Type,Special\nEdge,70gp,1d4,20/x2,-,P or S,Folding", "edge", 5, "1d4"),
    ],
)
def test_rows_from_other_games(table, weapon, feet, dice):
    Path("own.csv").write_text(table)
    own = f"{weapon} --catalog own.csv --distance {feet}"
    assert card(own)["Damage"].startswith(dice)
    assert bonus(own) == 0
    assert odds(own)["hit_chance"] == pytest.approx(0.3)


def test_a_books_row_for_a_crossbow_loads_and_shoots_bolts():
    Path("own.csv").write_text("name,dmg,range,group\nSiege crossbow,3d4,100 ft.,Bow\n")
    assert acts(resolve("reload 'siege crossbow' --catalog own.csv")) == 1
    assert attack("'siege crossbow' --catalog own.csv --dice 15,1,1,1")["events"][0]["harm"][0]["type"] == "piercing"


def test_every_trait_that_damage_can_measure_is_worth_something():
    samples = {trait.id: weapon for weapon in WEAPONS if weapon.dice for trait, _ in weapon.traits}
    samples |= {"double": next(each for each in WEAPONS if each.name == "Quarterstaff")}
    samples |= {"knockdown": next(each for each in WEAPONS if each.name == "Orc Skull Ram")}
    worth = {}
    for trait, weapon in samples.items():
        if trial := GAME.trial(weapon, ListedTrait(trait, trait)):
            lesser, options = trial
            worth[trait] = turn_mean(weapon, weapon, options) - turn_mean(weapon, lesser, options)
    assert len(worth) == 15
    assert [trait for trait, gain in worth.items() if abs(gain) < 1e-9] == []


def turn_mean(listed, weapon, options):
    prepared = PreparedAction(request_for("celesia", listed.name, {**GAME.typical(listed), **options}))
    prepared.setup = replace(prepared.setup, arm=replace(prepared.setup.arm, weapon=weapon))
    prepared.matchup = GAME.matchup(prepared.setup, Referee(prepared.house))
    return odds_of(prepared.start(None), turn=True).mean


def test_a_macro_has_the_plain_dice_and_names_what_they_lose():
    prepared = PreparedAction(request_for("celesia", "katana", {"bab": 6, "str": 3, "damage_dice": "1d6 fire"}))
    macro = prepared.matchup.macro(prepared.start(None).scene, Referee(prepared.house))
    assert (macro.attack_bonus, macro.threat) == (9, 19)
    assert macro.damage == (("2d4+3", "slashing"), ("1d6", "fire"))
    assert {"margin", "critical", "group-sword"} <= set(macro.lost)


def test_python_mirrors_the_command():
    result = pommel.attack("celesia", "Composite Bow", bab=5, str=3, distance=200, dice=[11, 1, 2, 3])
    assert (result.outcome, result.damage) == ("hit", 7)
