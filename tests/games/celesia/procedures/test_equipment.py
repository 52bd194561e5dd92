"""Each of a stack of thrown weapons wears alone."""

from pathlib import Path

import pytest

import pommel
from tests.games.celesia.asking import attack, d20s, item, odds, resolve, state_of, tallies
from tests.support.shell import text_of


def dice_rolled(result):
    return [len(roll["steps"][0]["faces"]) for roll in tallies(result, "attack")]


@pytest.mark.parametrize("spares", ["", "--spares 5"])
@pytest.mark.parametrize(("weapon", "throws"), [("dagger", 2), ("shuriken", 3), ("acid", 2)])
def test_a_fumbled_throw_breaks_only_that_one(weapon, throws, spares):
    dice = ",".join(["1"] * throws * (2 if weapon == "acid" else 1))
    assert dice_rolled(attack(f"{weapon} --thrown --quality poor {spares} --turn --dice {dice}")) == [1] * throws


def test_a_poor_stack_has_the_odds_of_its_penalty_alone():
    fight = "--thrown --spares 5 --turn --hp 12"
    poor, plain = odds(f"javelin --quality poor {fight}"), odds(f"javelin --attack-bonus -1 {fight}")
    assert poor["rounds_to_kill"]["by_round"] == pytest.approx(plain["rounds_to_kill"]["by_round"])


def test_one_destroyed_leaves_the_rest_and_is_not_picked_up():
    assert dice_rolled(attack("javelin --quality poor --broken --spares 2 --turn --dice 1,1,2 --state s.json")) == [
        2,
        1,
    ]
    recovered = resolve("recover javelin --state s.json")
    assert (item(recovered)["loaded"], state_of(recovered, "actor")["stock"]) == (1, [["Javelin", 1]])


def test_another_is_drawn_for_one_destroyed_in_melee():
    attack("dagger --quality poor --broken --dice 1,1 --state s.json")
    resolve("reload dagger --state s.json")
    assert d20s("dagger --state s.json") == 0


@pytest.mark.parametrize("arguments", ["javelin --spares 1", "dart --spares 2"])
def test_a_broken_one_stays_broken_and_is_thrown_last(arguments):
    weapon = arguments.split()[0]
    attack(f"{arguments} --quality poor --turn --dice 1,2 --state s.json")
    assert item(resolve(f"recover {weapon} --state s.json"))["spare_broken"] == 1
    resolve("end-turn --state s.json")
    assert dice_rolled(attack(f"{weapon} --turn --dice 2,2,2 --state s.json")) == [1, 2]


def test_a_broken_spare_can_be_mended_at_a_table():
    table = pommel.Table.create("fight.pommel", "celesia")
    Path("a.toml").write_text('weapons = ["dart"]\n[ammunition]\ndart = 2\n')
    text_of("table add a.toml --table fight.pommel")
    table.add("b", hp=9)
    table.attack("a", "b", quality="poor", dice=[1])
    table.resolve("recover", "a")
    assert "1 spare broken" in str(table.show())
    table.resolve("repair", "a")
    assert "broken" not in str(table.show().characters)
