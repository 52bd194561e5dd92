"""Ganging up, and all else that a table remembers of two combatants at once."""

import pytest

import pommel
from tests.support.tables import do, played, refused, seat, who


def bonus(attacker, target="X"):
    """What its next attack would gain, by the odds and by the dice alike."""
    mean = played(f"odds {attacker} {target}")["mean"]
    dealt = played(f"attack {attacker} {target} --dice 1")["damage"]
    do("undo")
    assert mean == pytest.approx(dealt + 2.5)
    return dealt - 1


@pytest.fixture
def brawl():
    armed = [f"{name} '{weapon} (1d6)' --dex 3" for name, weapon in zip("ABCS", [*["sword"] * 3, "sling"], strict=True)]
    seat("aether", *armed, "X --defense 0", "Y --defense 0")
    do("attack A X", "attack B X")


@pytest.mark.rule("ganging-up")
@pytest.mark.parametrize(("foes", "gain"), [(0, 0), (1, 0), (2, 2), (4, 6)])
def test_each_foe_after_the_first_adds_two_before_defenses(damage, foes, gain):
    assert damage("sword", [6], melee_foes=foes, defense=2, vulnerability="all") == 2 * (4 + gain)


def test_a_table_counts_the_attacker_once_and_a_shooter_never(brawl):
    assert [bonus(name) for name in "ABCS"] == [2, 2, 4, 2]
    assert played("attack C X --turn --dice 1,1,1,1,1,1")["damage"] == 6 * 5


@pytest.mark.parametrize(
    "line", ["damage A 100", "remove A", "move A --time 0.5", "attack A Y", "condition A unconscious"]
)
def test_one_who_is_down_gone_or_elsewhere_does_not_count(brawl, line):
    do(line)
    assert [bonus(name) for name in "BCS"] == [0, 2, 0]


def test_a_victim_who_moves_away_leaves_them_all(brawl):
    do("move X --time 1 --stays")
    assert bonus("S") == 2
    do("move X --time 1")
    assert [bonus(name) for name in "AS"] == [0, 0]


def test_no_one_stays_in_melee_with_the_slain(brawl):
    assert "in melee with X" in who("A")["status"]
    do("damage X 100")
    assert "in melee with X" not in who("A")["status"]


def test_a_melee_ends_with_the_fight(brawl):
    do("initiative", "initiative --end")
    assert [bonus(name) for name in "CS"] == [0, 0]


def test_only_the_beset_in_an_area_take_more():
    seat("aether", "A sword", "B sword", "G grenade", "X --defense 0", "Y --defense 0")
    do("attack A X --dice 1", "attack B X --dice 1", "attack G Y X --dice 5,5")
    assert [who(name)["hp"] for name in "XY"] == [100 - 1 - 3 - 12, 90]


def test_a_new_name_is_remembered():
    seat("aether", "A gundagger --dex 3", "B sword", "X --defense 0")
    do("attack B X", "attack A X", "rename X Z")
    assert played("attack A Z --use wound")["damage"] == 6 + 3 + 2


def test_a_blade_is_not_in_one_who_has_moved_away():
    seat("aether", "A gundagger --dex 3", "X --defense 0")
    do("attack A X", "move X")
    assert "straight after a stab" in refused("attack A X --use wound")


def test_no_stab_is_assumed_at_a_table():
    seat("aether", "A", "X")
    assert "straight after a stab" in refused("attack A X gundagger --use wound")


def test_a_turn_goes_on_to_the_next_target_in_the_time_that_is_left():
    seat("aether", "A 'bite (1d6)' --dex 2", "X --hp 1", "Y", "Z")
    do("attack A X Y Z --turn --dice 6,5,4")
    assert [who(name)["hp"] for name in "YZ"] == [91, 100]
    do("end-turn", "attack A Y Z --turn --targeting spread --time-left 2 --dice 1,2")
    assert [who(name)["hp"] for name in "YZ"] == [90, 98]


def test_a_table_gives_back_no_time():
    seat("aether", "A claymore --agi 1", "X")
    do("initiative", "attack A X")
    for line in "attack A X --time-left 3", "move A --time-left 3", "disengage A --time-left 3":
        assert "seconds are spent" in refused(line)


def test_anyone_has_fists_and_no_one_a_second_sword_or_a_free_load():
    seat("aether", "A sword --attack revolver", "X")
    assert "no second Sword" in refused("attack A X sword --off-hand same")
    assert "The table keeps" in refused("attack A X revolver --loaded 6")
    do("attack A X 'bare hands'")


def test_a_thrown_weapon_gives_no_armor_and_is_recovered_once():
    seat("aether", "A sword --attack dagger --proficiency 2 --dex 3", "X")
    do("attack A X sword --off-hand dagger")
    assert who("A")["armor_class"]["Defense"] == 2
    do("attack A X dagger --thrown")
    assert "has left the hand" in do("attack A X sword --off-hand dagger")
    assert "has left the hand" in refused("wield A dagger --off-hand sword")
    assert who("A")["armor_class"]["Defense"] == 0
    do("recover A dagger")
    assert "No Dagger is lying" in refused("recover A dagger")


def test_a_rope_dart_that_is_gone_pulls_nothing(fight):
    thrower = fight("rope dart", dex=3)
    thrower.attack(thrown=True, distance=9)
    assert thrower.refusal("pull", weight=1) == "ammunition"


def test_nothing_is_remembered_away_from_a_table():
    assert pommel.attack("aether", "sword", seed=1).state["target"] == {}
