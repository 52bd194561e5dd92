import pytest

from tests.games.celesia.asking import acts_used, hp
from tests.support.tables import conditions, do, refused, seat, who

GUNNER = "revolver --ammunition 'black powder=3'"


def alight(sheet="mace", dice="15,1"):
    seat("celesia", """A "alchemist's fire" """, f"B {sheet}")
    do("initiative A=20 B=10", f"attack A B --dice {dice}", "end-turn")


@pytest.mark.rule("splash-dc")
@pytest.mark.parametrize(("save", "burn", "points"), [(15, "", 99), (14, "--dice 4", 95)])
def test_its_victim_has_a_turn_in_which_to_put_a_flasks_fire_out(save, burn, points):
    alight()
    do(f"resolve extinguish B --dice {save}")
    assert (acts_used("B"), bool(refused("resolve extinguish B"))) == (3, True)
    do(f"end-turn {burn}")
    assert (hp("B"), conditions("B")) == (points, set())


@pytest.mark.rule("powder-detonation")
@pytest.mark.parametrize(("dice", "doses", "points"), [("4,15", 3, 95), ("4,14,2", 2, 93)])
def test_a_flasks_second_burn_risks_a_dose(dice, doses, points):
    alight(GUNNER, "15,1,20")
    do(f"end-turn --dice {dice}")
    assert (who("B")["ammunition"]["Black powder"], hp("B")) == (doses, points)


@pytest.mark.parametrize(("dice", "doses"), [("6", 3), ("5,2", 2)])
def test_a_gms_fire_risks_one_against_its_damage(dice, doses):
    seat("celesia", "A mace", f"B {GUNNER}")
    do("condition B burning --damage 6", f"end-turn --dice {dice}")
    assert who("B")["ammunition"]["Black powder"] == doses


@pytest.mark.parametrize(("dice", "doses", "points"), [("12", 3, 99), ("11,2", 2, 97)])
@pytest.mark.parametrize("line", ["attack A C B --dice 15,1,{}", "attack A B --square --dice 10,{}"])
def test_splashed_fire_risks_one(line, dice, doses, points):
    seat("celesia", """A "alchemist's fire" """, f"B {GUNNER} --reflex 3", "C mace")
    do(line.format(dice))
    assert (who("B")["ammunition"]["Black powder"], hp("B"), hp("A")) == (doses, points, 100)
