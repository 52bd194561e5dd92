"""Pulling on a line, and getting out of one or of a net."""

import pytest

import pommel
from tests.games.oldschool.playing import (
    asked,
    attack,
    chances,
    conditions,
    refused,
    resolve,
)

STRONG = {"str": 11, "weight": 151, "target_weight": 150}
WEAK = {"target_str": 11, "weight": 150, "target_weight": 151}


def outcomes(procedure, state, times, **options):
    found = []
    for _ in range(times):
        result = resolve(procedure, state=state, **options)
        state = result.state
        found.append(result.outcome)
    return found


@pytest.mark.rule("cut-line")
def test_cutting_a_line():
    def cut(line, *dice, **options):
        return resolve("cut-line", line, dice=dice, **options).outcome

    assert [cut("lasso", 15), cut("lasso", 16, 4, 10), cut("lasso", 16, 4, 9)] == [
        "miss",
        "line holds",
        "line cut",
    ]
    assert [cut("chain", 16, 4, save) for save in (6, 5)] == ["line holds", "line cut"]
    assert asked(cut, "lasso", 16, 3) == "normal_blow"
    assert [cut("lasso", 16, 3, save, normal_blow=3) for save in (3, 2)] == ["line holds", "line cut"]
    assert refused(cut, "lasso", blade="club") == refused(cut, "lasso", blade="hand axe") == "cut-line"
    assert cut("lasso", 16, 6, 1, blade="hand axe", surface=True) == "line cut"
    assert resolve("cut-line", "bola", blade="none").outcome == "freed"
    assert chances("cut-line", "lasso", normal_blow=3)["line cut"] == pytest.approx(0.25 * (0.25 * 0.45 + 0.75 * 0.1))


@pytest.mark.parametrize("procedure", ["cut-line", "cut-net", "remove-net", "pull", "let-go", "strangle", "release"])
def test_a_follow_up_needs_something_to_follow(procedure):
    missed = attack("lasso", dice=[2])
    for weapon, options in ("", {}), ("lasso", {"state": missed.state}):
        with pytest.raises(pommel.Illegal, match="is on the target"):
            resolve(procedure, weapon, **options)


@pytest.mark.rule("pull")
@pytest.mark.parametrize(
    ("pull", "fight", "mighty"), [("pull", "fight-pull", STRONG), ("pull-wielder", "hold-fast", WEAK)]
)
def test_the_stronger_and_heavier_pulls(pull, fight, mighty):
    assert resolve(pull, "lasso", **mighty).outcome == "pulled 30 ft."
    assert resolve(pull, "lasso", resisted=True, **mighty).outcome == "pulled 10 ft."
    dug_in = resolve(fight, "lasso", **mighty).state
    assert outcomes(pull, dug_in, 2, **mighty) == ["pulled 10 ft.", "pulled 30 ft."]
    assert refused(resolve, pull, "lasso", **mighty | {"weight": 150, "target_weight": 150}) == "pull"
    assert refused(resolve, pull, "lasso", **mighty | {"str": 11, "target_str": 11}) == "pull"
    with pytest.raises(pommel.Illegal, match="No one has hold"):
        resolve(pull, "bola", **mighty)


@pytest.mark.rule("pull")
def test_a_line_that_is_let_go_comes_off_without_a_roll():
    assert asked(resolve, "pull", "lasso", str=11) == "weight"
    dropped = resolve("let-go", "lasso")
    assert dropped.next == ("cut-line", "end-turn")
    freed = resolve("cut-line", "lasso", state=dropped.state)
    assert (freed.outcome, conditions(freed), "recover" in freed.next) == ("freed", set(), True)


@pytest.mark.rule("cut-net")
@pytest.mark.parametrize(
    ("net", "options", "rounds"),
    [
        ({}, {}, 3),
        ({}, {"target_size": "small"}, 2),
        ({}, {"stowed": True}, 4),
        ({}, {"helpers": 1}, 2),
        ({}, {"target_size": "large", "sawing_rounds": 5}, 5),
        ({"net_size": 10, "throwers": 20}, {}, 6),
    ],
)
def test_sawing_through_a_net(net, options, rounds):
    state = attack("net", dice=[10, 1], **net).state
    assert outcomes("cut-net", state, rounds, **options).index("net cut") == rounds - 1


@pytest.mark.rule("cut-net", "remove-net")
def test_a_cut_net_is_destroyed_and_a_lifted_one_is_not():
    assert refused(resolve, "cut-net", "net", blade="long sword") == "cut-net"
    assert refused(attack, "net", state=resolve("cut-net", "net", helpers=2).state) == "wear"
    assert "attack" in resolve("remove-net", "net").next
    assert attack("net", binding=True, dice=[10, 1]).next == ("cut-net", "end-turn")


@pytest.mark.rule("entangling-weapons")
def test_a_weapon_on_a_target_must_come_off_before_it_attacks_again():
    state = attack("whip", dice=[15, 1, 1]).state
    assert refused(attack, "whip", state=state) == "entangling-weapons"
    assert attack("whip", state=resolve("release", state=state).state, dice=[2]).outcome == "miss"
    assert not conditions(attack("whip", state=state, turn=True, dice=[2]))
