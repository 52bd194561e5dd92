import pytest

from tests.games.celesia.asking import (
    attack,
    conditions,
    d20s,
    dc,
    effect,
    harm,
    odds,
    resolve,
)


@pytest.mark.rule("splash-dc")
@pytest.mark.parametrize(("bab", "expected"), [(3, 15), (4, 17), (7, 17), (8, 19)])
def test_the_dc_rises_with_base_attack_bonus(bab, expected):
    assert dc(attack(f""""alchemist's fire" --bab {bab} --dice 15,1"""), "splash-dc") == expected


@pytest.mark.rule("splash-dc")
def test_alchemists_fire_burns_once_more_unless_put_out():
    for file in "burns.json", "doused.json":
        attack(f""""alchemist's fire" --bab 4 --dice 15,1 --state {file}""")
    assert resolve("extinguish --dice 16 --state burns.json")["outcome"] == "burning"
    burnt = resolve("end-turn --dice 5 --state burns.json")
    assert (burnt["damage"], conditions(burnt)) == (5, set())
    assert resolve("extinguish --dice 17 --state doused.json")["outcome"] == "extinguished"
    assert resolve("end-turn --state doused.json")["damage"] == 0


@pytest.mark.rule("splash-margin")
@pytest.mark.parametrize(
    ("arguments", "taken"),
    [
        ("acid --dice 14,3", {0: 3, 1: 1}),
        ("acid --dice 15,3,4", {0: 7, 1: 2}),
        ("'holy water' --unholy --dice 14,3,4", {0: 7, 1: 1}),
        ("'holy water' --dice 14", {0: 0}),
    ],
)
def test_a_direct_hit_and_its_splash(arguments, taken):
    assert harm(attack(f"{arguments} --bab 10 --also name=goblin")) == taken


@pytest.mark.parametrize(
    ("target", "other", "splashed"),
    [
        ("--distance 10", 60, False),
        ("--distance 10", 16, False),
        ("--distance 10", 15, True),
        ("--distance 10", 5, True),
        ("--distance 10", 0, False),
        ("", 15, True),
        ("", 20, False),
    ],
)
@pytest.mark.parametrize("aim", ["--dice 16,3", "--square --dice 6"])
def test_a_splash_reaches_only_those_beside_it(target, other, splashed, aim):
    assert (1 in harm(attack(f"acid {target} {aim} --also 'name=far distance={other}'"))) is splashed


@pytest.mark.parametrize(("direction", "taken"), [(1, {1: 1}), (5, {2: 1}), (2, {}), (3, {})])
def test_a_miss_splashes_those_where_it_lands(direction, taken):
    assert harm(attack(f"acid --distance 30 --also distance=15 --also distance=50 --dice 2,{direction}")) == taken


def test_the_odds_splash_the_same_bystanders():
    result = odds("acid --distance 20 --also 'name=near distance=10' --also 'name=far distance=60'")
    assert result["bystanders"] == {"near": pytest.approx(0.8 / 8)} | dict.fromkeys(
        result["bystanders"].keys() - {"near"}, 0
    )


def test_a_nonlethal_flask_has_a_nonlethal_splash(tmp_path):
    (tmp_path / "own.csv").write_text("name,kind,damage,range,traits\nStink bomb,splash,1d6 acid,10,nonlethal\n")
    assert attack("'stink bomb' --catalog own.csv --dice 2,1")["nonlethal"] == 1


def test_a_square_is_neither_flanked_nor_prone():
    assert d20s("acid --square --flanked") == d20s("acid --square --prone") == 0


@pytest.mark.rule("splash-square")
@pytest.mark.parametrize(
    ("arguments", "outcome", "dealt"),
    [
        ("--dice 5", "hit", 1),
        ("--dice 20", "hit", 2),
        ("--distance 20 --dice 7", "hit", 1),
        ("--distance 20 --dice 6,1", "miss", 0),
    ],
)
def test_aiming_at_a_square(arguments, outcome, dealt):
    throw = attack(f"acid --square --defense 40 {arguments}")
    assert (throw["outcome"], throw["damage"]) == (outcome, dealt)


@pytest.mark.rule("splash-miss")
@pytest.mark.parametrize(
    ("arguments", "place", "dealt"),
    [
        ("--dice 2,1", "1 square from the target, short.", 1),
        ("--distance 30 --dice 2,3", "3 squares from the target, to the left.", 0),
        ("--distance 11 --dice 2,5", "2 squares from the target, long.", 0),
        ("--dice 2,8", "short and right.", 1),
    ],
)
def test_where_a_miss_lands(arguments, place, dealt):
    throw = attack(f"acid {arguments}")
    assert place in effect(throw, "splash-miss")
    assert throw["damage"] == dealt
