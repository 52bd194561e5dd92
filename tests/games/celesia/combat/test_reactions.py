import pytest

from tests.games.celesia.asking import effect, swing
from tests.support.tables import do, played, refused, seat, turn

REACT = "attack A B --opportunity --dice 2"


@pytest.mark.rule("reactions")
def test_there_is_one_and_it_comes_back_only_as_ones_own_turn_ends():
    seat("celesia", "A mace", "B mace", "C mace")
    do("attack A B --dice 2", "end-turn", REACT)
    for _ in range(3):
        assert "none until its turn ends" in refused(REACT)
        do("end-turn")
    assert turn() == (2, "B")
    do(REACT)


def test_everyone_has_one_before_initiative_and_none_after_it():
    seat("celesia", "A mace", "B mace")
    do("attack B A --opportunity --dice 2", "initiative A=20 B=10")
    assert "none until its turn ends" in refused(REACT)
    do("end-turn", REACT)
    assert turn() == (1, "B")


@pytest.mark.parametrize("rule", ["reactions", "turn"])
def test_the_gm_can_allow_another(rule):
    seat("celesia", "A mace", "B mace")
    do(REACT, f"{REACT} --overrule {rule}")


def test_it_draws_no_weapon():
    seat("celesia", "A glaive mace", "B mace")
    assert "in hand" in refused("attack A B mace --opportunity")
    do("attack A B 'unarmed strike' --opportunity --dice 2")


@pytest.mark.rule("sweep")
@pytest.mark.parametrize(("between", "bonus"), [([], 1), (["rename B Boar"], 1), (["end-turn"], 0)])
def test_sweep_counts_for_one_made_in_the_wielders_own_turn(between, bonus):
    seat("celesia", "A battleaxe", "B mace", "C mace")
    do("attack A B --dice 2", *between)
    assert swing("attack A C --opportunity --dice 2")[1] == bonus


def test_a_renamed_foe_is_the_same_foe():
    seat("celesia", "A battleaxe", "B mace")
    do("attack A B --dice 2", "rename B Boar")
    assert swing("attack A Boar --dice 2")[1] == 0


@pytest.mark.rule("reactions")
@pytest.mark.parametrize(
    ("sheet", "line", "provokes"),
    [
        ("mace", "resolve move A", True),
        ("mace", "resolve step A", False),
        ("mace", "attack A B --charging --dice 2,2", True),
        ("mace", "attack A B --dice 2", False),
        ("bow", "attack A B --dice 2", True),
        ("revolver --loaded 5", "resolve reload A", True),
        ("revolver --loaded 5 --rapid-reload", "resolve reload A", False),
        ("glaive mace", "resolve wield A mace", True),
        ("mace", "attack A B 'unarmed strike' --dice 2", True),
        ("mace", "attack A wolf 'unarmed strike' --dice 2", True),
        ("mace", "attack A monk 'unarmed strike' --dice 2", False),
    ],
)
def test_what_provokes_says_so(sheet, line, provokes):
    seat("celesia", f"A {sheet}", "B mace", "wolf bite", "monk 'unarmed strike'")
    assert ("provokes" in effect(played(line), "reactions")) is provokes
