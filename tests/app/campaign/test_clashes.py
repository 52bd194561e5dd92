"""No option or name is accepted and then ignored."""

from pathlib import Path

import pytest

import pommel
from tests.support.shell import json_of, refusal_of, text_of


def started(game, *weapons):
    text_of(f"table new t.pommel --game {game} --seed 1")
    table = pommel.Table("t.pommel")
    for name in "abc":
        table.add(name, hp=30, attack=weapons)
    return table


@pytest.fixture
def table():
    return started("celesia", "katana", "revolver")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new n.pommel --from all.json --game aether", ["--from", "--game"]),
        ("new n.pommel --from all.json --seed 0", ["--from", "--seed"]),
        ("new n.pommel --from all.json --ruling fatal=swap", ["--from", "--ruling"]),
        ("new n.pommel --from all.json --catalog mine.csv --replace", ["--from", "--catalog", "--replace"]),
        ("new n.pommel --from all.json --profile own.toml", ["--from", "--profile"]),
        ("--table t.pommel new n.pommel --game celesia", ["table new", "--table"]),
        ("--table n.pommel use t.pommel", ["table use", "--table"]),
        ("--table n.pommel heal a 1 --table t.pommel", ["n.pommel", "t.pommel"]),
        ("damage a 1 --table t.pommel --table=n.pommel", ["n.pommel", "t.pommel"]),
        ("heal a 1 --table ''", ["--table"]),
        ("condition a prone --clear --rounds 2", ["--clear", "--rounds"]),
        ("condition a prone --clear --damage 1d4", ["--clear", "--damage"]),
        ("odds a b --procedure coup-de-grace --turn", ["--procedure", "--turn"]),
        ("odds a b --procedure coup-de-grace --rounds 3", ["--procedure", "--rounds"]),
        ("damage a 5 fire --harm-type cold", ["'fire'", "--harm-type"]),
        ("damage a 5 --amount 9", ["'5'", "--amount"]),
        ("damage a 5 --dice 3", ["Too many dice"]),
        ("heal a 5 --dice 3", ["Too many dice"]),
        ("heal a 1d4 --ask --seed 3", ["--ask", "--seed"]),
        ("end-turn --dice 3", ["Too many dice"]),
        ("wield a revolver --dice 3", ["Too many dice"]),
        ("attack a b katana --weapon revolver", ["'katana'", "--weapon"]),
        ("attack a b --hp 3", ["--hp"]),
        ("attack a b --target-name c", ["--target-name"]),
        ("attack a b c --also hp=3", ["--hp"]),
        ("attack a b c --also name=d", ["name"]),
        ("wield a b revolver", ["wield has no part for b"]),
        ("odds a b --procedure wield", ["wield has no part for b"]),
        ("resolve damage a b c --amount 3", ["damage has no part for c"]),
        ("coup-de-grace a b c", ["coup-de-grace has no part for c"]),
        ("order a b A", ["a is named twice"]),
        ("export --force", ["--force"]),
    ],
)
def test_a_clash_is_named_and_changes_nothing(table, line, words):
    Path("all.json").write_text(before := table.export())
    refusal = refusal_of(f"table {line}")
    assert [word for word in words if word not in refusal] == []
    assert table.export() == before and not Path("n.pommel").exists()


def test_one_thing_said_twice_is_no_clash(table):
    assert json_of("table --table t.pommel damage a 5 fire --harm-type fire --table ./t.pommel")["damage"] == 5


def test_the_odds_of_a_procedure_take_its_words_and_flags(table):
    assert json_of("table odds a revolver --procedure=buy --shots 3")["weapon"] == "Revolver"


@pytest.mark.parametrize("given", [{"seed": 0}, {"dice": [20]}])
def test_odds_take_no_dice(table, given):
    with pytest.raises(pommel.BadInput, match="Odds roll nothing"):
        table.odds("a", "b", **given)


def test_the_logs_length_is_a_count(table):
    assert len(table.snapshot(10**30)[1].entries) == 3
    with pytest.raises(pommel.BadInput, match="last="):
        table.log(-1)


def test_the_table_keeps_stamina_and_one_rests_at_a_time():
    started("starfinder", "longsword")
    assert "leave out --stamina" in refusal_of("table attack a b --stamina 0")
    assert "rest has no part for b" in refusal_of("table rest a b")


def test_a_procedure_that_reaches_further_targets_takes_them():
    started("oldschool", "net")
    assert json_of("table envelop a b c net --net-size 20 --seed 1")["targets"] == ["b", "c"]
