"""The attacks that a round allows."""

import pytest

import pommel
from tests.games.oldschool.playing import (
    attack,
    odds,
    refused,
    resolve,
    swings,
)


@pytest.mark.rule("missile-hands")
def test_fire_rates_need_free_hands():
    assert [len(swings(name)) for name in ("dart", "short bow", "hand axe --thrown")] == [3, 2, 1]
    assert len(swings("dart", wielder_shield=True)) == 1
    assert refused(odds, "sling", wielder_shield=True) == refused(odds, "hand crossbow", grip="one") == "missile-hands"


@pytest.mark.rule("multi-attack")
def test_iterative_attacks():
    assert [len(swings(name, multi_attack=1)) for name in ("club", "short bow", "spear --thrown")] == [
        2,
        2,
        1,
    ]
    by_round = odds("club", multi_attack="1/2", hp=1, ac=9, rounds=3).rounds_to_kill.by_round
    assert by_round == pytest.approx([1 - 2**-2, 1 - 2**-3, 1 - 2**-5])
    thrown = swings("long sword", multi_attack="1/2", then_throw="javelin")
    assert thrown == [("Sword, long", 0), ("Javelin (thrown)", -4)]
    assert refused(odds, "halberd", multi_attack=1, then_throw="javelin") == "multi-attack"
    assert refused(odds, "club", then_throw="javelin") == "multi-attack"


@pytest.mark.rule("multi-attack")
def test_a_multi_attack_with_missiles_picks_foes_and_opens_the_round():
    split = odds("short bow", turn=True, multi_attack=1, ac=9, also=[{"ac": 4}])
    assert (split.mean, split.bystanders["target 2"]) == pytest.approx((1.75, 0.875))
    assert refused(odds, "short bow", also=[{"ac": 4}]) == "multi-attack"
    assert resolve("initiative", "short bow", multi_attack=1).outcome == "before initiative"
    assert resolve("initiative", "sling", multi_attack=1, initiative="lost").outcome == "low"


def test_a_spent_round_gives_way_to_the_next():
    first = attack("club", dice=[2])
    assert first.next == ("end-turn",)
    assert "new-round" in {note.id for note in attack("club", state=first.state, dice=[2]).notes}


def test_a_core_rule_with_no_table_is_named_as_a_stand_in():
    notes = odds("dagger", off_hand="dagger", tied_speed=9).notes
    assert {"two-weapons", "speed-tie"} <= {note.id for note in notes if note.kind == "stand-in"}


@pytest.mark.rule("fire-rate")
def test_a_missile_weapon_stops_at_its_fire_rate():
    table = pommel.Table.create("fight.pommel", "oldschool")
    table.add("archer", hp=9, attack="short bow")
    table.add("orc", hp=9)
    assert [table.attack("archer", "orc", dice=[2]).outcome for _ in range(2)] == ["miss", "miss"]
    assert refused(table.attack, "archer", "orc") == "fire-rate"
