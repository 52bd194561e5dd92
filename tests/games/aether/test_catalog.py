"""The shipped weapons, rows from other tables, stat lines, and what is offered for balance and export."""

import pytest

import pommel
from pommel.app.prepared import start_of
from pommel.app.sources import request_for
from pommel.catalog.library import shipped_library
from pommel.games.aether import GAME
from pommel.games.aether.handling import uses
from pommel.games.aether.likeness import completed
from pommel.kernel import ListedTrait, Referee
from tests.support.shell import text_of

LIBRARY = shipped_library(GAME)


def read(**cells):
    GAME.weapons.tidy(cells)
    return GAME.weapons.value({"name": "Thing", "damage": "1d6"} | cells)


def test_the_catalog_is_whole_and_assumes_nothing():
    rows = LIBRARY.rows(GAME.weapons).values()
    assert len(rows) == 69 + 3
    assert [row.cells["name"] for row in rows if GAME.weapons.value(row.cells)[1]] == []


@pytest.mark.parametrize(
    ("cells", "ways", "range", "assumed"),
    [
        ({}, "melee", None, "time 2 s"),
        ({"range": "30 ft.", "type": "Ballistic"}, "shot", "9/18 m", "long range double"),
        (
            {"range": "20/60", "type": "Melee", "traits": "finesse, thrown"},
            "melee thrown",
            "20/60 m",
            "range in metres",
        ),
        (
            {"range": "10 ft", "_title": "Melee Weapons", "price": "10 gp"},
            "melee thrown",
            "3/6 m",
            "1 gp is 1 A",
        ),
        (
            {"traits": "Ammunition (1 LRR bullet, 500m/1km), Reload (3s)"},
            "shot",
            "500/1000 m",
            "skill firearm",
        ),
        ({"traits": "Ammunition (3 oz. gunpowder, 2/3m cone)"}, "shot", "2/3 m cone", "use shot"),
        ({"traits": "DEX*, Short, Thrown (15/30m)"}, "melee thrown", "15/30 m", "skill medium"),
        ({"traits": "DEX, 20/40m", "skill": "Throwing"}, "thrown", "20/40 m", "use thrown"),
        ({"traits": "Ammunition (range 80/320)"}, "shot", "80/320 m", "range in metres"),
    ],
)
def test_rows_as_people_write_them(cells, ways, range, assumed):
    weapon, assumptions = read(**cells)
    assert (" ".join(weapon.ways), weapon.range and str(weapon.range)) == (ways, range)
    assert assumed in assumptions
    assert [trait.text for trait in weapon.listed if not trait.rule] in ([], ["finesse"])


def test_description_means_the_weapons_own_and_unknown_traits_are_kept():
    weapon, _ = read(name="Trident", time="2 or 3", traits="Description, Short grip, Reload (soon)")
    assert [trait.rule for trait in weapon.listed] == ["trident", None, None]
    assert weapon.usual.time == 6


def test_every_fault_of_a_row_is_reported():
    with pytest.raises(pommel.BadInput, match=r"time: .*half-seconds.*range: .*shorter"):
        read(time="0.7", range="60/20 m")


def test_a_stat_line_is_used_as_printed(fight, damage):
    wielder = {"proficiency": 5, "str": 1, "quality": "fine", "size": "tiny"}
    assert damage("claymore (2d8+4 plus 1d6 fire)", [3, 4, 5], **wielder) == 16
    assert damage("bite (3d6+2)", [3], advantage=1) == 17
    assert any(note.kind == "not-applied" for note in fight("slam +6 (1d6+1)").attack().notes)


def test_each_trait_can_be_tried_without_itself():
    for weapon in LIBRARY.values(GAME.weapons):
        for trait in weapon.traits:
            if trial := GAME.trial(weapon, ListedTrait(trait, trait)):
                plain, options = trial
                plain = completed(plain, LIBRARY)
                assert trait not in plain.traits
                assert options.get("use", plain.usual.use) in uses(plain)


@pytest.mark.parametrize(
    ("weapon", "options", "dice"),
    [
        ("sword", {"proficiency": 3, "str": 2.5, "advantage": 1}, "1d6+14.5"),
        ("sword", {"proficiency": 0, "quality": "shoddy"}, "(1d6)/2-2"),
        ("piston sword", {"proficiency": 2, "use": "draw"}, "2d6+1d6"),
    ],
)
def test_a_macro_has_no_roll_to_hit(weapon, options, dice):
    start = start_of(request_for("aether", weapon, options))
    macro = start.prepared.matchup.macro(start.scene, Referee(start.prepared.house))
    assert (macro.attack_bonus, macro.damage) == (None, ((dice, "sharp"),))


def test_check_says_how_weapons_are_held():
    said = text_of("check aether sword dagger --proficiencies medium=3")
    assert "add 3 to Armor" in said
    assert "die is halved" in said
    assert not pommel.check("aether", "claymore", str=2).allowed
