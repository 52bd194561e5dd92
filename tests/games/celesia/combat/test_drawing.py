"""At a table, weapons are in hands, and no option skips what it costs."""

import pytest

from tests.games.celesia.asking import acts_used, attacks_made, hp, swing, tallies
from tests.support.tables import do, played, refused, seat


def dealt(line):
    return played(f"attack A B {line}")["damage"]


@pytest.mark.rule("damage-off-hand")
def test_the_second_weapon_stays_in_the_off_hand():
    seat("celesia", "A katana dagger --str 4 --dex 4", "B mace")
    assert [dealt("katana --dice 10,1,1"), dealt("dagger --dice 10,1"), dealt("katana --dice 10,1,1")] == [10, 5, 10]


def test_alone_it_is_in_the_main_hand():
    seat("celesia", "A katana dagger --str 4 --dex 4", "B mace")
    do("resolve wield A dagger")
    assert dealt("dagger --dice 10,1") == 9
    assert dealt("katana --dice 10,1,1") == 10


def test_a_light_weapon_is_drawn_into_the_off_hand():
    seat("celesia", "A katana dagger --str 4 --dex 4", "B mace")
    do("resolve wield A katana")
    assert (dealt("dagger --dice 10,1"), acts_used("A")) == (5, 2)


def test_changing_hands_costs_an_act_once_the_turn_has_had_an_attack():
    seat("celesia", "A katana dagger --str 4 --dex 4", "B mace")
    assert (dealt("dagger --grip one --dice 10,1"), acts_used("A")) == (9, 1)
    assert (dealt("katana --grip one --dice 10,1,1"), acts_used("A")) == (10, 3)


def test_the_same_weapon_in_the_off_hand_is_the_second_one_carried():
    seat("celesia", "A dagger dagger", "B mace")
    do("edit A --quality master")
    both = tallies(played("attack A B --off-hand same --dice 2,2"), "attack")
    assert [each["total"] for each in both] == [2 + 2 - 4, 2 - 8]
    assert "no second Mace" in refused("attack B A --off-hand same")


def test_darts_are_drawn_free():
    seat("celesia", "A mace dart --ammunition dart=5", "B mace")
    do("resolve wield A mace", "attack A B dart --dice 2")
    assert acts_used("A") == 1


@pytest.mark.rule("brace")
def test_a_brace_must_have_been_set():
    seat("celesia", "A trident", "B mace")
    assert "brace procedure" in refused("attack A B --braced")
    do("resolve brace A")
    assert dealt("--braced --dice 15,2,2") == 8


@pytest.mark.parametrize(("charged", "damage"), [("A", 8), ("C", 4)])
def test_a_brace_meets_whoever_charged_its_wielder(charged, damage):
    seat("celesia", "A trident", "B mace", "C mace")
    do("resolve brace A", "end-turn", f"attack B {charged} --charging --dice 2,2")
    assert dealt("--opportunity --dice 15,2,2,2") == damage


def test_a_stowed_weapon_is_drawn_to_be_braced():
    seat("celesia", "A glaive trident", "B mace")
    do("resolve brace A trident")
    assert acts_used("A") == 2


@pytest.mark.parametrize("before", [[], ["resolve move A"]])
def test_having_moved_takes_one_act(before):
    seat("celesia", "A lance", "B mace --hp 900")
    do("show", *before)
    assert (dealt("--moved --dice 15,1,1,1"), acts_used("A")) == (3 + 3, 2)


@pytest.mark.parametrize("opening", ["", "--charging", "--moved", "--off-hand dagger"])
def test_a_change_of_target_gives_nothing_again(opening):
    seat("celesia", "A mace dagger", "B mace", "C mace")
    alone = attacks_made(f"A B {opening}")
    do("undo")
    assert attacks_made(f"A B C {opening} --targeting spread") == alone


def test_a_monsters_turn_goes_on_against_the_next():
    seat("celesia", "A --attack 'bite +8 (1d8+5), 2 claws +8 (1d6+5)'", "B mace --hp 3", "C mace")
    do("attack A B C --turn --dice 10,1,10,1,10,2")
    assert (hp("B"), hp("C")) == (-3, 100 - 6 - 7)


def test_an_axes_critical_meets_a_bystanders_conditions():
    seat("celesia", "A battleaxe", "B mace", "C mace --defense 21 --dex 2")
    do("condition C flat-footed", "attack A B C --dice 20,15,1,1")
    assert hp("C") == 98


@pytest.mark.rule("maneuver")
def test_a_disarmed_weapon_must_be_picked_up():
    seat("celesia", "A flail", "B katana")
    assert swing("resolve maneuver A B --maneuver disarm --dice 13")[1] == 2
    for line in "attack B A", "resolve wield B katana", "attack B A --opportunity":
        assert "on the ground" in refused(line)
    do("resolve recover B", "attack B A --dice 2")
    assert acts_used("B") == 2
    assert refused("resolve recover B")


@pytest.mark.parametrize(
    ("named", "lost", "kept"), [("", "katana", "dagger"), ("--target-weapon dagger", "dagger", "katana")]
)
def test_a_disarm_takes_the_main_hands_weapon_unless_told(named, lost, kept):
    seat("celesia", "A mace", "B katana dagger")
    do(f"resolve maneuver A B --maneuver disarm {named} --dice 15", f"attack B A {kept} --dice 2")
    assert "on the ground" in refused(f"attack B A {lost}")


@pytest.mark.parametrize(
    ("sheet", "named", "words"),
    [
        ("cestus", "", "Free-Hand"),
        ("bite", "", "no weapon in hand"),
        ("glaive mace", "--target-weapon mace", "no Mace"),
    ],
)
def test_what_cannot_be_disarmed(sheet, named, words):
    seat("celesia", "A flail", f"B {sheet}")
    assert words in refused(f"resolve maneuver A B --maneuver disarm {named}")


def test_a_turned_disarm_costs_the_wielder_its_own_weapon():
    seat("celesia", "A mace", "B katana")
    do("resolve maneuver A B --maneuver disarm --dice 5")
    assert "on the ground" in refused("attack A B")


def test_a_dropped_gun_is_not_loaded():
    seat("celesia", "A mace", "B revolver --loaded 1")
    do("resolve maneuver A B --maneuver disarm --dice 15")
    assert "on the ground" in refused("resolve reload B")


def test_a_stat_line_has_no_twin_either():
    seat("celesia", "A --attack 'cleaver +3 (1d6)'", "B mace")
    assert "no second" in refused("attack A B --off-hand same")


def test_a_stowed_crossbow_is_drawn_to_be_loaded():
    seat("celesia", "A crossbow glaive", "B mace")
    do("attack A B crossbow --dice 2", "resolve wield A glaive", "end-turn", "end-turn", "resolve reload A crossbow")
    assert acts_used("A") == 2


def test_another_to_throw_is_paid_for_once():
    seat("celesia", "A javelin glaive --ammunition javelin=2", "B mace")
    do("attack A B javelin --dice 2", "resolve wield A glaive", "end-turn", "end-turn")
    do("resolve reload A javelin", "attack A B javelin --dice 2")
    assert acts_used("A") == 2
