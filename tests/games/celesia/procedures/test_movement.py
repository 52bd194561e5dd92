import pytest

from tests.games.celesia.asking import acts, acts_used, attack, refused, resolve, swing
from tests.support import tables
from tests.support.tables import conditions, do, played, seat


@pytest.mark.rule("movement")
@pytest.mark.parametrize(
    ("arguments", "cost"),
    [
        ("move", 1),
        ("move --distance 30", 1),
        ("move --distance 31", 2),
        ("move --distance 41 --speed 20", 3),
        ("step", 1),
        ("stand", 1),
    ],
)
def test_what_moving_costs(arguments, cost):
    assert acts(resolve(arguments)) == cost


def test_no_one_outruns_the_turn():
    assert "4 acts" in refused("move --distance 91", "resolve")
    assert "speed is 0" in refused("move --speed 0", "resolve")


@pytest.mark.parametrize(("moving", "damage"), [("move A --distance 10", 6), ("move A --distance 9", 3), ("step A", 3)])
def test_ten_feet_is_a_run_up(moving, damage):
    seat("celesia", "A lance", "B mace")
    do(f"resolve {moving}")
    assert played("attack A B --dice 15,1,1,1")["damage"] == damage


@pytest.mark.rule("movement")
def test_standing_up():
    seat("celesia", "A mace", "B mace")
    assert "prone" in tables.refused("resolve stand A")
    do("condition A prone", "resolve stand A")
    assert (conditions("A"), acts_used("A")) == (set(), 1)


@pytest.mark.rule("movement")
@pytest.mark.parametrize(("feet", "allowed"), [(9, False), (10, True), (40, True), (41, False)])
def test_a_charge_covers_ten_feet_to_twice_the_speed(feet, allowed):
    charge = f"mace --charging --speed 20 --charge-distance {feet} --dice 2,2"
    assert acts(attack(charge)) == 2 if allowed else "twice the speed" in refused(charge)


@pytest.mark.rule("movement")
@pytest.mark.parametrize("weapon", ["mace", "bow"])
def test_attacks_on_a_charger_have_advantage_until_its_next_turn(weapon):
    seat("celesia", "A mace", f"B {weapon}")
    do("attack A B --charging --dice 2,2", "end-turn")
    assert swing("attack B A --seed 1")[0] == 2
    do("end-turn")
    assert not conditions("A")
