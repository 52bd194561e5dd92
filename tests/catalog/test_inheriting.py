"""A row with a shipped name changes what it mentions, and nothing else."""

import csv
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import pommel
from pommel import games
from pommel.catalog.library import shipped_library
from tests.support.shell import json_of, text_of


def weapon(game, name, text, file="own.csv", **options):
    Path(file).write_text(text)
    return pommel.weapons(game, name, catalog=file, **options).weapons[0]


def traits(facts):
    return [each.text for each in facts.traits]


@pytest.mark.parametrize("game", games.names())
def test_a_name_and_its_dice_leave_every_shipped_weapon_as_it_was(game):
    rules = games.load(game)
    rows = [row.cells for row in shipped_library(rules).rows(rules.weapons).values() if row.cells.get("damage")]
    with open("own.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("name", "damage"), *[(row["name"], row["damage"].split()[0]) for row in rows]])
    assert pommel.weapons(game, catalog="own.csv").weapons == pommel.weapons(game).weapons


def test_what_a_row_says_counts_and_results_name_what_was_kept():
    shipped = pommel.weapons("celesia", "katana").weapons[0]
    own = weapon("celesia", "katana", "name,damage\nKatana,1d10 P\n")
    assert (own.damage, own.critical, own.price, own.traits) == ("1d10 P", "19-20/x2", shipped.price, shipped.traits)
    assert any("keeps that row's" in note.text for note in pommel.odds("celesia", "katana", catalog="own.csv").notes)


@pytest.mark.parametrize("blank", ["", "—", "-"])
def test_a_blank_removes_a_figure(blank):
    own = weapon("celesia", "katana", f"name,damage,price,traits\nKatana,2d4,{blank},{blank}\n")
    assert (own.price, traits(own), own.critical) == (None, [], "19-20/x2")


@pytest.mark.parametrize("format", ["csv", "toml"])
def test_a_removed_figure_stays_removed_through_an_export(format):
    Path("own.toml").write_text('[[weapons]]\nname = "Katana"\ntraits = []\nprice = ""\n')
    Path(f"all.{format}").write_text(pommel.export("celesia", format=format, catalog="own.toml"), encoding="utf-8")
    own, again = (pommel.weapons("celesia", catalog=each).weapons for each in ("own.toml", f"all.{format}"))
    assert own == again != pommel.weapons("celesia").weapons


def test_hidden_rows_give_nothing():
    assert weapon("celesia", "katana", "name,damage\nKatana,1d10\n", replace=True).price is None
    Path("book.csv").write_text("name,damage\nOar,1d6\n")
    text_of("import celesia book.csv --replace")
    text_of("import celesia own.csv")
    assert json_of("weapons celesia katana")["weapons"][0]["price"] is None


def test_a_profile_takes_nothing_from_the_sample():
    profile = pommel.stand_ins("phased")["profile.toml"].partition("[[weapons]]")[0]
    own = weapon("phased", "sword", f'{profile}[[weapons]]\nname = "Sword"\ndamage = "1d8"\n', "own.toml")
    assert own.price is None


def test_a_kept_figure_never_outranks_the_rows_own():
    Path("own.csv").write_text("name,damage,range\nDagger,1d4,30\n")
    chances = [
        pommel.odds("celesia", "dagger", catalog="own.csv", thrown=True, distance=feet).mean for feet in (10, 30)
    ]
    assert chances[0] == chances[1]


def test_a_crystal_among_the_weapons_keeps_its_critical():
    own = weapon("starfinder", "least gluon crystal", "name,type,damage\nLeast gluon crystal,crystal,1d6\n")
    assert own.critical == "wound"


def test_a_bare_trait_keeps_its_figure():
    own = weapon("starfinder", "aphelion laser pistol", "name,damage,traits\nAphelion laser pistol,3d4,boost\n")
    assert traits(own)[0] == "boost 1d4"


@pytest.mark.parametrize(
    ("name", "system"),
    [
        ("Streetsweeper, HFD", {"properties": {"boost": True}, "critical": {"effect": ""}}),
        ("Laser Pistol, Aphelion", {"critical": {"effect": "Burn"}, "damage": {"parts": [{"formula": "3d4"}]}}),
        ("NIL Grenade Launcher, Merc", {"properties": {"analog": False, "two": True}}),
        ("Smoke Grenade", {"properties": {"explode": True}, "area": {"value": 20}}),
    ],
)
def test_a_foundry_item_that_says_less_takes_nothing_away(name, system):
    shipped = pommel.weapons("starfinder", name).weapons[0]
    own = weapon("starfinder", name, json.dumps({"name": name, "type": "weapon", "system": system}), "item.json")
    assert replace(own, traits=tuple(each for each in own.traits if each.rule)) == shipped
