from pathlib import Path

import pytest

import pommel
from pommel.games.phased import GAME
from tests.games.phased.asking import ending, library
from tests.support.shell import text_of


@pytest.mark.rule("properties")
@pytest.mark.rule("effect-attack", "effect-damage", through="properties")
def test_properties_work_without_proficiency():
    assert ending("'basket sabre' --proficiency 0 --dice 14,3") == ("hit", 3)
    assert ending("'basket sabre' --proficiency 0 --dice 13") == ("miss", 0)
    assert ending("'bearded axe' --proficiency 0 --dice 15,3") == ("hit", 4)


@pytest.mark.rule("proficiency-features")
def test_a_feature_waits_for_its_level():
    assert ending("sword --proficiency 1 --dice 15,3") == ("hit", 3)
    assert ending("sword --proficiency 2 --dice 15,3,3") == ("hit", 8)
    assert ending("mace --proficiency 3 --dice 15,1,1,1") == ("hit", 3)
    assert ending("mace --proficiency highest --dice 15,1,1,1,1") == ("hit", 7)
    assert "needs proficiency level 2" in text_of("attack phased sword --dice 15,3")


@pytest.mark.rule("phases")
@pytest.mark.rule("effect-speed", through="phases")
@pytest.mark.parametrize(("level", "said"), [(2, "3: it resolves in phase 2"), (3, "2: it resolves in phase 1")])
def test_a_speed_feature_can_move_an_attack_to_an_earlier_phase(level, said):
    assert said in pommel.attack("phased", "short sword", proficiency=level, dice=[2]).effects[0].text


def test_balance_measures_each_of_two_traits_with_one_kind_of_effect():
    Path("ours.csv").write_text('name,damage,properties,features\nPick,1d6,"Weighty, Guarded","Shatter"\n')
    [pick] = pommel.balance("phased", "ours.csv", defense=16).weapons
    # +5 hits defense 16 half the time, twice a round, and a critical does not multiply a bonus.
    worth = {each.trait: each.damage for each in pick.traits}
    assert worth == {"Weighty": pytest.approx(1), "Guarded": None, "Shatter": pytest.approx(3)}


def test_a_trait_that_a_trial_cannot_single_out_is_not_measured():
    heavy = {name: {"damage": 1} for name in ("One", "Two", "Three")}
    own = library({"name": "Pick", "damage": "1d6", "properties": "One, Two, Three"}, properties=heavy)
    pick = own.find(GAME.weapons, "pick")
    measured = (GAME.trial(pick, trait) for trait in GAME.facts(pick, own).traits)
    left = [[trait.text for trait in GAME.facts(lesser, own).traits] for lesser, _ in measured]
    assert left == [["Two", "Three"], ["One", "Three"], ["One", "Two"]]
