"""Moving, charging and fleeing."""

import pytest

from tests.games.oldschool.playing import attack, credited, needs, odds, resolve
from tests.games.oldschool.playing import refused as rule_refusing
from tests.support.tables import conditions, do, played, refused, seat, turn

MISS = "--dice 1"


def fight(first, second, *more):
    seat("oldschool", f"A {first}", f"B {second}", *more)
    do("initiative A=1 B=6")


@pytest.mark.rule("movement")
@pytest.mark.parametrize(
    ("options", "feet"),
    [({}, 120), ({"race": "elf"}, 120), ({"movement": 60}, 60)]
    + [({"race": race}, 90) for race in ("dwarf", "gnome", "halfling")],
)
def test_how_far(options, feet):
    assert resolve("move", distance=feet, **options).outcome == "moved"
    assert rule_refusing(resolve, "move", distance=feet + 1, **options) == "movement"
    assert needs("club", charging=True, distance=2 * feet + 10, **options) == 8
    assert rule_refusing(attack, "club", charging=True, distance=2 * feet + 11, **options) == "movement"


def test_moving_allows_only_a_throw():
    fight("--attack spear --attack sling", "--attack spear")
    do("move A")
    assert all("only a throw" in refused(f"attack A B {each}") for each in ("", "--weapon sling"))
    do(f"attack A B --thrown {MISS}", f"attack B A --thrown {MISS}", "move B")
    assert "spent this round" in refused("move B")


def test_after_closing_neither_side_strikes():
    fight("--attack spear", "--attack spear")
    do("close A")
    assert "no attack" in refused("attack A B --thrown")
    assert "neither side" in refused("attack B A")
    do("initiative A=6 B=1", f"attack B A {MISS}")


def test_a_charge_comes_once_in_10_rounds():
    seat("oldschool", "A --attack club")
    do("add B", f"attack A B --charging {MISS}", *["end-turn"] * 18)
    assert (turn()[0], "once in 10 rounds" in refused("attack A B --charging")) == (10, True)
    do("end-turn", "end-turn", f"attack A B --charging {MISS}")


@pytest.mark.parametrize(("dex", "length", "gain"), [(10, 5, [-1]), (5, 5, [-1]), (17, 5, [-3]), (17, 6, [])])
def test_a_longer_weapon_ignores_a_chargers_dexterity(dex, length, gain):
    assert credited("movement", "spear", 1, target_charging=True, charger_length=length, target_dex=dex) == gain


def test_a_longer_weapon_strikes_the_charger_first():
    fight("--attack club", "--attack spear")
    assert "Begin with the procedure charge" in refused("attack A B --charging")
    do("charge A B")
    assert "B strikes first" in refused("attack A B")
    assert played("meet-charge B A --braced --dice 9,4")["damage"] == 8
    assert played("attack A B --dice 8,1")["outcome"] == "hit"
    do("end-turn")
    assert turn()[0] == 2


def test_a_shorter_weapon_waits_and_cannot_be_set_afterwards():
    fight("--attack 'awl pike'", "--attack spear")
    assert "no charge under way" in refused("meet-charge B A")
    do("charge A B")
    assert "Only a longer" in refused("meet-charge B A")
    do(f"attack A B {MISS}")
    assert "before the charge lands" in refused("attack B A --braced")


def test_the_first_blow_can_be_given_up():
    fight("--attack club", "--attack spear")
    do("charge A B", "condition A outpaced --clear", f"attack A B {MISS}", f"attack B A {MISS}")


def test_in_a_fight_no_option_makes_a_charger():
    fight("--attack spear", "--attack club")
    assert "B is not charging" in refused("attack A B --braced --target-charging")


@pytest.mark.rule("dismount")
def test_a_rider_is_a_mounted_target_until_it_is_unseated():
    fight("--attack 'light lance' --mounted", "--attack halberd")
    assert played("attack A B --charging --dice 15,3")["damage"] == 6
    do("attack B A --dice 15,1,1")
    assert conditions("A") == {"dismounted", "prone"}
    do("initiative --end", "stand A", "end-turn", "end-turn")
    assert played("attack A B --charging --dice 15,3")["damage"] == 3
    do("attack B A --target-charging --dice 15,1")


@pytest.mark.rule("reactions")
def test_fleeing_gives_each_foe_one_attack_at_plus_4():
    fight("--attack club --side a", "--attack club --attack sling --side b", "C --side a")
    assert "has not fled" in refused("attack B A --opportunity")
    assert "--opportunity" in do("flee A", "flee C")
    assert "in melee" in refused("attack B A --opportunity --weapon sling")
    assert [
        played(f"attack B {name} --opportunity --dice {dice}")["outcome"] for name, dice in (("A", "6,1"), ("C", "5"))
    ] == ["hit", "miss"]
    assert "its one attack" in refused("attack B A --opportunity")
    assert turn() == (1, "C")
    do(f"attack B A {MISS}")


@pytest.mark.parametrize("condition", ["prone", "unconscious", "surprised", "helpless"])
def test_a_condition_can_forbid_that_attack(condition):
    fight("--attack club", "--attack club")
    do("flee A", f"condition B {condition}")
    assert refused("attack B A --opportunity")


def test_that_attack_is_one_blow_whatever_the_level():
    assert odds("club", opportunity=True, level=13, turn=True).maximum == 6
    assert rule_refusing(attack, "club", opportunity=True, off_hand="dagger") == "reactions"


@pytest.mark.rule("round")
def test_picking_a_weapon_up_takes_the_round():
    fight("--attack club", "--attack club")
    do("condition A disarmed")
    assert "Recover it" in refused("attack A B")
    do("recover A")
    assert "picking up" in refused("attack A B")
    assert not conditions("A")


def test_closing_may_name_its_foe():
    fight("--attack club", "--attack club", "C")
    assert "no part for C" in refused("close A B C")
    assert "A: Close against B" in do("close A B")
    assert "only just closed" in refused("attack B A --overrule initiative")
