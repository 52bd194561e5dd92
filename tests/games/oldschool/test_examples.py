"""Cases worked out from the rules, as typed at the command line."""

import pytest

from tests.support.shell import json_of, refusal_of, text_of


@pytest.mark.parametrize(
    ("arguments", "hit", "mean"),
    [
        ('"long sword" --aac0 18 --str 17 --ac 5', 0.45, 2.475),
        ('"two-handed sword" --aac0 15 --str 18 --ac 2 --target-size large', 0.45, 5.625),
        ('"light crossbow" --aac0 20 --dex 16 --ac 7 --distance 60', 0.45, 3.15),
        ('"light crossbow" --aac0 20 --dex 16 --ac 7 --distance 130', 0.2, 0.7),
        ('"Sword, long" --aac0 18 --str 17 --defense 5', 0.45, 2.475),
    ],
)
def test_odds(arguments, hit, mean):
    odds = json_of(f"odds oldschool {arguments}")
    assert (odds["hit_chance"], odds["critical_chance"], odds["mean"]) == pytest.approx((hit, 0, mean))


def test_a_cleric_thief_starts_with_four_proficiencies():
    assert "4 proficiency slots" in text_of("check oldschool --class cleric/thief")


def test_a_silver_mace_is_broken_after_its_third_hit():
    line = "attack oldschool heavy mace --material silver --state fight.json --dice 15,3"
    assert ["is broken" in text_of(line) for _ in range(3)] == [False, False, True]
    assert "is broken" in refusal_of(line)


def test_speed_2_against_speed_7_strikes_twice_first():
    assert json_of("resolve oldschool speed-tie --speed 2 --against 7")["outcome"] == "strikes twice first"


def test_a_lasso_from_the_throw_to_the_cut_line():
    thrown = json_of("attack oldschool lasso --ac 8 --distance 20 --dice 19,14 --state fight.json")
    assert (thrown["outcome"], thrown["next"]) == ("hit", ["cut-line", "let-go", "release", "end-turn"])
    pulled = json_of("resolve oldschool pull --str 16 --weight 200 --target-weight 150 --resisted --state fight.json")
    assert (pulled["outcome"], "cut-line" in pulled["next"]) == ("pulled 10 ft.", False)
    cut = json_of("resolve oldschool cut-line --blade scimitar --dice 16,4,9 --state fight.json")
    assert (cut["outcome"], cut["next"]) == ("line cut", ["end-turn"])
    assert "is broken" in refusal_of("attack oldschool lasso --state fight.json")


def test_a_missing_decision_says_how_to_give_it():
    assert "--hold VALUE, one of failed, lesser, head, neck, better" in refusal_of("attack oldschool garrote")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--class fihgter", "Did you mean fighter"),
        ("--class cleric/thief --level 1/2/3", "one for each class"),
        ("--level high", "not a level"),
        ("--str 17/50", "not a Strength score"),
        ("--armor 11", "not an armor type"),
        ("--armor 'plait mail'", "Plate mail"),
        ("--multi-attack 1/3", "in halves"),
    ],
)
def test_bad_options_are_explained(flags, words):
    assert words in refusal_of(f"attack oldschool dagger {flags}")
