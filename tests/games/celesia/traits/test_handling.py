from pathlib import Path

import pytest

import pommel
from tests.games.celesia.asking import (
    attack,
    bonus,
    d20s,
    damage,
    item,
    refused,
    resolve,
    totals,
)
from tests.support.shell import json_of

OWN = "--catalog own.csv"


@pytest.fixture
def own_weapons():
    """No weapon in the book has Parry or Performance, or is loaded and has Melee."""
    Path("own.csv").write_text(
        "name,kind,damage,range,capacity,traits\n"
        'Foil,melee,1d4 P,,,"parry, performance"\n'
        "Bayonet bow,ranged,1d6 P,60,1,melee 1d4 S\n"
    )


def hits(arguments):
    return totals(attack(arguments), "damage")


@pytest.mark.rule("double")
def test_double():
    both = attack("spear --double --str 4 --dice 15,1,1,19,6")
    assert (totals(both, "attack"), totals(both, "damage")) == ([15, 15], [2 + 4, 6 + 2])
    assert [event["harm"][0]["type"] for event in both["events"]] == ["piercing", "bludgeoning"]
    assert damage("spear --other-end --str 4 --dice 15,6") == 6 + 6
    assert "no second end" in refused("mace --double")


def test_the_other_end_strikes_beside_an_off_hand_weapon():
    assert hits("spear --other-end --off-hand bite --dice 19,6,2") == [6]


@pytest.mark.rule("double")
def test_one_end_in_two_hands_rules_out_the_other_for_the_round():
    attack("spear --dice 2 --state s.json")
    assert "new-round" in {note["id"] for note in attack("spear --other-end --dice 2 --state s.json")["notes"]}
    table = pommel.Table.create("fight.pommel", "celesia")
    table.add("a", attack="spear")
    table.add("b", hp=9)
    table.attack("a", "b", dice=[2])
    with pytest.raises(pommel.Illegal, match="only one way"):
        table.attack("a", "b", other_end=True, dice=[2])


@pytest.mark.rule("free-hand")
def test_free_hand():
    def allowed(weapons):
        return json_of(f"check celesia {weapons}")["allowed"]

    assert allowed("mace gauntlet") and allowed("cestus gauntlet")
    assert not allowed("glaive gauntlet") and not allowed("cestus gauntlet gauntlet")
    assert "cannot be disarmed" in refused("maneuver --maneuver disarm --target-weapon cestus", "resolve")
    casting = "skill gauntlet --skill concentration --spell-level 3 --dice"
    assert [resolve(f"{casting} {die}")["outcome"] for die in (12, 13)] == ["failure", "success"]


@pytest.mark.rule("melee")
@pytest.mark.usefixtures("own_weapons")
def test_melee():
    assert damage("'halfling slingstaff' --melee --str 3 --wis 5 --dice 15,4") == 4 + 3
    assert "lacks the Melee trait" in refused("sling --melee")
    assert item(attack(f"'bayonet bow' {OWN} --melee --dice 2"))["loaded"] == 0


@pytest.mark.rule("monk")
def test_monk():
    assert bonus("kama --monk-ability") == 0
    assert "--overrule monk" in refused("katana --monk-ability")


@pytest.mark.rule("racial")
@pytest.mark.parametrize(("race", "expected"), [("Dwarf", 0), ("elf", -4)])
def test_racial(race, expected):
    assert bonus(f"'dwarven waraxe' --proficiencies simple --race {race}") == expected


@pytest.mark.rule("thrown")
def test_thrown():
    assert (d20s("trident --thrown"), bonus("trident --thrown --distance 21 --wis 3")) == (0, 1)
    assert attack("dagger --thrown --dice 19,15 --state s.json")["outcome"] == "critical"
    assert "has been thrown" in refused("dagger --state s.json")
    assert item(resolve("recover dagger --state s.json"))["loaded"] == 1
