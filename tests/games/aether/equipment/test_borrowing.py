"""Weapons that the chapter describes as others have those weapons' figures, in each of their forms."""

from pathlib import Path

import pytest
from msgspec.structs import replace

import pommel
from tests.support.shell import refusal_of, text_of

ALIKE = [
    ("collapsing krull", "krull", {}),
    ("collapsing krull", "krull", {"thrown": True, "distance": 20}),
    ("long bladebow", "longbow", {"distance": 100}),
    ("long bladebow", "longbow", {"distance": 300}),
    ("long bladebow", "sword", {"use": "melee", "finesse": True, "dex": 5}),
    ("long bladebow", "sword", {"use": "melee", "blunt": True, "resistance": "blunt", "str": 0}),
    ("short bladebow", "shortbow", {"distance": 40}),
    ("short bladebow", "dagger", {"use": "melee", "str": 0}),
    ("gundagger", "dagger", {}),
    ("gunsword", "sword", {"finesse": True, "dex": 5}),
    ("gunsword", "sword", {"blunt": True, "resistance": "blunt"}),
    ("piston sword", "sword", {"finesse": True, "dex": 5}),
    ("piston sword", "sword", {"blunt": True, "resistance": "blunt"}),
]


def turn(weapon, **options):
    usual = {"proficiency": 2, "str": 3, "dex": 1, "defense": 3, "turn": True}
    return pommel.odds("aether", weapon, **usual | options)


@pytest.mark.parametrize(("weapon", "model", "options"), ALIKE)
def test_it_fights_as_the_weapon_that_it_is(weapon, model, options):
    assert turn(weapon, **options).distribution == turn(model, **options).distribution


def test_a_collapsing_krull_strikes_twice_a_turn():
    options = {"proficiency": 2, "str": 2, "defense": 3}
    assert pommel.odds("aether", "collapsing krull", turn=True, **options).mean == pytest.approx(8)
    assert [each.rank for each in pommel.compare("aether", "krull", "collapsing krull", **options).ranking] == [1, 1]


@pytest.mark.parametrize(
    ("weapon", "model", "labels"),
    [
        ("collapsing krull", "krull", ["Melee", "Thrown"]),
        ("long bladebow", "longbow", ["Shot", "Slots"]),
        ("long bladebow", "sword", ["Melee", "Blunt"]),
        ("short bladebow", "shortbow", ["Shot", "Slots"]),
        ("short bladebow", "dagger", ["Melee", "Thrown"]),
        ("gundagger", "dagger", ["Melee", "Thrown", "Slots"]),
        ("gundagger", "hammerlock pistol", ["Reload", "Each shot"]),
        ("gunsword", "sword", ["Melee", "Blunt", "Slots"]),
        ("gunsword", "hammerlock rifle", ["Reload", "Each shot"]),
        ("single-shot pistol", "hammerlock pistol", ["Shot"]),
    ],
)
def test_its_card_says_so(weapon, model, labels):
    def lines(name):
        found = [line for line in pommel.weapons("aether", name).card.lines if line.label in labels]
        return [replace(line, rule="") for line in found]

    assert len(lines(model)) == len(labels)
    assert lines(weapon) == lines(model)


@pytest.mark.rule("sword", "piston-sword")
def test_a_piston_sword_may_use_dex_and_is_not_drawn_by_the_blade(damage, refusal):
    assert damage("piston sword", [6], finesse=True, dex=3) == 9
    assert damage("piston sword", [6, 2], finesse=True, dex=3, use="draw") == 11
    assert refusal("piston sword", blunt=True, use="draw") == "blunt"


@pytest.mark.rule("strength-requirement", "dex")
def test_only_the_bow_of_a_bladebow_needs_strength(damage, refusal):
    assert refusal("long bladebow", str=2.5) == refusal("short bladebow", str=1.5) == "strength-requirement"
    assert damage("long bladebow", [4], str=5, dex=1) == damage("long bladebow", [4], str=1, dex=3, use="melee") == 5


@pytest.mark.rule("gunsword")
def test_a_blunt_blow_leaves_no_blade_in_the_wound(fight):
    soldier = fight("gunsword")
    soldier.attack(blunt=True)
    assert soldier.refusal(use="wound") == "gunsword"


@pytest.mark.rule("ammunition")
def test_a_thrown_gundagger_is_gone_until_it_is_picked_up(fight):
    rogue = fight("gundagger", dex=3, distance=10)
    assert rogue.attack(thrown=True, spares=5, dice=[4]).damage == 7
    assert rogue.refusal(thrown=True) == rogue.refusal(use="shot") == "ammunition"
    rogue.do("recover")
    assert rogue.attack(use="shot", dice=[6]).damage == 9


def test_a_gundagger_saved_with_no_place_leaves_the_hand_too(fight):
    rogue = fight("gundagger", thrown=True)
    rogue.state = {"game": "aether", "format": 1, "actor": {"items": [{"id": "Gundagger", "loaded": 1}]}, "target": {}}
    rogue.attack()
    assert rogue.refusal() == "ammunition"


@pytest.mark.rule("bladebow")
def test_a_short_bladebow_has_two_daggers_to_throw(fight):
    ranger = fight("short bladebow", dex=3)
    ranger.attack(thrown=True)
    assert ranger.refusal("transform") == ranger.refusal(use="shot") == "bladebow"
    assert (ranger.attack().outcome, "guard" in ranger.actor) == ("hit", False)
    ranger.attack(thrown=True)
    assert ranger.refusal() == "ammunition"
    ranger.do("recover")
    assert (ranger.do("transform").outcome, "stock" in ranger.actor) == ("transformed", False)


def with_rows(text):
    Path("mine.csv").write_text(text)
    return {"catalog": "mine.csv"}


@pytest.mark.parametrize(("weapon", "model", "options"), ALIKE)
def test_it_follows_a_correction_to_that_weapon(weapon, model, options):
    mine = with_rows(f"name,damage,time\n{model},1d12,1 s\n")
    assert turn(weapon, **mine, **options).distribution == turn(model, **mine, **options).distribution
    assert turn(weapon, **mine, **options).mean > turn(weapon, **options).mean


def test_a_figure_in_its_own_row_has_the_last_word(fight):
    mine = with_rows("name,damage,time,second_time\nKrull,1d10,,\nCollapsing Krull,,2.5 s,1 s\n")
    for thrown, seconds in (False, 2.5), (True, 1):
        thrower = fight("collapsing krull", thrown=thrown, **mine)
        assert (thrower.attack(dice=[10]).damage, thrower.seconds_spent) == (10, seconds)


def test_its_own_dex_and_range_are_those_of_the_bow(damage, refusal):
    mine = with_rows(
        'name,damage,traits\n"Bladebow, long",,"Ammunition (arrows, 80/160m), DEX*, Two-handed, Description"\n'
    )
    assert damage("long bladebow", [1], str=4, **mine) == 5
    assert damage("long bladebow", [1], dex=4, use="melee", **mine) == 1
    assert refusal("long bladebow", distance=161, **mine) == "ammunition"


def test_homebrew_can_be_like_any_weapon_that_has_figures(damage):
    mine = with_rows("name,damage,like\nSabre,,Sword\nEcho,,Echo\nWisp,,Nothing\n")
    assert damage("sabre", [6], finesse=True, dex=1, **mine) == 7
    assert "Sabre" in text_of("weapons aether --catalog mine.csv")
    assert "no damage for Nothing, which Wisp is like" in refusal_of("attack aether wisp --catalog mine.csv")
    assert "no damage for Echo" in refusal_of("attack aether echo --catalog mine.csv")
