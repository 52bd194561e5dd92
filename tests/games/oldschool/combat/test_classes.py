"""Attacks that come with a warrior's level."""

from pathlib import Path

import pytest

import pommel
from tests.games.oldschool.playing import attack, odds, resolve, swings, unapplied
from tests.support.shell import refusal_of, text_of


def in_two_rounds(weapon, **options):
    blind = {"turn": True, "seed": 1, "ac": -30, "rulings": {"naturals": "osric"}} | options
    first = attack(weapon, **blind)
    return sum(bool(event.outcome) for event in first.events + attack(weapon, state=first.state, **blind).events)


def notes(result, kind):
    return " ".join(note.text for note in result.notes if note.kind == kind)


@pytest.mark.rule("attacks-by-level", through="attack-roll")
@pytest.mark.parametrize(
    ("classes", "attacks"),
    [
        ("fighter", {6: 2, 7: 3, 12: 3, 13: 4, 30: 4}),
        ("paladin", {6: 2, 7: 3, 12: 3, 13: 4}),
        ("ranger", {7: 2, 8: 3, 14: 3, 15: 4}),
        ("cleric", {15: 2}),
        ("none", {15: 2}),
        ("fighter/thief", {"6/13": 2, "7/1": 3, 13: 4}),
        ("ranger/fighter", {"14/13": 4, "15/7": 4}),
    ],
)
def test_attacks_in_two_rounds(classes, attacks):
    assert {level: in_two_rounds("long sword", level=level, **{"class": classes}) for level in attacks} == attacks


def test_a_turn_says_where_its_attacks_come_from():
    turn = odds("long sword", level=13, turn=True)
    assert turn.mean == pytest.approx(2 * 0.95 * 4.5)
    assert "a level 13 fighter makes 2 melee attacks a round" in notes(turn, "assumed")
    assert "multi" in notes(turn, "stand-in")
    assert "melee attacks" not in notes(odds("long sword", level=13), "assumed")


def test_a_given_multi_attack_stands():
    assert [in_two_rounds("long sword", level=13, multi_attack=each) for each in (0, "1/2", 2)] == [2, 3, 6]


def test_missiles_claws_and_stat_lines_gain_none():
    assert [len(swings(name, level=13)) for name in ("short bow", "dagger --natural", "bite (1d8)")] == [2, 1, 1]
    assert len(swings("long sword +5 (1d8+3)", level=13)) == 1
    assert "only the attacks that it prints" in notes(odds("long sword (1d8)", level=13, turn=True), "assumed")
    assert len(swings("long sword +5 (1d8+3)", multi_attack=1)) == 2


def test_they_do_all_that_iterative_attacks_do():
    assert [title for title, _ in swings("club", level=13, then_throw="javelin (1d6)")] == ["Club", "Javelin (thrown)"]
    assert len(swings("long sword", level=13, off_hand="dagger")) == 3
    assert resolve("initiative", "club", level=7).outcome == "before initiative"
    assert odds("club", level=13, also=[{}]).bystanders["target 2"] == pytest.approx(0.95 * 3.5)
    assert unapplied("club", level=13, also=[{}, {}]) == ["also"]


def test_a_typed_level_outranks_a_characters_aac0():
    Path("guard.toml").write_text("aac0 = 20\n")
    assert "AAC0 of a level 13 fighter" in text_of("attack oldschool club --as guard.toml --level 13 --seed 1")


def test_the_table_can_be_replaced():
    table = Path("multi_attack.csv")
    table.write_text("class,level,attacks_in_two_rounds\nMonk,4,3\n")
    assert in_two_rounds("club", level=4, catalog=table, **{"class": "monk"}) == 3


@pytest.mark.parametrize("flag", ["--str", "--dex", "--target-str", "--target-dex"])
def test_an_ability_is_a_score(flag):
    assert "looks like a modifier" in refusal_of(f"attack oldschool club {flag} +3")


def test_a_comparison_against_an_armor_keeps_its_armor_class():
    (row,) = pommel.compare("oldschool", "long sword", by="mean", armor="plate").rows
    assert row["value"] == pytest.approx(odds("long sword", armor="plate").mean)
