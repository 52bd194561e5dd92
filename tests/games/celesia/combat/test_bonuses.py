import pytest

from tests.games.celesia.asking import (
    acts,
    attack,
    bonus,
    d20s,
    damage,
)


@pytest.mark.rule("damage-melee", "damage-off-hand", "light-weapon")
@pytest.mark.parametrize(
    ("arguments", "added"),
    [
        ("mace --str 3 --dex 1 --wis 4", 4),
        ("mace --str 3 --dex 1 --grip two", 4 + 1),
        ("mace --str -2 --dex 2 --grip two", -2 + 3),
        ("kumade --str 4", 6),
        ("sickle --str 4 --grip two", 4),
        ("mace --str 3 --dex 3 --grip off", 1 + 1),
        ("mace --str -3 --dex 4 --grip off", -3 + 2),
    ],
)
def test_melee_damage(arguments, added):
    assert damage(f"{arguments} --dice 15,5") == 5 + added


@pytest.mark.rule("damage-thrown", "damage-projectile")
@pytest.mark.parametrize(
    ("arguments", "added"),
    [
        ("javelin --str 1 --dex 2 --wis 3", 6),
        ("javelin --str -1 --dex 2 --wis 3 --grip two", -1 + 3 + 4),
        ("club --thrown --str 1 --wis 3", 4),
        ("acid --str 1 --dex 2 --wis 3", 0),
        ("'coat pistol' --str 4 --dex 2 --wis 3", 5),
        ("'coat pistol' --dex 2 --wis 3 --grip off", 5),
        ("stonebow --str 4 --dex 3 --wis -1", 4 - 1),
    ],
)
def test_ranged_damage(arguments, added):
    assert damage(f"{arguments} --dice 15,5") == 5 + added


@pytest.mark.rule("improvised-throw")
def test_throwing_what_is_not_made_for_it():
    assert d20s("rapier --thrown") == -2
    assert bonus("rapier --thrown --distance 11") == -2
    assert attack("rapier --thrown --dice 19,19,1")["outcome"] == "hit"
    assert damage("scythe --thrown --str 2 --dice 20,20,15,15") == 8 * 2 + 3
    assert [acts(attack(f"{weapon} --thrown --seed 1")) for weapon in ("club", "mace", "scythe")] == [1, 2, 3]


@pytest.mark.rule("ability-substitution")
@pytest.mark.parametrize(
    ("arguments", "added"),
    [("--substitute 4", 4 + 2), ("--substitute 4 --substitute-for dex", -1 + 4), ("--substitute -2", -1 + 2)],
)
def test_the_wielder_chooses_what_a_substitute_replaces(arguments, added):
    swing = f"mace --str -1 --dex 2 {arguments} --dice 15,5"
    assert (bonus(swing), damage(swing)) == (1, 5 + added)


def test_a_substitute_can_drive_a_propulsive_weapon():
    assert damage("bow --substitute 4 --substitute-for str --dice 15,1,1") == 2 + 2
