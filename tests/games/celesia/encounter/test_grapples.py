import pytest

from tests.games.celesia import asking
from tests.games.celesia.asking import acts_used, dv, resolve, swing
from tests.support.tables import conditions, do, played, refused, seat, turn

GRAB = "resolve maneuver A B --maneuver grapple"


def grappling(a="dagger", b="dagger", weapon=""):
    seat("celesia", f"A {a}", f"B {b}", "C dagger")
    do(f"resolve maneuver A B {weapon} --maneuver grapple --dice 20")
    assert conditions("A") == conditions("B") == {"grappled"}


@pytest.mark.rule("grappled")
def test_both_have_disadvantage_and_two_less_dexterity():
    grappling("dagger --dex 3", "dagger --dex 3 --reflex 5")
    assert swing("attack A B --dice 2,2") == swing("attack B A --dice 2,2") == (-2, 1, 13)
    assert played("attack B A --dice 15,15,4")["damage"] == 4 + 1
    assert swing("damage B 10 fire --half-on reflex --dc 15 --dice 10")[1] == 3


def test_a_natural_attack_loses_the_dexterity_that_it_multiplied():
    grappling(b="bite --dex 4")
    assert played("attack B A --dice 15,15,1")["damage"] == 1 + 3


@pytest.mark.parametrize(("dex", "expected"), [(3, 12), (2, 13), (1, 13), (0, 13), (-1, 13)])
def test_dexterity_is_not_lost_twice_by_the_flat_footed(dex, expected):
    grappling(b=f"dagger --dex {dex}")
    do("condition B flat-footed")
    assert dv("B") == expected


@pytest.mark.rule("grappled")
@pytest.mark.parametrize("name", ["A", "B"])
@pytest.mark.parametrize(
    "line", ["resolve move {}", "resolve step {}", "attack {} C --opportunity", "attack {} C --grip two"]
)
def test_what_neither_can_do(name, line):
    grappling()
    assert "grappled" in refused(line.format(name))


def test_a_firearm_is_not_loaded_in_a_grapple():
    grappling(b="revolver --loaded 2")
    assert "two hands" in refused("resolve reload B")


@pytest.mark.rule("grappled")
@pytest.mark.parametrize(("die", "kept"), [(10, {"grappled"}), (9, set())])
def test_keeping_hold_takes_two_acts_at_plus_five(die, kept):
    grappling()
    do("end-turn", "end-turn", "end-turn")
    assert swing(f"{GRAB} --dice {die}") == (0, 5 - 2, 15 - 2)
    assert acts_used("A") == 2
    do("end-turn")
    assert conditions("A") == conditions("B") == kept


def test_a_hold_that_is_not_kept_ends_with_the_holders_next_turn():
    grappling()
    do("end-turn", "end-turn", "end-turn")
    assert conditions("B") == {"grappled"}
    do("end-turn")
    assert conditions("A") == conditions("B") == set()


@pytest.mark.rule("grappled")
def test_each_further_escape_in_a_turn_is_five_harder():
    grappling("dagger --maneuver-defense 20", "dagger --bab 4")
    do("end-turn")
    assert [swing("resolve escape B --dice 2")[1:] for _ in range(3)] == [(2, 18), (-3, 18), (-8, 18)]
    assert "0 left" in refused("resolve escape B")
    do("end-turn", "end-turn", f"{GRAB} --dice 20", "end-turn")
    assert [played(f"resolve escape B A --dice {die}")["outcome"] for die in (15, 20)] == ["held", "escaped"]
    assert conditions("A") == conditions("B") == set()


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("resolve escape B --dice 15", "AB"),
        ("resolve release A", "AB"),
        ("damage A 100", "AB"),
        ("damage B 100", "AB"),
        ("condition A helpless", "AB"),
        ("condition B grappled --clear", "AB"),
        ("remove A", "B"),
        ("remove B", "A"),
    ],
)
@pytest.mark.parametrize("sheet", ["dagger", "dagger --con 10"])
def test_it_ends_for_both(line, left, sheet):
    grappling(sheet, sheet)
    do(line)
    assert not any("grappled" in conditions(name) for name in left)


@pytest.mark.parametrize(
    "line",
    [
        "resolve release B A",
        "resolve escape B C",
        "resolve escape C A",
        "resolve maneuver C B --maneuver grapple",
        "resolve maneuver B C --maneuver grapple",
    ],
)
def test_it_is_between_those_two_alone(line):
    grappling()
    assert refused(line)
    assert conditions("B") == {"grappled"}


def test_one_that_the_gm_sets_is_escaped_from_whoever_is_named():
    seat("celesia", "A dagger", "B dagger")
    do("condition B grappled", "end-turn", "end-turn", "resolve escape B A --dice 17")
    assert not conditions("B")


@pytest.mark.rule("grapple")
def test_a_weapons_hold_allows_attacks_only_on_the_one_held():
    grappling("kumade", weapon="kumade")
    assert "Let go first" in refused("attack A C")
    assert "Let go first" in refused("resolve maneuver A C --maneuver trip")
    do("rename B Boar", "attack A Boar --dice 2,2", "resolve release A", "end-turn", "attack A C --dice 2")


def test_a_weapons_hold_ends_if_it_leaves_the_hand():
    grappling("kumade", weapon="kumade")
    do("resolve maneuver C A --maneuver disarm --dice 20")
    assert conditions("A") == conditions("B") == set()


def test_a_criticals_free_grapple_is_against_that_target_and_with_that_weapon():
    seat("celesia", "A kumade", "B dagger", "C dagger")
    do("attack A B --dice 20,15", "resolve maneuver A C --maneuver grapple --dice 2")
    assert acts_used("A") == 3
    do("undo", f"{GRAB} --dice 15")
    assert (acts_used("A"), "Let go first" in refused("attack A C")) == (1, True)


@pytest.mark.parametrize("endings", [["escape --dice 15"], ["release"], ["end-turn", "end-turn"]])
def test_with_a_saved_state(endings):
    resolve("maneuver --maneuver grapple --dice 15 --state s.json")
    assert asking.d20s("dagger --state s.json") == -2
    after = [resolve(f"{each} --state s.json") for each in endings][-1]
    assert asking.conditions(after) == asking.conditions(after, "actor") == set()


@pytest.mark.rule("grapple", "reactions")
def test_the_free_maneuver_of_a_reaction_needs_no_turn():
    seat("celesia", "A kumade", "B dagger", "C dagger")
    do("initiative A=15 B=10 C=5", "end-turn", "move B", "attack A B --opportunity --dice 20,15")
    assert "no turn left" in refused("maneuver A B --maneuver trip --dice 15")
    assert "no turn left" in refused("maneuver A C --maneuver grapple --dice 15")
    do("maneuver A B --dice 15")
    assert (turn(), conditions("B")) == ((1, "B"), {"grappled"})
    assert "no turn left" in refused(f"{GRAB} --dice 15")
    do("end-turn C")
    assert conditions("A") == conditions("B") == {"grappled"}
    do("end-turn")
    assert conditions("A") == conditions("B") == set()
