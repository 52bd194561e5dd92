"""Points, corrections, undoing several actions, and what a table will not hand out."""

from pathlib import Path

import pytest

import pommel
from pommel import games
from tests.support.shell import json_of, text_of
from tests.support.tables import do, played, refused, seat, who


def points(name):
    return {each["name"]: (each["present"], each["full"]) for each in who(name)["points"]}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("--hp 15", (15, 40)),
        ("--hp -3", (-3, 40)),
        ("--hp 50", (50, 50)),
        ("--max-hp 60", (10, 60)),
        ("--max-hp 8", (8, 8)),
        ("--hp 20 --max-hp 30", (20, 30)),
    ],
)
def test_present_and_full_hit_points_are_edited_apart(change, expected):
    seat("celesia", "A --hp 10 --max-hp 40")
    do(f"edit A {change}")
    assert points("A") == {"hp": expected}


def test_the_unhurt_stay_unhurt_when_their_full_points_change():
    seat("celesia", "A --hp 40")
    do("edit A --max-hp 50")
    assert points("A") == {"hp": (50, 50)}
    assert "--hp is above --max-hp" in refused("edit A --hp 9 --max-hp 8")


def test_stamina_and_temporary_points():
    seat("starfinder", "A --hp 20 --stamina 19")
    do("edit A --stamina 0")
    assert points("A") == {"stamina": (0, 19), "hp": (20, 20)}
    for _ in range(2):
        do("edit A --temporary 5")
        assert "A has 1 temporary and 20 hp" in do("damage A 4")


def test_a_new_cr_leaves_given_hit_points_alone():
    seat("starfinder", "A --hp 6")
    do("damage A 2", "edit A --cr 3", "add B --cr 1", "edit B --cr 3")
    assert (points("A"), points("B")) == ({"hp": (4, 6)}, {"hp": (40, 40)})


def test_one_defense_replaces_two():
    seat("starfinder", "A --eac 12 --kac 14", "B 'fist +0 (1d3 B)'")
    do("edit A --defense 25")
    assert played("attack B A --dice 1")["events"][0]["tallies"][0]["against"] == 25


@pytest.mark.parametrize("change", ["--resist none", "--resist ''", "--unset resist"])
def test_a_resistance_can_be_emptied(change):
    seat("starfinder", "A --resist fire=10")
    assert "no longer has resist" in do(f"edit A {change}")
    assert played("damage A 12 fire")["damage"] == 12
    assert "has no 'resist'" in refused("edit A --unset resist")


def test_a_corrected_stat_line_takes_the_old_ones_place():
    seat("celesia", "orc 'axe +4 (1d8+3)' dagger")
    do("edit orc --attack 'axe +6 (1d8+3)' --attack dagger")
    assert [(each["id"], each["weapon"]) for each in who("orc")["weapons"]] == [
        ("axe", "axe +6 (1d8+3)"),
        ("Dagger", "dagger"),
        ("Dagger#2", "dagger"),
    ]


def test_correcting_a_routines_first_attack_keeps_the_rest():
    seat("celesia", "troll 'bite +8 (1d8), 2 claws +8 (1d6)'")
    do("edit troll --attack 'bite +9 (2d8)'")
    assert who("troll")["weapons"][0]["weapon"] == "bite +9 (2d8), 2 claws +8 (1d6)"


def test_healing_says_what_was_regained():
    seat("celesia", "A --hp 37 --max-hp 40")
    assert do("heal A 10") == "A is healed for 3, to 40 hp\n"
    assert do("heal A 10") == "A regains nothing, and has 40 hp\n"


def test_hit_points_that_are_dice_are_rolled_for_each():
    seat("celesia", "orc --count 3 --hp 2d6-2 --dice 6,5,1,1,=7")
    assert [points(f"orc{number}")["hp"] for number in (1, 2, 3)] == [(9, 9), (1, 1), (5, 5)]
    assert "No hit points are rolled" in refused("add x --hp 5 --dice 3")
    assert "hp: " in refused("add x --hp 2d6x")


def test_a_files_hit_dice_are_rolled_at_a_table_and_averaged_elsewhere():
    Path("orc.toml").write_text('hp = "2d8+1"')
    seat("celesia")
    do("add orc.toml --dice 1,2", "add chief orc.toml --hp 30")
    assert (who("orc")["hp"], who("chief")["hp"], pommel.odds("celesia", "dagger", versus="orc.toml").hp) == (4, 30, 10)


def test_several_actions_are_undone_and_redone_at_once():
    seat("celesia", "A")
    do("damage A 1", "damage A 2", "damage A 4")
    assert do("undo 2").startswith("Undid 2 actions, back to: A: 2 damage")
    assert who("A")["hp"] == 99
    assert "only 2 actions to undo" in refused("undo 3")
    assert "give 1 or more" in refused("undo 0")
    do("redo 2")
    assert who("A")["hp"] == 93


@pytest.mark.parametrize(
    ("game", "weapon", "option"),
    [
        ("celesia", "mace", "--off-hand same"),
        ("celesia", "mace", "--off-hand dagger"),
        ("celesia", "'mace +4 (1d6)'", "--off-hand same"),
        ("celesia", "mace", "--weapon 'mace --off-hand dagger'"),
        ("celesia", "mace", "--weapon katana"),
        ("celesia", "revolver", "--loaded 6"),
        ("celesia", "revolver", "--spares 60"),
        ("celesia", "mace", "--no-broken"),
        ("celesia", "mace", "--hands 4"),
        ("starfinder", "longsword --hands 2", "--hands 4"),
        ("starfinder", "'azimuth laser rifle'", "--loaded 20"),
        ("aether", "dagger", "--off-hand dagger"),
        ("oldschool", "dagger", "--off-hand dagger"),
        ("phased", "dagger", "--secondary same"),
    ],
)
def test_no_option_gives_a_character_what_it_lacks(game, weapon, option):
    seat(game, f"A {weapon}", "B")
    assert "--overrule carried" in refused(f"attack A B {option}")


@pytest.mark.parametrize("game", ["celesia", "starfinder"])
def test_no_option_stands_a_target_up(game):
    seat(game, "A 'club +1 (1d6 B)'", "B")
    do("condition B prone")
    assert "would end prone" in refused("attack A B --no-prone")


def test_an_attack_may_still_break_its_weapon():
    seat("celesia", "A mace", "B")
    do("attack A B --broken --dice 2,2")
    assert who("A")["weapons"][0]["status"] == ["broken"]


@pytest.mark.parametrize("game", games.names())
def test_show_has_one_aligned_row_for_each(game):
    seat(game, "Vex --side party", "goblin --count 12 --hp 7 --defense 9 --side foes")
    do("condition goblin2 prone", "turn vex")
    _, header, *rows = do("show").splitlines()
    assert len(rows) == 13 and rows[0].startswith("▶")
    assert {row.index("foes") for row in rows[1:]} == {header.index("Side")}
    assert rows[2].index("prone") == header.index("Conditions")
    assert set(who("goblin1")["armor_class"].values()) <= {9}


def test_tables_are_listed_and_renamed():
    seat("celesia", "A")
    text_of("table new elsewhere/crypt.pommel --game aether")
    Path("torn.pommel").write_text("not a table")
    listed = {Path(each["path"]).name: each for each in json_of("table list")["tables"]}
    assert [(each["game"], each["current"], each["seated"]) for each in listed.values()] == [
        ("aether", True, 0),
        ("celesia", False, 1),
        ("", False, 0),
    ]
    assert "not a pommel table" in do("list")
    assert "exists already" in refused("rename fight.pommel torn.pommel")
    do("rename elsewhere/crypt.pommel tomb")
    assert (Path("elsewhere/tomb.pommel").exists(), played("show")["game"]) == (True, "aether")
