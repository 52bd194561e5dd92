import pytest

from tests.games.celesia.asking import (
    attack,
    d20s,
    damage,
    dc,
    harm,
    item,
    odds,
    refused,
    resolve,
    tallies,
)

MUSKET, PISTOL = "'flintlock musket'", "'flintlock pistol'"


@pytest.mark.rule("poor-quality")
@pytest.mark.parametrize(
    ("arguments", "wear"), [("--dice 2", None), ("--dice 1", "broken"), ("--broken --dice 1,9", "destroyed")]
)
def test_a_natural_one_wears_a_poor_weapon(arguments, wear):
    assert item(attack(f"mace --quality poor {arguments}")).get("wear") == wear


def test_a_destroyed_weapon_ends_the_turn_and_attacks_no_more():
    assert len(tallies(attack("mace --quality poor --turn --dice 1,1,9 --state s.json"), "attack")) == 2
    assert "destroyed" in refused("mace --state s.json")
    assert "past repair" in refused("repair mace --state s.json", "resolve")


@pytest.mark.rule("broken")
def test_a_broken_weapon():
    assert d20s("rapier --broken") == -2
    assert damage("rapier --broken --dice 19,19,6") == 4
    assert damage("scythe --broken --dice 20,20,15,15") == 8 * 2 - 2


@pytest.mark.rule("misfire")
@pytest.mark.parametrize(
    ("arguments", "highest"),
    [
        ("revolver", 1),
        ("'sawed-off shotgun'", 3),
        ("revolver --broken", 5),
        ("revolver --broken --gun-training", 3),
    ],
)
def test_misfire_values(arguments, highest):
    def shot(face):
        dice = f"{face},{face}" if "--broken" in arguments else face
        return attack(f"{arguments} --bab 14 --dice {dice} --seed 1")

    assert (shot(highest)["outcome"], item(shot(highest))["wear"]) == ("misfire", "broken")
    assert shot(highest + 1)["outcome"] == "hit"


@pytest.mark.rule("misfire", through="critical")
def test_a_confirmation_cannot_misfire():
    shot = attack(f"{MUSKET} --bab 13 --dice 20,2,1,1,1")
    assert (shot["outcome"], item(shot).get("wear")) == ("critical", None)


@pytest.mark.rule("explosion")
@pytest.mark.parametrize(
    ("arguments", "wear", "taken"),
    [
        ("--dice 6,6,11,4,4,4", "destroyed", {-1: 13}),
        ("--dice 6,6,12,4,4,4", "destroyed", {-1: 6}),
        ("--dice 6,6,9,4,4,4 --wielder-reflex 3 --wielder-dr 2", "destroyed", {-1: 4}),
        ("--dice 6,6,11,4,4,4 --potency 1", "wrecked", {-1: 14}),
        ("--dice 6,6,11,4,4,4,12 --distance 5 --armor 9", "destroyed", {-1: 13, 0: 6}),
        ("--dice 6,6,11,4,4,4 --distance 10", "destroyed", {-1: 13}),
    ],
)
def test_a_broken_simple_firearm_explodes(arguments, wear, taken):
    """A hit would be 12 on the dice, 3 for Dexterity in two hands and -2 for being broken."""
    blast = attack(f"{MUSKET} --broken --dex 2 {arguments}")
    assert (item(blast)["wear"], harm(blast), dc(blast, "explosion")) == (wear, taken, 12)


@pytest.mark.rule("explosion")
@pytest.mark.parametrize(
    ("arguments", "taken"),
    [
        (f"{MUSKET} --wielder-dr 5/armor --dice 1,1,2,4,4,4", {-1: 10}),
        (f"{MUSKET} --wielder-dr 5/armor,1 --wielder-magic-armor 2 --dice 1,1,2,4,4,4", {-1: 7}),
        (f"{MUSKET} --dr 5/armor --distance 5 --dice 1,1,2,4,4,4,2", {-1: 10, 0: 10}),
        (f"{MUSKET} --damage-bonus 3 --dice 1,1,2,4,4,4", {-1: 13}),
        (f"{MUSKET} --damage-dice '1d6 fire' --wielder-dr 20 --distance 5 --dice 1,1,2,4,4,4,6,20", {-1: 6, 0: 8}),
        ("blunderbuss --ammo pellets --distance 30 --dice 1,1,2,4,4", {-1: 6}),
    ],
)
def test_an_explosion_is_a_hit_at_point_blank(arguments, taken):
    assert harm(attack(f"{arguments} --broken")) == taken


@pytest.mark.rule("explosion")
def test_only_a_wrecked_gun_can_be_restored():
    attack(f"{MUSKET} --broken --potency 1 --dice 1,1,2,1,1,1 --state s.json")
    assert "wrecked" in refused(f"{MUSKET} --state s.json")
    assert "--restore" in refused(f"repair {MUSKET} --state s.json", "resolve")
    assert "wear" not in item(resolve(f"repair {MUSKET} --restore --state s.json"))


def test_an_explosion_can_leave_the_target_alive_for_ever():
    assert odds(f"{MUSKET} --hp 60")["rounds_to_kill"]["never"] > 0.1
    assert odds("revolver --hp 60")["rounds_to_kill"]["never"] == 0


def test_a_repaired_gun_keeps_its_shots():
    assert item(resolve("repair revolver --broken"))["loaded"] == 6
