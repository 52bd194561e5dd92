import pytest

import pommel
from tests.games.celesia.asking import (
    hp,
    item,
    refused,
    resolve,
)
from tests.support.tables import do, seat

MUSKET, PISTOL = "'flintlock musket'", "'flintlock pistol'"


@pytest.mark.rule("powder-detonation")
@pytest.mark.parametrize(
    ("arguments", "dealt"),
    [
        ("--amount 14 --doses 6 --dice 13,3", 3),
        ("--amount 14 --doses 6 --dice 14", 0),
        ("--amount 14 --doses 6 --dc 10 --reflex 2 --dice 8", 0),
        ("--amount 14 --doses 6 --area --dice 2,3,3", 6),
        ("--amount 15 --doses 6 --area --dice 2,3,3,3", 9),
        ("--amount 40 --doses 2 --area --dice 2,3,3", 6),
        ("--amount 4 --doses 6 --area", 0),
        ("--amount 14 --doses 6 --metal --dice 2,14", 0),
        ("--amount 14 --doses 6 --harm-type force", 0),
        ("--amount 14 --doses 6 --harm-type force --target-powder blast --dice 2,3", 3),
        ("--amount 14 --doses 6 --harm-type fire --target-powder blast", 0),
    ],
)
def test_detonation(arguments, dealt):
    result = resolve(f"powder-detonation {arguments}")
    assert (result["outcome"], result["damage"]) == ("detonated" if dealt else "safe", dealt)


@pytest.mark.rule("powder-detonation")
@pytest.mark.parametrize(("doses", "loaded", "wear"), [(2, 1, None), (1, 0, "broken")])
def test_a_loaded_dose_goes_last_and_is_a_misfire(doses, loaded, wear):
    gun = item(resolve(f"powder-detonation {PISTOL} --amount 10 --area --doses {doses} --dice 2,1,1"), "target")
    assert (gun["loaded"], gun.get("wear")) == (loaded, wear)


def test_a_loaded_dose_bursts_a_broken_gun():
    result = resolve(f"powder-detonation {PISTOL} --broken --amount 10 --dice 2,1,2,4,4")
    assert (item(result, "target")["wear"], result["damage"]) == ("destroyed", 1 + 8 - 2)


def test_detonation_rolls_an_amount_given_as_dice():
    assert resolve("powder-detonation --amount 2d6+1 --area --doses 6 --dice 4,5,9,3,3")["damage"] == 6


def test_detonation_asks_for_what_it_lacks():
    assert "--amount" in refused("powder-detonation --doses 1", "resolve")
    assert "--doses" in refused("powder-detonation --amount 9", "resolve")


@pytest.mark.parametrize(
    ("arguments", "dealt"),
    [("", 12), ("--harm-type S", 8), ("--harm-type fire", 12), ("--harm-type fire --doses 1 --dice 2,3", 15)],
)
def test_harm_from_outside(arguments, dealt):
    assert resolve(f"damage --amount 12 --armor 4 {arguments}")["damage"] == dealt


def test_many_dice_from_outside_have_odds():
    assert pommel.resolve_odds("celesia", "damage", amount="100d20", harm_type="fire").mean == pytest.approx(1_050)


@pytest.mark.parametrize(("made", "dealt"), [("", 3), ("--material silver", 8), ("--material adamantine", 7)])
def test_harm_from_outside_has_a_material(made, dealt):
    assert resolve(f"damage --amount 12 --harm-type S --armor 4 --dr 5/silver {made}")["damage"] == dealt


@pytest.mark.parametrize(("save", "die"), [("reflex", 12), ("fortitude", 13), ("will", 14)])
def test_a_save_halves_harm_before_damage_reduction(save, die):
    blast = f"damage --amount 13 --harm-type B --armor 2 --reflex 3 --fortitude 2 --will 1 --half-on {save} --dc 15"
    assert [resolve(f"{blast} --dice {each}")["damage"] for each in (die - 1, die)] == [11, 4]


def test_a_save_for_half_needs_its_dc():
    assert "--dc" in refused("damage --amount 9 --half-on reflex", "resolve")


def test_each_victim_makes_its_own_save():
    seat("celesia", "goblin --count 3 --reflex 2")
    do("condition goblin3 grappled", "damage 'goblin*' 2d6 fire --half-on reflex --dc 15 --dice 5,6,12,13,13")
    assert [hp(f"goblin{number}") for number in (1, 2, 3)] == [89, 95, 89]
