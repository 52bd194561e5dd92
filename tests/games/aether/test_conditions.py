"""Each condition, in rolls and odds. Of 2d6, advantage leaves 1d6 + 6 and disadvantage 1d6 + 1."""

import icepool
import pytest
from icepool import d

import pommel
from tests.support.naive import assert_matches_naive
from tests.support.states import with_conditions
from tests.support.tables import conditions, do, played, refused, seat, who


def state(actor=(), target=()):
    return with_conditions("aether", actor, target)


@pytest.mark.rule("prone")
@pytest.mark.parametrize("given", [{"prone": True}, {"state": state(actor=["prone"])}])
def test_lying_prone_steadies_a_firearm_and_hinders_all_else(damage, given):
    dealt = [damage(weapon, [2], proficiency=2, **given) for weapon in ("revolver", "shortbow", "sword")]
    assert dealt == [8, 3, 3]


@pytest.mark.parametrize("given", [{"target_prone": True}, {"state": state(target=["prone"])}])
@pytest.mark.parametrize(
    ("weapon", "distance", "dice", "dealt"),
    [("sword", 2, [2], 8), ("javelin", 2, [2, 2], 4), ("javelin", 2.5, [2], 3), ("shortbow", None, [2], 3)],
)
def test_the_prone_are_easy_in_melee_and_hard_from_afar(damage, given, weapon, distance, dice, dealt):
    assert damage(weapon, dice, proficiency=2, distance=distance, **given) == dealt


def test_a_shot_inside_the_wound_is_not_from_afar(damage):
    assert damage("gundagger", [2], use="wound", proficiency=2, target_prone=True) == 8


def test_each_target_in_an_area_lies_or_stands_for_itself():
    seat("aether", "A blunderbuss", "B --defense 0", "C --defense 0")
    do("condition C prone", "attack A B C --dice 4,4,4,4")
    assert [who(name)["hp"] for name in "BC"] == [88, 94]


def test_a_target_stands_up_in_its_own_turn_unless_it_cannot():
    for names, left in (["prone"], []), (["prone", "unconscious"], ["prone", "unconscious"]):
        after = pommel.resolve("aether", "end-turn", state=state(target=names)).state["target"]
        assert [each["name"] for each in after.get("conditions", [])] == left


def test_a_table_keeps_whoever_attacks_prone_on_the_ground():
    seat("aether", "A revolver --dex 3", "B")
    do("attack A B --prone")
    assert conditions("A") == {"prone"}
    assert "Stand first" in refused("attack A B --no-prone")


@pytest.mark.rule("unconscious")
def test_the_unconscious_do_nothing_and_have_no_dodge():
    seat("aether", "A shortbow --proficiency 2", "B sword --agi 3 --dex 4 --armor 1")
    assert who("B")["armor_class"] == {"Defense": 5, "Ranged defense": 8}
    do("condition B unconscious")
    assert (conditions("B"), who("B")["armor_class"]) == ({"prone", "unconscious"}, {"Defense": 1, "Ranged defense": 4})
    assert played("attack A B --dice 3,3")["damage"] == 2
    for line in "attack B A", "attack B A --opportunity", "move B", "stand B", "wield B sword", "skill-check B --dr 3":
        assert "is unconscious" in refused(line)
    assert played("damage B 10 --half-on reflex --dc 0")["damage"] == 10


@pytest.mark.rule("ignites", through="burning")
@pytest.mark.parametrize(("defense", "dice", "burns"), [(3, [8], True), (3, [9], False), (4, [], False)])
def test_a_flamethrower_ignites_four_in_five_of_those_that_it_hurts(defense, dice, burns):
    result = pommel.attack("aether", "flamethrower", defense=defense, dice=[1, 1, 1, 1, *dice])
    assert ("conditions" in result.state["target"]) == burns


@pytest.mark.rule("burning")
def test_burning_is_dealt_as_a_turn_starts_and_ends_less_natural_armor():
    seat("aether", "A flamethrower", "B --natural-armor 2 --armor 5", "C --resistance burn")
    do("attack A B C --dice 3,3,3,3,1,1")
    assert [who(name)["hp"] for name in "BC"] == [98, 95.5]
    do("end-turn --dice 6")
    assert who("B")["hp"] == 94
    do("end-turn --dice 3,5")
    assert [who(name)["hp"] for name in "BC"] == [93, 93]
    assert played("extinguish C")["outcome"] == "extinguished"
    assert (conditions("C"), who("C")["status"]) == (set(), ["0 s left"])
    assert "not burning" in refused("extinguish A")


@pytest.mark.ruling("unplayed-burning")
@pytest.mark.parametrize(("choice", "ticks"), [("burns", 2), ("doused", 1)])
def test_burning_counts_in_the_odds(choice, ticks):
    options = {"defense": 3, "natural_armor": 1, "rulings": {"unplayed-burning": choice}}
    assert pommel.odds("aether", "flamethrower", **options).lingering == pytest.approx(0.8 * ticks * 2.5)
    assert_matches_naive("aether", "flamethrower", turn=True, rounds=3, hp=30, **options | {"defense": 9})


def test_rounds_to_kill_with_burning_match_icepool():
    jet = (4 @ d(6) - 12).clip(0, None)

    def a_round(dealt, burning, jet, spark, flames):
        burning = burning or (jet > 0 and spark <= 8)
        return min(dealt + jet + flames * burning, 40), burning

    fight, expected = icepool.Die([(0, False)]), []
    for _ in range(4):
        fight = fight.map(lambda was: icepool.map(a_round, *was, jet, icepool.Die({8: 4, 9: 1}), 2 @ d(6)), star=False)
        expected.append(float(fight.marginals[0].probability(40)))
    by_round = pommel.odds("aether", "flamethrower", defense=12, hp=40, rounds=4).rounds_to_kill.by_round
    assert by_round == pytest.approx(expected, abs=1e-12)


@pytest.mark.rule("lingering-damage")
def test_a_condition_with_dice_deals_them_until_it_ends():
    bleeding = {"conditions": [{"name": "bleeding", "dice": "1d6+1", "rounds": 1}], "hp": 20}
    first = pommel.resolve("aether", "end-turn", state=state() | {"target": bleeding}, dice=[4])
    assert (first.damage, pommel.resolve("aether", "end-turn", state=first.state, dice=[]).damage) == (5, 0)
