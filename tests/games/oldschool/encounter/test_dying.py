"""Falling, bleeding and waking; and monsters, which do none of it."""

import pytest

from tests.games.oldschool.playing import chances, credited, needs, resolve
from tests.support.shell import refusal_of
from tests.support.tables import conditions, do, played, refused, seat, turn, who

FALLEN = {"unconscious", "dying"}


def hero_and(*more):
    seat("oldschool", "Hero --class cleric --hp 5 --attack club", "Orc --attack club", *more)


@pytest.mark.rule("dying")
@pytest.mark.parametrize(("damage", "state"), [(4, set()), (5, FALLEN), (14, FALLEN), (15, {"dead"})])
def test_unconscious_at_0_and_dead_at_minus_10(damage, state):
    hero_and()
    do(f"damage Hero {damage}")
    assert conditions("Hero") == state


def test_the_dying_lose_1_a_round():
    hero_and()
    do("damage Hero 13", "end-turn", "end-turn")
    assert (who("Hero")["hp"], conditions("Hero"), turn()) == (-9, FALLEN, (2, "Orc"))
    do("end-turn", "end-turn", "heal Hero 20")
    assert (who("Hero")["hp"], conditions("Hero")) == (-10, {"dead"})


def test_any_further_damage_kills():
    hero_and()
    do("damage Hero 5", "damage Hero 1")
    assert conditions("Hero") == {"dead"}


def test_bound_wounds_healing_and_a_correction():
    hero_and()
    do("damage Hero 7", "condition Hero dying --clear", "end-turn", "end-turn", "heal Hero 2")
    assert (who("Hero")["hp"], conditions("Hero")) == (0, {"unconscious"})
    do("heal Hero 1")
    assert not conditions("Hero")
    do("edit Hero --hp 0")
    assert conditions("Hero") == FALLEN
    do("damage Hero 1", "edit Hero --hp 3")
    assert not conditions("Hero")


@pytest.mark.parametrize("sheet", ["", "--class none", "--class monster --level 2"])
def test_one_with_no_class_is_simply_out(sheet):
    seat("oldschool", "A", f"B --hp 5 {sheet}")
    do("damage B 6", "end-turn", "end-turn")
    assert (who("B")["hp"], conditions("B")) == (-1, set())


@pytest.mark.rule("nonlethal-damage")
def test_nonlethal_damage_fells_without_bleeding_and_fades_by_the_hour():
    hero_and()
    do("damage Hero 7 --nonlethal", "end-turn", "end-turn", "rest Hero --hours 2")
    assert (who("Hero")["hp"], who("Hero")["nonlethal"], conditions("Hero")) == (5, 5, {"unconscious"})
    do("rest Hero")
    assert not conditions("Hero")
    do("initiative")
    assert "in a fight" in refused("rest Hero")


def test_knock_outs_add_up_across_attackers_and_last_the_fight():
    seat("oldschool", "A --attack maul --side a", "B --attack maul --side a", "C --side c")
    do("initiative --dice 1,6", "attack A C --dice 15,1,1,3", "attack B C --dice 15,1,1,4", "end-turn")
    assert (conditions("C"), turn()[0]) == ({"unconscious"}, 2)
    do("initiative --end")
    assert not conditions("C")


def test_a_new_round_starts_the_knock_out_chance_afresh():
    seat("oldschool", "A --attack maul", "C")
    do("attack A C --dice 15,1,1,3", "end-turn", "end-turn", "attack A C --dice 15,1,1,3")
    assert not conditions("C")


@pytest.mark.rule("monsters")
@pytest.mark.parametrize(
    ("hit_dice", "aac0"),
    [("1/2", 21), ("1-2", 21), ("1-1", 20), ("1", 19), ("1+1", 18), ("3+2", 16), ("4-1", 15), ("24", 2), ("30", 2)],
)
def test_a_monster_hits_by_its_hit_dice(hit_dice, aac0):
    monster = {"class": "monster", "level": hit_dice}
    assert credited("monsters", "club", 1, **monster) == [aac0]
    assert needs("club", ac=0, **monster) == min(aac0, 20)


@pytest.mark.parametrize(
    ("hit_dice", "mindless", "needed"), [("4", False, 16), ("4+1", False, 13), ("4+1", True, 16), ("30", True, 9)]
)
def test_a_monster_saves_by_its_hit_dice(hit_dice, mindless, needed):
    options = {"target_class": "monster", "target_level": hit_dice, "mindless": mindless, "half_on": "breath"}
    assert [resolve("damage", amount=9, dice=[roll], **options).damage for roll in (needed - 1, needed)] == [9, 4]


def test_hit_dice_need_a_monster():
    assert "Add --class monster" in refusal_of("attack oldschool club --level 3+2")
    assert "hit dice" in refusal_of("attack oldschool club --class monster --level 3/4")


@pytest.mark.parametrize(("hit_dice", "dice", "hp"), [("2+1", "3,8", 12), ("2-1", "1,1", 2), ("1/2", "4", 4)])
def test_a_monsters_hit_points_are_rolled(hit_dice, dice, hp):
    seat("oldschool")
    do(f"add Orc --class monster --level {hit_dice} --dice {dice}")
    assert (who("Orc")["hp"], who("Orc")["max_hp"]) == (hp, hp)


@pytest.mark.rule("saves")
def test_each_victim_makes_its_own_save_for_half():
    seat("oldschool", "g1 --dex 16", "g2 --dex 16", "g3", "g4 --class magic-user")
    do("condition g2 prone", "condition g3 unconscious")
    played("damage 'g*' 2d6 fire --half-on spell --dice 5,6,15,15,12")
    assert [who(f"g{each}")["hp"] for each in "1234"] == [95, 89, 89, 95]
    assert chances("damage", amount=1, half_on="wand")["unharmed"] == pytest.approx(0.25)
