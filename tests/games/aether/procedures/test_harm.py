"""Harm from outside a fight."""

import pytest

import pommel
from tests.support.shell import refusal_of
from tests.support.tables import do, seat, who


def test_harm_from_outside():
    def hurt(**options):
        return pommel.resolve("aether", "damage", amount=7.5, defense=3, **options).damage

    assert [hurt(), hurt(defended=True), hurt(harm_type="fire", resistance="burn")] == [7.5, 4.5, 3.5]
    assert "--amount" in refusal_of("resolve aether damage")
    assert [hurt(defended=True, ranged_defense=5, use=use) for use in ("melee", "shot")] == [4.5, 2.5]
    assert pommel.resolve("aether", "damage", amount="2d6", dice=[3, 4], defended=True, ranged_defense=5).damage == 2


@pytest.mark.parametrize(
    ("score", "dice", "total"),
    [("2.75+3.5", [1, 2, 8], 14.5), ("1.25", [4, 3], 8.5), ("0.5 (+1)", [6], 7), ("2", [5, 5], 12)],
)
def test_a_save_rolls_by_its_score_and_halves_the_damage(score, dice, total):
    options = {"amount": 7.5, "half_on": "fortitude", "fortitude": score, "dice": dice}
    assert [pommel.resolve("aether", "damage", dc=total + more, **options).damage for more in (0, 0.5)] == [3.5, 7.5]


@pytest.mark.parametrize("score", ["2.1", "+3", "2+0.25", "11", "-1", "two", "2+"])
def test_a_save_that_no_sheet_has_is_refused(score):
    assert "--willpower" in refusal_of(f"resolve aether damage --amount 1 --willpower={score}")


def test_a_save_needs_its_dr():
    assert "--dc" in refusal_of("resolve aether damage --amount 1 --half-on reflex")


def test_each_victim_makes_its_own_save():
    seat("aether", "goblin1 --agi 1 --dex 3", "goblin2 --agi 1 --dex 3", "goblin3 --reflex 1+1 --resistance burn")
    do("damage 'goblin*' 2d6 fire --half-on reflex --dc 11 --dice 6,6,4,4,4,3,10")
    assert [who(f"goblin{number}")["hp"] for number in (1, 2, 3)] == [94, 88, 97]
