"""The order of a fight, its surprise round, and reactions."""

import pytest

from tests.support.tables import conditions, do, order, played, refused, seat, turn, who

DRAGON = "'Multiattack bite +16 (2d10+15 P), 2 claws +16 (1d10+15 S)'"


@pytest.mark.rule("initiative")
def test_highest_first_then_the_higher_modifier_then_a_roll_off():
    seat("starfinder", "A --dex 1", "B --dex 2 --initiative-bonus 4", "C --dex 1", "D")
    do("initiative D=13 --dice 11,6,11,3,9")
    assert (order(), who("B")["initiative"]) == (["D", "B", "C", "A"], ["12"])


@pytest.mark.parametrize(
    ("condition", "total"),
    [("deafened", 8), ("fatigued", 11), ("exhausted", 9), ("entangled", 10), ("pinned", 8), ("asleep", 5)],
)
@pytest.mark.rule("condition-deafened", through="initiative")
def test_conditions_count(condition, total):
    seat("starfinder", "A --dex 2")
    do(f"condition A {condition}", "initiative --dice 10")
    assert who("A")["initiative"] == [str(total)]


@pytest.mark.rule("initiative")
def test_a_surprise_round_has_one_action_and_the_surprised_are_flat_footed_until_they_act():
    seat("starfinder", "A longsword", "B longsword --defense 15", "C longsword")
    do("initiative A=20 B=10 C=5 --surprised B")
    assert (turn(), order(), who("B")["armor_class"]) == ((0, "A"), ["A", "C"], {"EAC": 13, "KAC": 13})
    assert "surprise round" in refused("attack A B --full-attack")
    do("attack A B --turn --dice 1", "wield A --grip 2")
    assert "surprise round" in refused("move A")
    assert "flat-footed" in refused("attack B A --opportunity")
    do("end-turn", "end-turn", "attack A B --turn --dice 1,1")
    assert (turn(), conditions("B")) == ((1, "A"), {"flat-footed"})
    do("end-turn")
    assert conditions("B") == set()


def test_no_one_starts_flat_footed_without_surprise():
    seat("starfinder", "A", "B")
    do("initiative")
    assert conditions("A") | conditions("B") == set()


@pytest.mark.parametrize("start", ["show", "initiative A=3 B=2 C=1"])
def test_there_is_one_reaction_a_round(start):
    seat("starfinder", "A longsword", "B longsword", "C longsword")
    do(start, "attack A B --dice 1", "end-turn", "attack A B --opportunity --dice 1")
    for name in "BC":
        assert ("one reaction" in refused("attack A B --opportunity"), turn()) == (True, (1, name))
        do("end-turn")
    do("attack A B --opportunity --dice 1")


@pytest.mark.rule("reactions")
def test_a_shot_says_that_it_provokes():
    seat("starfinder", "A 'hunting rifle'", "B longsword")
    assert ["provokes" in do(f"attack {each} --dice 1") for each in ("A B", "B A")] == [True, False]


def test_what_takes_minutes_waits_for_the_end_of_the_fight():
    seat("starfinder", "A 'azimuth laser rifle' --stamina 5", "B")
    do("initiative A=2 B=1", "attack A B --dice 1")
    assert all("a fight is on" in refused(each) for each in ("recharge A", "rest A"))
    assert "already" in refused("buy A --new")
    do("damage B 100", "recharge A", "rest A")


def attacks(line):
    return [event["title"].split()[0].lower() for event in played(line)["events"] if event["outcome"]]


def test_a_multiattack_is_made_whole_and_goes_on_when_its_target_falls():
    seat("starfinder", f"M {DRAGON}", "A --hp 5", "B", "C")
    assert attacks("attack M A B --turn --dice 10,1,1,10,1,10,1") == ["bite", "claws", "claws"]
    assert (who("A")["down"], who("B")["hp"]) == (True, 68)
    assert played("odds M C --turn")["maximum"] == 2 * (35 + 25 + 25)


def test_a_multiattack_can_be_spread_or_made_by_separate_commands():
    seat("starfinder", f"M {DRAGON}", "A", "B")
    do("initiative M=3 A=2 B=1", "attack M A B --turn --targeting spread --dice 10,1,1,10,1,10,1")
    assert (who("A")["hp"], who("B")["hp"]) == (67, 84)
    do("end-turn B", "attack M A --full-attack --dice 1", "attack M B claws --dice 1", "attack M A claws --dice 1")
    assert "none left" in refused("attack M A claws")


def test_each_part_of_a_multiattack_is_made_once_and_as_printed():
    seat("starfinder", "M 'Multiattack bite +9 (1d6 P), claw +8 (1d6 S), tail +7 (1d6 B)' 'ray +5 (1d6 F)'", "A")
    do("attack M A bite --full-attack --dice 1")
    assert played("attack M A tail --dice 1")["events"][0]["tallies"][0]["total"] == 8
    assert all("only claw" in refused(f"attack M A {weapon}") for weapon in ("tail", "ray"))
    assert attacks("attack M A bite --turn --dice 1") == ["claw"]


def test_a_blast_takes_in_all_who_are_named():
    seat("starfinder", "A 'utility scattergun'", "B", "C")
    do("attack A B C --dice 19,3,19")
    assert (who("B")["hp"], who("C")["hp"]) == (97, 97)


def test_anyone_has_a_fist_and_no_one_a_weapon_that_it_does_not_carry():
    seat("starfinder", "A longsword", "B")
    assert "has no" in refused("attack A B 'hunting rifle'")
    do("attack A B 'unarmed strike' --dice 1")


@pytest.mark.parametrize("fight", [(), ("initiative M=2 A=1",)])
def test_a_multiattack_can_start_with_any_of_its_weapons(fight):
    seat("starfinder", f"M {DRAGON}", "A")
    do("show", *fight)
    assert played("odds M A claws --turn")["mean"] == pytest.approx(played("odds M A bite --turn")["mean"])
    assert attacks("attack M A claws --turn --dice 1,1,1") == ["claws", "claws", "bite"]
    do("end-turn A", "attack M A claws --full-attack --dice 1")
    assert attacks("attack M A bite --dice 1") == ["bite"]
    assert attacks("attack M A claws --dice 1") == ["claws"]
    assert "none left" in refused("attack M A claws")


def test_a_later_weapon_of_a_melee_line_is_a_choice_of_its_own():
    seat("starfinder", "M 'Melee bite +9 (1d6 P), claw +8 (1d6 S)'", "A")
    assert attacks("attack M A claw --turn --dice 1,1") == ["claw", "claw"]


def test_editing_a_part_changes_the_multiattack():
    seat("starfinder", "M 'Multiattack bite +9 (1d6 P), claw +8 (1d6 S), tail +7 (1d6 B)'", "A")
    do("edit M --attack '2 claw +3 (1d4 S)'", "edit M --drop tail")
    events = played("attack M A --turn --dice 1,1,1")["events"]
    assert [each["tallies"][0]["total"] for each in events] == [10, 4, 4]
