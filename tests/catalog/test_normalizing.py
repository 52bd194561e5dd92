"""Tables as books and wikis lay them out."""

from datetime import date
from pathlib import Path

import openpyxl
import pytest

import pommel
from pommel import games

SPANNED = (
    "<table><tr><th rowspan=2>Weapon<th colspan=2>Damage<th rowspan=2>Cost<tr><th>Small<th>Medium"
    "<tr><td>Zaxe<td>1d4<td>1d6<td>2</table>"
)
WIKI = '{|\n! Group !! Name !! Damage\n|-\n| rowspan="2" | Axe || Pick<ref>x</ref> || 1d4\n|-\n| Zaxe || 1d6\n|}'


def read(text, game="celesia", name="a.txt"):
    Path(name).write_text(text)
    return {each.name: each for each in pommel.weapons(game, catalog=name, replace=True).weapons}


@pytest.mark.parametrize("game", games.names())
@pytest.mark.parametrize(
    "text",
    [
        "Name,Cost,Damage,,Notes\n,,Small,Medium,\nZaxe,5,1d4,1d6,\n",
        "Name,Dmg,Dmg\n,(S),(M)\nZaxe,1d4,1d6\n",
        ",,Weight,,Speed,Damage,\nItem,Cost,(lb.),Type,Factor,S-M,L\nZaxe,5,7,S,7,1d6,1d8\n",
        "|Weapon Type|Damage vs Small or Medium|Damage vs Large|\n|-|-|-|\n|Zaxe|1-6|2-8|\n",
        "Name,Damage,Size,Properties\nLight weapons,,,\nZaxe,d6,Small,Reach\n",
        'Name,Damage\n"Big" gun,1d4\n"Open,1d4\nZaxe,1d6[1] + Str\n',
        "Name,Damage,Cost,Weight,Critical,Range\nZaxe,1d6 (1d8),special,varies,Deafen,Far\n",
        SPANNED,
        WIKI,
    ],
    ids=range(9),
)
def test_every_game_finds_the_right_dice(game, text):
    weapons = read(text, game)
    assert weapons["Zaxe"].damage.startswith("1d6")
    assert not any(name[0].isdigit() or name.endswith("x") for name in weapons)


def test_figures_spread_over_columns_and_units():
    axe = read("Name,Damage,Damage Bonus,Crit Range,Crit Mult,Cost,Weight\nAxe,2-8,+1,19-20,x3,3 gp 5 sp,2 lb 8 oz\n")
    assert (axe["Axe"].damage, axe["Axe"].critical) == ("2d4+1", "19-20/x3")
    assert (axe["Axe"].price, axe["Axe"].merits["weight"]) == (3.5, -2.5)


def test_hands_and_range_among_the_properties():
    weapons = read("Name\tDamage\tProperties\nPike\t1d10\tTwo-handed\nKnife\t1d4\tthrown (range 20/60)\n")
    assert (weapons["Pike"].hands, weapons["Knife"].range) == (2, "20 ft.")


def test_a_second_types_dice_are_a_rider():
    read("Name,Damage\nBrand,1d8 slashing + 1d6 fire\n")
    assert pommel.attack("celesia", "brand", catalog="a.txt", armor=2, dice=[15, 1, 6]).damage == 6


def test_merged_cells_fill_down_and_a_date_is_no_weight():
    book = openpyxl.Workbook()
    for row in ["Name", "Damage", "Weight"], ["Za", "1d6"], ["Zb"], ["Zc", "1d4", date(2026, 1, 2)]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save("a.xlsx")
    listed = pommel.weapons("celesia", catalog="a.xlsx", replace=True)
    assert [each.damage for each in listed.weapons] == ["1d6", "1d6"]
    assert "is a date" in listed.notes[0].text


def test_stat_lines_with_adjectives_and_dice_that_are_not_damage():
    bite = pommel.attack("celesia", "bite +5 (1d6+2 plus 1d4 Con damage)", dice=[15, 1])
    assert bite.damage == 3 and "not-applied" in [note.kind for note in bite.notes]
    for line in "mwk katana +8 (2d4)", "+1 flaming katana +8 (2d4 plus 1d6 fire)":
        assert pommel.attack("celesia", line, seed=1).weapon == "Katana"


def test_a_name_is_found_however_its_accents_are_encoded():
    Path("a.csv").write_text("Name,Damage\nE\u0301pe\u0301e,1d12\n", "utf-8")
    assert pommel.odds("aether", "épée", catalog="a.csv").maximum == 12


@pytest.mark.parametrize(("data", "cause"), [(b"", "has no table"), (b"Name,Damage\n\x81\xff,1d6", "Save it as UTF-8")])
def test_a_file_without_text_gets_one_message(data, cause, caplog):
    Path("a.csv").write_bytes(data)
    with pytest.raises(pommel.BadInput, match=cause):
        pommel.weapons("celesia", catalog="a.csv")
    assert not caplog.records
