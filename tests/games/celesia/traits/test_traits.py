"""Each weapon trait."""

from pathlib import Path

import pytest

import pommel
from tests.games.celesia.asking import (
    acts,
    attack,
    bonus,
    bonuses,
    conditions,
    d20s,
    damage,
    effect,
    item,
    odds,
    refused,
    resolve,
    tallies,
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


def defense_after(result, arguments="mace"):
    """The DV that the wielder of that result now has, where it would have had 15."""
    state = result["state"] | {"actor": {}, "target": result["state"]["actor"]}
    reply = pommel.attack("celesia", arguments, state=state, dice=[2])
    return reply.events[0].tallies[0].against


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


@pytest.mark.rule("blocking")
def test_blocking_is_a_shield_bonus_for_fighting_defensively():
    blocked = attack("tonfa --defensively --dice 2,2")
    assert [defense_after(blocked, reply) for reply in ("mace", "mace --shield 2", "revolver")] == [
        16,
        15,
        15,
    ]
    assert defense_after(attack("tonfa --dice 2")) == defense_after(attack("mace --defensively --dice 2,2")) == 15


@pytest.mark.rule("brace")
def test_brace_doubles_the_first_hit_on_a_charger():
    assert hits("trident --braced --str 1 --armor 2 --turn --dice 2,15,2,2,15,2,2") == [8, 3]
    assert "lacks the Brace trait" in refused("mace --braced")


@pytest.mark.rule("brace")
@pytest.mark.parametrize(
    ("turns", "flag", "dealt"), [(1, "--target-charging", 8), (1, "", 4), (2, "--target-charging", 4)]
)
def test_a_brace_lasts_until_the_next_turn_ends(turns, flag, dealt):
    assert acts(resolve("brace trident --state s.json")) == 1
    for _ in range(turns):
        resolve("end-turn --state s.json")
    assert damage(f"trident {flag} --dice 15,2,2 --state s.json") == dealt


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


@pytest.mark.rule("concealable", "distracting")
@pytest.mark.parametrize(("weapon", "skill"), [("kerambit", "conceal"), ("'fighting fan'", "feint")])
def test_skill_bonuses(weapon, skill):
    tried = f"--skill {skill} --modifier 3 --dc 15 --dice 10"
    assert [resolve(f"skill {each} {tried}")["outcome"] for each in (weapon, "mace")] == [
        "success",
        "failure",
    ]


@pytest.mark.rule("performance")
@pytest.mark.usefixtures("own_weapons")
def test_performance():
    assert totals(resolve(f"skill foil {OWN} --skill performance --dc 15 --dice 10"), "performance") == [12]


@pytest.mark.rule("parry")
@pytest.mark.usefixtures("own_weapons")
def test_parry():
    guard = resolve(f"parry foil {OWN} --state s.json")
    assert (acts(guard), defense_after(guard)) == (1, 16)
    assert defense_after(resolve("end-turn --state s.json")) == 15
    assert "lacks the Parry trait" in refused("parry rapier", "resolve")


@pytest.mark.rule("disarm", "shove", "sunder")
@pytest.mark.parametrize(
    ("weapon", "maneuver", "added"),
    [("rapier", "disarm", 2), ("mace", "bull-rush", 2), ("mace", "sunder", 2), ("mace", "disarm", 0)],
)
def test_maneuver_bonuses(weapon, maneuver, added):
    assert totals(resolve(f"maneuver {weapon} --maneuver {maneuver} --dice 10"), maneuver) == [10 + added]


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


@pytest.mark.rule("drag", "grapple", "reposition")
@pytest.mark.parametrize(
    ("weapon", "maneuver"), [("warpick", "drag"), ("kumade", "grapple"), ("guisarme", "reposition")]
)
def test_a_critical_allows_a_free_maneuver(weapon, maneuver):
    assert not effect(attack(f"{weapon} --dice 15 --seed 1"), maneuver)
    assert "free action" in effect(attack(f"{weapon} --dice 20,15 --state s.json"), maneuver)
    free = resolve(f"maneuver {weapon} --dice 15 --state s.json")
    assert (totals(free, maneuver), acts(free)) == ([15], 1)


@pytest.mark.rule("fatal")
def test_fatal():
    assert damage("morningstar --dice 15,6") == 6
    assert damage("morningstar --dice 20,15") == 10 * 2 + 10
    assert damage("morningstar --bab 5 --dice 20,15,9") == 10 * 2 + 10 + 9


@pytest.mark.rule("forceful")
def test_forceful():
    assert hits("tetsubo --haste --turn --dice 15,1,1,15,1,1,15,1,1,15,1,1") == [2, 4, 6, 6]
    assert hits("tetsubo --turn --dice 2,15,1,1,2 --state s.json") == [4]
    assert hits("tetsubo --opportunity --dice 15,1,1 --state s.json") == [2]
    assert hits("tetsubo --dice 15,1,1 --state s.json") == [2]


@pytest.mark.rule("free-hand")
def test_free_hand():
    def allowed(weapons):
        return json_of(f"check celesia {weapons}")["allowed"]

    assert allowed("mace gauntlet") and allowed("cestus gauntlet")
    assert not allowed("glaive gauntlet") and not allowed("cestus gauntlet gauntlet")
    assert "cannot be disarmed" in refused("maneuver --maneuver disarm --target-weapon cestus", "resolve")
    casting = "skill gauntlet --skill concentration --spell-level 3 --dice"
    assert [resolve(f"{casting} {die}")["outcome"] for die in (12, 13)] == ["failure", "success"]


@pytest.mark.rule("knockdown")
def test_knockdown():
    assert conditions(attack("'orc skull ram' --dice 20,15")) == {"prone"}
    assert not conditions(attack("'orc skull ram' --dice 15,1,1"))
    attack("'double-barreled shotgun' --dice 20,15 --state s.json")
    assert d20s("'double-barreled shotgun' --state s.json") == -2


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


@pytest.mark.rule("racial")
@pytest.mark.parametrize(("race", "expected"), [("Dwarf", 0), ("elf", -4)])
def test_racial(race, expected):
    assert bonus(f"'dwarven waraxe' --proficiencies simple --race {race}") == expected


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


@pytest.mark.rule("sweep")
def test_sweep():
    assert bonus("battleaxe --attacked-another") == 1
    swings = [bonus(f"battleaxe --target-name {name} --dice 2 --state s.json") for name in ("orc", "orc", "wolf")]
    assert swings == [0, 0, 1]


@pytest.mark.rule("thrown")
def test_thrown():
    assert (d20s("trident --thrown"), bonus("trident --thrown --distance 21 --wis 3")) == (0, 1)
    assert attack("dagger --thrown --dice 19,15 --state s.json")["outcome"] == "critical"
    assert "has been thrown" in refused("dagger --state s.json")
    assert item(resolve("recover dagger --state s.json"))["loaded"] == 1


@pytest.mark.rule("trip")
def test_trip():
    trip = "maneuver sickle --maneuver trip --dice"
    assert conditions(resolve(f"{trip} 15")) == {"prone"}
    assert "drops Sickle" in effect(resolve(f"{trip} 5"), "trip")
    assert not conditions(resolve(f"{trip} 5"), "actor")
    assert conditions(resolve(f"{trip} 5 --keep-weapon"), "actor") == {"prone"}
    assert "lacks the Trip trait" in refused("maneuver mace --maneuver trip", "resolve")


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
