"""Other people's rows, and what the rest of the program asks of a weapon."""

from pathlib import Path

import pytest

import pommel
from tests.games.oldschool.playing import card, needs, odds
from tests.support.shell import refusal_of, text_of

FOREIGN = """Name,Type,Cost,Damage,Critical,Damage Type,Range,Rate of Fire,Size,Properties
Pistol,,,2d6,20,Ballistic,40 ft.,"S,A",Med,
Knife,Melee,2 gp,1d4,19-20/x2,P or S,20/60,,Tiny,"finesse, thrown, versatile"
Stick,,,1d6,,,,,,
"""
OWN_BOOK = """Weapon,G.P.,WT.,SPD.,LEN.,SPC.,S/M,LRG,TYP.,SIZ.,Fire Rate,Sh,Md,Lg,Attributes,AC10,AC3
Boar spear,3,6,6,5+,1,1d8,2d6,P,M,1/1,10,25,40,Brace (L),-1,+2
"""


def test_rows_from_other_games_attack():
    Path("arms.csv").write_text(FOREIGN)
    assert [odds(name, catalog="arms.csv").maximum for name in ("pistol", "knife", "stick")] == [12, 4, 6]
    assert card("pistol", catalog="arms.csv")["Range"] == "short 40 ft., medium 80 ft., long 120 ft."
    assert needs("knife", distance=60, catalog="arms.csv") == 15
    unapplied = [note.text for note in odds("knife", catalog="arms.csv").notes if note.kind == "not-applied"]
    assert [text.partition(",")[0] for text in unapplied] == ["finesse", "versatile"]


def test_a_row_in_the_books_own_columns():
    Path("book.csv").write_text(OWN_BOOK)
    book = {"catalog": "book.csv", "ac": 10}
    assert [needs("boar spear", armor=armor, distance=25, **book) for armor in ("none", "plate")] == [11, 14]
    assert odds("boar spear", target_size="large", braced=True, target_charging=True, **book).maximum == 24
    assert card("boar spear", **book)["Length"].startswith("7 ft.")


def test_the_stand_ins_can_be_exported_edited_and_read_back():
    text_of("export oldschool --stand-ins book")
    saves = Path("book/item_saves.csv")
    saves.write_text(saves.read_text().replace("Rope,10,", "Rope,10,5"))
    own = {"catalog": sorted(Path("book").iterdir()), "replace": True}
    assert pommel.weapons("oldschool", **own).weapons == pommel.weapons("oldschool").weapons
    cut = pommel.resolve("oldschool", "cut-line", "lasso", dice=[16, 1, 4], **own)
    assert (cut.outcome, [note for note in cut.notes if note.kind == "stand-in"]) == ("line cut", [])


def test_a_card_says_which_figures_are_model_assigned():
    assert card("maul")["Model-assigned"] == "every figure"
    assert "Model-assigned" not in card("net")


@pytest.mark.parametrize("weapon", ["long sword", "garrote", "light crossbow"])
def test_a_macro_counts_the_class_bonus(weapon):
    assert "1d20+4" in text_of(f"export oldschool '{weapon}' --macro foundry --level 5").replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "name"), [("quarterstaff", "Quarterstaff"), ("longbow", "Bow, long"), ("short sword", "Sword, short")]
)
def test_a_name_that_players_type_finds_its_weapon(typed, name):
    assert odds(typed).weapon == name


def test_a_family_name_lists_its_members():
    assert "'Mace, heavy' or 'Mace, light'" in refusal_of("attack oldschool mace")


def test_a_row_with_no_length_can_still_brace():
    Path("arms.csv").write_text("Name,Damage,Attributes\nStake,1d6,brace\n")
    assert odds("stake", braced=True, target_charging=True, catalog="arms.csv").maximum == 12
