import pytest

from tests.games.celesia.asking import (
    attack,
    bonus,
    damage,
    odds,
    refused,
    tallies,
)


@pytest.mark.rule("fatal")
def test_fatal():
    assert damage("morningstar --dice 15,6") == 6
    assert damage("morningstar --dice 20,15") == 10 * 2 + 10
    assert damage("morningstar --bab 5 --dice 20,15,9") == 10 * 2 + 10 + 9


@pytest.mark.rule("nonlethal")
def test_nonlethal():
    assert attack("'unarmed strike' --damage-dice '1d6 cold' --dice 15,3,2")["nonlethal"] == 5
    assert attack("gauntlet --dice 15,3")["nonlethal"] == 0


@pytest.mark.parametrize(
    ("arguments", "nonlethal"),
    [
        ("'sap +3 (1d6+1 nonlethal)' --dice 15,3", 4),
        ("'mace +3 (1d6+1 B nonlethal)' --dice 15,3", 4),
        ("mace --damage-dice '1d6 nonlethal' --dice 15,1,3", 3),
        ("mace --damage-dice '1d6 cold nonlethal' --dice 15,1,3", 3),
    ],
)
def test_damage_written_as_nonlethal_is_so(arguments, nonlethal):
    hit = attack(arguments)
    assert (hit["damage"], hit["nonlethal"]) == (4, nonlethal)


@pytest.mark.rule("propulsive")
@pytest.mark.parametrize(("strength", "added"), [(5, 2), (1, 0), (-3, -3)])
def test_propulsive(strength, added):
    shot = f"bow --str {strength} --dice 18,4,4"
    assert (bonus(shot), damage(shot)) == (added, 8 + added)


@pytest.mark.rule("reach")
@pytest.mark.parametrize(("arguments", "feet"), [("scythe", 5), ("naginata", 10), ("naginata --size large", 15)])
def test_reach(arguments, feet):
    assert len(tallies(attack(f"{arguments} --distance {feet} --dice 2"), "attack")) == 1
    assert "--overrule reach" in refused(f"{arguments} --distance {feet + 1}")


@pytest.mark.rule("scatter")
@pytest.mark.parametrize(
    ("arguments", "to_hit", "dice"),
    [
        ("shotgun --distance 20", 0, 4),
        ("shotgun --distance 20 --ammo pellets", 2, 4),
        ("shotgun --distance 21 --ammo pellets", -2, 3),
        ("shotgun --distance 21", -2, 4),
        ("blunderbuss --ammo pellets", 2, 2),
    ],
)
def test_scatter(arguments, to_hit, dice):
    shot = f"{arguments} --dice 17{',1' * dice}"
    assert (bonus(shot), damage(shot)) == (to_hit, dice)


def test_only_scatter_weapons_fire_pellets():
    assert "--overrule scatter" in refused("pepperbox --ammo pellets")


@pytest.mark.rule("two-hand")
def test_two_hand():
    assert damage("katana --dice 15,4,4") == 8
    assert damage("katana --grip two --dice 15,4,4,4") == 12
    assert damage("battleaxe --grip two --dice 15,4,4") == 8
    assert odds("'gnome hooked hammer' --size small --grip two")["maximum"] == 8 * 4


@pytest.mark.rule("versatile")
@pytest.mark.parametrize(("flag", "dealt"), [("", 4), ("--damage-type S", 4), ("--damage-type piercing", 1)])
def test_versatile(flag, dealt):
    assert damage(f"dagger --dr 3/slashing {flag} --dice 15,4") == dealt
    assert "piercing or slashing" in refused("dagger --damage-type B")
