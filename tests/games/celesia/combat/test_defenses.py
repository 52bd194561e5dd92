import pytest

from tests.games.celesia.asking import (
    attack,
    damage,
    odds,
    tallies,
)

MUSKET, PISTOL = "'flintlock musket'", "'flintlock pistol'"


@pytest.mark.rule("damage-reduction")
@pytest.mark.parametrize(
    ("arguments", "stopped"),
    [
        ("rapier --armor 4 --dr 5/bludgeoning", 9),
        ("club --armor 4 --dr 5/bludgeoning", 4),
        ("rapier --armor 4 --dr 5/bludgeoning --material adamantine", 5),
        ("rapier --armor 23 --material adamantine", 3),
        ("rapier --armor 'full plate'", 19),
        ("rapier --armor 99", 30),
        ("rapier --dr '5/bludgeoning or piercing'", 0),
        ("wakizashi --dr '5/bludgeoning or piercing'", 5),
        ("rapier --dr 5/silver,3", 5),
        ("rapier --dr 5/silver,3 --material Silver", 3),
    ],
)
def test_damage_reduction(arguments, stopped):
    assert damage(f"{arguments} --damage-bonus 24 --dice 15,6") == 30 - stopped


def test_reduction_comes_off_each_hit_and_not_off_the_mean():
    result = odds("'gnome piston maul' --defense 19 --armor 5")
    ordinary = result["hit_chance"] - result["critical_chance"]
    assert result["mean"] == pytest.approx(ordinary * 0.75 + result["critical_chance"] * 11)


@pytest.mark.parametrize("armor", ["4", "leather"])
def test_energy_passes_armor_unless_ruled_otherwise(armor):
    flaming = f"mace --damage-dice '1d6 fire' --armor {armor} --dice 15,1,6"
    assert damage(flaming) == 6
    assert damage(f"{flaming} --ruling energy=reduced") == 2


@pytest.mark.rule("firearm-penetration")
@pytest.mark.parametrize(
    ("arguments", "defense", "dealt"),
    [
        (f"{MUSKET} --distance 40", 12, 12),
        (f"{MUSKET} --distance 41", 15, 7),
        ("revolver --distance 100 --bab 8", 12, 12),
        ("revolver --distance 101 --bab 8", 15, 7),
        ("revolver --magic-armor 2", 12, 10),
        ("revolver --dr 4", 12, 8),
    ],
)
def test_firearms_pass_armor_and_shields_when_near(arguments, defense, dealt):
    shot = attack(f"{arguments} --armor 5 --shield 'light steel shield' --dice 18,4,4,4")
    assert (tallies(shot, "attack")[0]["against"], shot["damage"]) == (defense, dealt)


@pytest.mark.rule("damage-reduction", "firearm-penetration")
@pytest.mark.parametrize(
    ("arguments", "stopped"),
    [
        ("revolver --dr 5/armor", 0),
        ("revolver --dr 5/armor --magic-armor 2", 2),
        ("revolver --dr 5/armor --distance 101 --bab 8", 5),
        ("lance --dr 5/armor,3/bludgeoning", 8),
        ("lance --dr 5/armor --material adamantine", 0),
    ],
)
def test_armor_written_among_other_reduction_is_armor(arguments, stopped):
    assert damage(f"{arguments} --dice 18,4,4,4") == 12 - stopped
