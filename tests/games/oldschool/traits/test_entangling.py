"""Catching a target with a line or a net."""

import pytest

from tests.games.oldschool.playing import (
    asked,
    attack,
    chances,
    conditions,
    needs,
    odds,
    refused,
    resolve,
    rules_of,
    swapped,
)

STRONG = {"str": 11, "weight": 151, "target_weight": 150}


@pytest.mark.rule("snag")
@pytest.mark.parametrize(
    ("dice", "options", "outcome"),
    [
        ([9], {}, "miss"),
        ([14], {}, "hit"),
        ([15, 15], {}, "pulled away"),
        ([15, 14], {}, "snagged"),
        ([15, 14], {"target_str": 17}, "pulled away"),
        ([15, 13], {"target_size": "large", "size_bonus": 2}, "pulled away"),
        ([20, 14], {}, "snagged by a limb"),
        ([20, 14, 14], {"neck": True}, "snagged by a limb"),
        ([20, 14, 13], {"neck": True}, "snagged by the neck"),
        ([20], {"ac": 4}, "hit"),
        ([20, 1], {"ac": 4, "rulings": {"snag-on-20": "yes"}}, "snagged by a limb"),
        ([20, 1], {"ac": 0, "rulings": {"naturals": "osric"}}, "snagged by a limb"),
        ([16], {"rulings": {"snag-margin": "exactly-five"}}, "hit"),
    ],
)
@pytest.mark.ruling("snag-margin", "snag-on-20")
def test_a_snag(dice, options, outcome):
    result = resolve("snag", "lasso", dice=dice, **options)
    assert result.outcome == outcome
    assert (conditions(result) >= {"restrained", "entangled"}) == outcome.startswith("snagged")
    assert ("hindered" in conditions(result)) == (" by " in outcome)


@pytest.mark.rule("snag")
def test_the_odds_of_a_snag():
    expected = {"miss": 0.45, "hit": 0.25, "pulled away": 0.09, "snagged": 0.175, "snagged by a limb": 0.035}
    assert chances("snag", "harpoon") == pytest.approx(expected)
    assert chances("snag", "lasso", target_size="large") == chances("snag", "lasso", target_size="large", size_bonus=0)
    assert asked(resolve, "snag", "lasso", target_size="large", dice=[19]) == "size_bonus"
    assert refused(resolve, "snag", "club") == "snag"


@pytest.mark.rule("envelop")
def test_a_net_is_a_contact_attack_and_a_dexterity_save():
    rolls = [9], [10, 15], [10, 14]
    assert [resolve("envelop", armor="plate", shield=True, dice=dice).outcome for dice in rolls] == [
        "miss",
        "avoided",
        "enveloped",
    ]
    assert chances("envelop", ac=2, contact_ac=8, target_dex=16)["enveloped"] == pytest.approx(0.45 * 0.6)
    netted = attack("net", dice=[10, 14])
    assert conditions(netted) == {"hindered", "entangled"}
    assert refused(attack, "sling", state=swapped(netted)) == "envelop"
    lined = attack("net", line=True, dice=[10, 14])
    assert "restrained" in conditions(lined) - conditions(resolve("let-go", state=lined.state))
    assert resolve("pull", state=lined.state, **STRONG).outcome == "pulled 30 ft."


@pytest.mark.rule("envelop")
def test_big_nets():
    trap = resolve("envelop", net_size=10, also=[{}], dice=[14, 15])
    assert [event.outcome for event in trap.events] == ["enveloped", "avoided"]
    assert "restrained" in conditions(trap)
    assert needs("net", net_size=10, aac0=15, throwers=[16, 19]) == 9


@pytest.mark.rule("entangling-weapons", "lash", "small-prey")
@pytest.mark.ruling("untrained-entangling")
def test_the_entangling_weapons():
    assert [odds(name).maximum for name in ("bola", "chain", "lasso", "net", "whip")] == [3, 4, 0, 0, 3]
    assert [odds(name, target_size="large").maximum for name in ("chain", "whip")] == [3, 2]
    assert [odds("whip", armor=armor).maximum for armor in ("studded leather", "ring")] == [3, 0]
    assert [odds("net", fitted="hooks", armor=armor).maximum for armor in ("none", "padded")] == [4, 0]
    assert attack("chain", fitted="spikes", dr="3/piercing", dice=[10, 4]).damage == 4
    assert refused(odds, "bola", target_size="large") == "small-prey"
    assert refused(odds, "whip", distance=11) == "range"
    assert chances("snag", "lasso", proficient=False) == pytest.approx({"miss": 0.55, "hit": 0.45})
    assert refused(odds, "net", proficient=False, rulings={"untrained-entangling": "barred"}) == "entangling-weapons"
    assert "lash" in rules_of(attack("whip", armor="ring", dice=[13]))
    assert attack("net", fitted="hooks", str=18, damage_bonus=2, dice=[10, 1, 3]).damage == 5
