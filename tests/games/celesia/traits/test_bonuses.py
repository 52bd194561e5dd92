import pytest

from tests.games.celesia.asking import (
    attack,
    bonus,
    bonuses,
    damage,
    totals,
)


def hits(arguments):
    return totals(attack(arguments), "damage")


@pytest.mark.rule("backstabber")
@pytest.mark.parametrize(
    ("quality", "added"), [("poor", 1), ("standard", 1), ("expert", 2), ("master", 3), ("legendary", 4)]
)
def test_backstabber(quality, added):
    assert damage(f"kerambit --quality {quality} --dice 16,1") == 1
    assert damage(f"kerambit --quality {quality} --flat-footed --dice 16,1") == 1 + added
    assert damage(f"kerambit --quality {quality} --flat-footed --dice 20,16") == 9 + added


@pytest.mark.rule("backswing")
def test_backswing():
    assert bonuses("nunchucku --haste --turn --dice 2,2,14,1,2") == [0, 1, 1, 0]
    assert bonuses("nunchucku --off-hand same --plan attack,off-hand,attack --dice 2,2,2") == [0, 0, 1]
    attack("nunchucku --turn --dice 2,2,2 --state s.json")
    assert bonus("nunchucku --dice 2 --state s.json") == 0


@pytest.mark.rule("branched-spear")
@pytest.mark.parametrize(
    ("flags", "expected"),
    [("--opportunity --target-moving", 2), ("--opportunity", 0), ("--target-moving", 0)],
)
def test_branched_spear(flags, expected):
    assert bonus(f"'elven branched spear' {flags}") == expected


@pytest.mark.rule("charge")
def test_charge():
    assert hits("lance --plan move,attack,attack --dice 15,1,1,1,15,1,1,1") == [6, 3]
    assert hits("lance --charging --dice 15,2,1,1,1") == [6]
    assert hits("'punching dagger' --off-hand same --moved --dice 19,1,20,2,1") == [2, 2]


@pytest.mark.rule("forceful")
def test_forceful():
    assert hits("tetsubo --haste --turn --dice 15,1,1,15,1,1,15,1,1,15,1,1") == [2, 4, 6, 6]
    assert hits("tetsubo --turn --dice 2,15,1,1,2 --state s.json") == [4]
    assert hits("tetsubo --opportunity --dice 15,1,1 --state s.json") == [2]
    assert hits("tetsubo --dice 15,1,1 --state s.json") == [2]


@pytest.mark.rule("sweep")
def test_sweep():
    assert bonus("battleaxe --attacked-another") == 1
    swings = [bonus(f"battleaxe --target-name {name} --dice 2 --state s.json") for name in ("orc", "orc", "wolf")]
    assert swings == [0, 0, 1]


@pytest.mark.rule("twin")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--off-hand dagger --plan attack,off-hand,attack", [1, 2, 2]),
        ("--off-hand 'dagger --quality expert' --plan attack,attack,off-hand", [1, 1, 2]),
        ("--off-hand kunai --plan attack,off-hand,attack", [1, 1, 1]),
        ("--turn", [1, 1, 1]),
    ],
)
def test_twin(arguments, expected):
    assert hits(f"dagger {arguments} --dice 15,1,15,1,15,1") == expected
