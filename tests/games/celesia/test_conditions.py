import pytest

from tests.games.celesia.asking import (
    attack,
    conditions,
    effect,
    resolve,
    tallies,
)


@pytest.mark.rule("conditions")
def test_bleed_passes_armor_does_not_stack_and_lasts():
    second = attack("dagger --armor 9 --turn --dice 19,15,19,15,2 --state s.json")
    assert "does not stack" in effect(second, "group-knife")
    assert [resolve(f"end-turn --armor 9 --dice {die} --state s.json")["damage"] for die in (3, 4)] == [3, 4]


@pytest.mark.rule("conditions")
def test_flat_footed_defense():
    def against(arguments):
        return tallies(attack(f"mace {arguments} --dice 2"), "attack")[0]["against"]

    assert against("--flat-footed") == against("--flat-footed-defense 11") == 15
    assert against("--flat-footed --flat-footed-defense 11") == 11


@pytest.mark.rule("conditions", through="group-brawling")
@pytest.mark.parametrize(("arguments", "slowed"), [("50 --dice 20,15,1", True), ("-9 --dice 20,15,20", False)])
def test_natural_rolls_decide_saves(arguments, slowed):
    assert ("slowed" in conditions(attack(f"gauntlet --fortitude {arguments}"))) is slowed
