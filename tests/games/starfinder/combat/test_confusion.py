"""What a confused creature does with its turn, and what being attacked does to a clouded mind."""

import pytest

from tests.games.starfinder.outfitting import bearing
from tests.support.tables import conditions, do, refused, seat, who


@pytest.mark.rule("condition-confused")
@pytest.mark.parametrize(
    ("dice", "harm"),
    [
        ((25, 15, 4), {0: 6}),
        ((26,), {}),
        ((50,), {}),
        ((51, 5), {-1: 7}),
        ((75, 1), {-1: 3}),
        ((76, 15, 4), {0: 6}),
    ],
)
def test_the_confused_roll_for_their_turn(attack, dice, harm):
    assert attack("longsword", *dice, str=2, state=bearing(actor=["confused"])).harm == harm


def test_the_confused_attack_in_half_of_their_turns(odds):
    clear, confused = (odds("longsword", turn=True, state=bearing(actor=each)) for each in ([], ["confused"]))
    assert (confused.mean, confused.bystanders) == (pytest.approx(clear.mean / 2), {"wielder": pytest.approx(4.5 / 4)})


def test_at_a_table_the_roll_comes_as_the_turn_starts():
    seat("starfinder", "A longsword", "B longsword --str 2")
    do("condition B confused", "initiative A=20 B=10", "end-turn --dice 60,3")
    assert (who("B")["hp"], "none left" in refused("attack B A")) == (95, True)
    do("end-turn", "end-turn --dice 10", "attack B A --dice 1")


def test_the_confused_attack_their_last_attacker_and_roll_nothing():
    seat("starfinder", "A longsword", "B longsword", "C longsword")
    do("condition C confused", "initiative A=20 B=15 C=10", "attack A C --dice 1", "attack B C --dice 1")
    assert "attacks B" in do("end-turn")
    assert "who is B" in refused("attack C A")
    do("attack C B --dice 1", "end-turn")
    assert conditions("C") == {"confused"}


def test_a_last_attacker_who_has_fallen_is_forgotten():
    seat("starfinder", "A longsword", "B longsword")
    do("condition B confused", "attack A B --dice 1", "damage A 100")
    assert conditions("B") == {"confused"}


@pytest.mark.rule("condition-fascinated")
def test_a_threat_ends_fascination(attack):
    assert attack("longsword", 1, state=bearing(target=["fascinated"])).conditions == {}
    seat("starfinder", "A longsword")
    do("condition A fascinated", "damage A 1")
    assert conditions("A") == set()
