"""An ability score is never taken for a modifier unawares, nor a modifier for a score."""

from pathlib import Path

import pytest

import pommel
from tests.support.shell import json_of, refusal_of, text_of

STANDS = "str=16 is a modifier of +16, not a score (that would be +3)"


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("attack celesia katana --str 16 --dex 14", "Give +3 for a score of 16, or +16"),
        ("odds celesia bow --wis 10", "Give +0 for a score of 10, or +10"),
        ("odds starfinder longsword --dex=19", "Give +4 for a score of 19, or +19"),
        ("attack celesia 'katana --str 16'", "Give +3 for a score of 16, or +16"),
        ("attack celesia katana --off-hand 'dagger --dex 12'", "Give +1 for a score of 12, or +12"),
        ("compare celesia katana --str 12..18", "Give +1 for a score of 12, or +12"),
        ("check celesia katana --str 16", "Give +3 for a score of 16, or +16"),
        ("balance celesia --str 16", "Give +3 for a score of 16, or +16"),
        ("resolve celesia coup-de-grace katana --str 16", "Give +3 for a score of 16, or +16"),
        ("table add hero --str 16", "Give +3 for a score of 16, or +16"),
    ],
)
def test_a_typed_score_is_refused_with_both_readings(line, readings):
    text_of("table new fight.pommel --game celesia")
    assert readings in refusal_of(line)


@pytest.mark.parametrize(("typed", "modifier"), [("9", 9), ("+16", 16), ("-1", -1)])
def test_a_modifier_that_is_low_or_signed_stands_unremarked(typed, modifier):
    result = json_of(f"attack celesia katana --str {typed} --defense 1 --attack-bonus {-modifier} --dice 5,1,1")
    assert result["damage"] == 2 + modifier
    assert "ability" not in {note["id"] for note in result["notes"]}


def test_a_sweep_may_pass_ten_or_be_signed():
    assert json_of("compare celesia katana --str 8..12")["values"] == [8, 9, 10, 11, 12]
    assert json_of("compare celesia katana --str +10..+12")["values"] == [10, 11, 12]


def test_in_python_it_stands_and_is_the_first_note():
    attack = pommel.attack("celesia", "katana", str=16, dice=[2, 1, 1])
    assert attack.damage == 18
    assert STANDS in pommel.to_markdown(attack).splitlines()[1].replace("\\", "")
    for result in (
        attack,
        pommel.odds("celesia", "katana", str=16),
        pommel.compare("celesia", "katana", str=16),
        pommel.compare("celesia", "katana", str=range(16, 19)),
        pommel.check("celesia", "katana", str=16),
        pommel.resolve("celesia", "coup-de-grace", "katana", str=16, fortitude=0, seed=1),
        pommel.balance("celesia", str=16, peers="katana", rounds=1),
    ):
        assert (result.notes[0].id, result.notes[0].text) == ("ability", STANDS)


def test_in_a_character_file_it_stands_and_the_second_line_says_so():
    Path("hero.toml").write_text("str = 16")
    Path("giant.toml").write_text('str = "+16"')
    second = text_of("attack celesia katana --as hero.toml --seed 1").splitlines()[1]
    assert second.startswith(f"Assumed: {STANDS.replace('str=', '--str ')}")
    assert "score" not in text_of("attack celesia katana --as giant.toml --seed 1")
    assert "score" not in text_of("attack celesia katana --as hero.toml --str 3 --seed 1")


def test_a_table_remembers_whether_the_sign_was_given():
    table = pommel.Table.create("fight.pommel", "celesia")
    table.add("hero", attack="katana", str=16)
    table.add("giant", attack="katana", str="+16")
    assert table.odds("hero", "giant").notes[0].text == STANDS
    assert "ability" not in {note.id for note in table.odds("giant", "hero").notes}
    assert table.odds("hero", "giant").mean == table.odds("giant", "hero").mean
