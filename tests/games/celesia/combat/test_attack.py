"""The attack roll, damage, size and the turn."""

import pytest

from tests.games.celesia.asking import (
    acts,
    attack,
    bonus,
    bonuses,
    card,
    conditions,
    d20s,
    damage,
    dc,
    effect,
    item,
    odds,
    refused,
    resolve,
    tallies,
    totals,
)
from tests.support.shell import json_of

ABILITIES = "--str 3 --dex 5 --wis 7"


@pytest.mark.rule("attack-roll")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (f"mace --bab 20 {ABILITIES}", 28),
        (f"dagger --thrown {ABILITIES}", 15),
        (f"crossbow {ABILITIES}", 12),
        (f"revolver {ABILITIES}", 12),
        ("mace --attack-bonus -3", -3),
        ("bite --size fine", 8),
        ("bite --size diminutive", 4),
        ("bite --size tiny", 2),
        ("bite --size small", 1),
        ("bite --size large", -1),
        ("bite --size huge", -2),
        ("bite --size gargantuan", -4),
        ("bite --size colossal", -8),
    ],
)
def test_attack_bonus(arguments, expected):
    assert bonus(arguments) == expected


@pytest.mark.rule("attack-roll")
@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ("--dice 14", "miss"),
        ("--dice 15,1", "hit"),
        ("--bab 30 --dice 1", "miss"),
        ("--defense 40 --dice 20,19,1", "hit"),
    ],
)
def test_ties_hit_and_natural_rolls_decide(arguments, outcome):
    assert attack(f"mace {arguments}")["outcome"] == outcome


@pytest.mark.rule("advantage")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("mace --charging", 2),
        ("mace --flanked --prone --helpless", 4),
        ("mace --flanked --defensively", 0),
        ("mace --into-melee", 0),
        ("mace --advantage 1 --disadvantage 3", -3),
        ("bow --prone --into-melee", -3),
        ("bow --helpless", 0),
    ],
)
def test_advantage_and_disadvantage_cancel_in_pairs(arguments, expected):
    assert d20s(arguments) == expected


def test_the_kept_die_is_the_natural_roll():
    assert attack("mace --advantage 1 --dice 1,20,2,15")["outcome"] == "critical"
    assert attack("mace --bab 30 --disadvantage 1 --dice 20,1")["outcome"] == "miss"


@pytest.mark.rule("margin")
@pytest.mark.parametrize(("dice", "expected"), [("4,1", 1 + 2), ("5,1,2", 3 + 2), ("15,1,2,3", 6 + 2)])
def test_each_ten_over_rolls_the_dice_again(dice, expected):
    assert damage(f"mace --bab 18 --str 2 --dice {dice}") == expected


@pytest.mark.rule("critical")
@pytest.mark.parametrize(
    ("arguments", "outcome", "expected"),
    [
        ("rapier --dice 17,4", "hit", 4),
        ("rapier --dice 18,14,4", "hit", 4),
        ("rapier --dice 18,15", "critical", 12),
        ("rapier --defense 19 --dice 18", "miss", 0),
        ("rapier --bab 14 --defense 25 --dice 18,1,4", "hit", 4),
        ("scythe --str 2 --dice 20,15", "critical", 8 * 4 + 3),
        ("rapier --damage-dice 2d6 --damage-bonus 1 --dice 18,15", "critical", 12 + 12 + 1),
        ("rapier --bab 4 --dice 18,19", "critical", 12),
    ],
)
def test_criticals(arguments, outcome, expected):
    result = attack(arguments)
    assert (result["outcome"], result["damage"]) == (outcome, expected)


@pytest.mark.rule("minimum-damage")
@pytest.mark.parametrize(("arguments", "expected"), [("17,3", (1, 0)), ("17,2", (1, 1)), ("17,1 --armor 1", (0, 0))])
def test_a_feeble_hit_deals_one_nonlethal_before_reduction(arguments, expected):
    result = attack(f"mace --str -2 --dice {arguments}")
    assert (result["damage"], result["nonlethal"]) == expected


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


@pytest.mark.rule("range")
@pytest.mark.parametrize(
    ("weapon", "increment", "most"),
    [("javelin", 30, 5), ("'musket, flintlock'", 40, 5), ("bow", 120, 10), ("revolver", 20, 10)],
)
def test_range(weapon, increment, most):
    penalties = [bonus(f"{weapon} --distance {feet}") for feet in (increment, increment + 1, increment * most)]
    assert penalties == [0, -2, 2 - 2 * most]
    assert "--overrule range" in refused(f"{weapon} --distance {increment * most + 1}")
    assert bonus(f"{weapon} --distance {increment * most + 1} --overrule range") == -2 * most


@pytest.mark.rule("proficiency")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("katana --no-proficient", -4),
        ("katana --proficiencies simple", -4),
        ("katana --proficiencies simple,Martial", 0),
        ("'composite bow' --proficiencies 'simple,composite bow'", 0),
        ("sai --proficiencies simple,martial", -4),
    ],
)
def test_proficiency(arguments, expected):
    assert bonus(arguments) == expected


@pytest.mark.rule("quality", "potency")
@pytest.mark.parametrize(
    ("arguments", "to_hit", "dealt"),
    [
        ("--quality poor", -1, 3),
        ("--quality expert", 1, 3),
        ("--quality master", 2, 3),
        ("--quality legendary", 3, 3),
        ("--potency 2 --quality expert", 2, 5),
        ("--potency 1 --quality legendary", 3, 4),
        ("--potency 1 --dr 5/magic", 1, 4),
    ],
)
def test_quality_and_potency(arguments, to_hit, dealt):
    swing = f"mace {arguments} --dice 16,3"
    assert (bonus(swing), damage(swing)) == (to_hit, dealt)


@pytest.mark.rule("quality", on_card=True)
@pytest.mark.parametrize(
    ("quality", "price"), [("poor", "25"), ("expert", "500"), ("master", "1,250"), ("legendary", "5,000")]
)
def test_quality_sets_the_price(quality, price):
    assert card(f"katana --quality {quality}")["Price"] == f"{price} gp"


@pytest.mark.rule("poor-quality")
@pytest.mark.parametrize(
    ("arguments", "wear"), [("--dice 2", None), ("--dice 1", "broken"), ("--broken --dice 1,9", "destroyed")]
)
def test_a_natural_one_wears_a_poor_weapon(arguments, wear):
    assert item(attack(f"mace --quality poor {arguments}")).get("wear") == wear


def test_a_destroyed_weapon_ends_the_turn_and_attacks_no_more():
    assert len(tallies(attack("mace --quality poor --turn --dice 1,1,9 --state s.json"), "attack")) == 2
    assert "destroyed" in refused("mace --state s.json")
    assert "past repair" in refused("repair mace --state s.json", "resolve")


@pytest.mark.rule("broken")
def test_a_broken_weapon():
    assert d20s("rapier --broken") == -2
    assert damage("rapier --broken --dice 19,19,6") == 4
    assert damage("scythe --broken --dice 20,20,15,15") == 8 * 2 - 2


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


@pytest.mark.rule("wielding")
@pytest.mark.parametrize(
    "arguments",
    [
        "glaive --grip one",
        "glaive --hands 1",
        "mace --size small --grip one",
        "glaive --off-hand dagger",
        "glaive --off-hand 'unarmed strike'",
        "dagger --off-hand glaive",
        "katana --grip two --off-hand dagger",
    ],
)
def test_too_few_hands(arguments):
    assert "--overrule wielding" in refused(arguments)


def test_enough_hands():
    assert bonus("glaive --size large --grip one") == -1
    assert bonuses("glaive --hands 3 --off-hand dagger") == [-4, -8]
    assert json_of("check celesia mace dagger")["allowed"]
    assert not json_of("check celesia glaive dagger")["allowed"]


@pytest.mark.rule("oversized")
@pytest.mark.parametrize(
    ("size", "penalty", "reach"),
    [("large", 0, 5), ("huge", -2, 10), ("gargantuan", -4, 10), ("colossal", -6, 15)],
)
def test_oversized_weapons(size, penalty, reach):
    assert bonus(f"mace --weapon-size {size} --distance {reach}") == penalty
    assert f"reaches {reach} ft." in refused(f"mace --weapon-size {size} --distance {reach + 1}")


@pytest.mark.rule("light-weapon")
def test_only_light_weapons_work_in_a_grapple():
    assert bonus("kama --grappling") == bonus("'unarmed strike' --grappling") == 0
    assert "light weapon" in refused("mace --grappling")
    resolve("maneuver --maneuver grapple --dice 15 --state s.json")
    assert "light weapon" in refused("mace --state s.json")
    assert bonus("sibat --state s.json") == 0


@pytest.mark.rule("two-handed-ranged")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("blowgun --grip two", 2),
        ("revolver --grip two", 2),
        ("revolver", 0),
        ("rifle", 0),
        ("mace --grip two", 0),
    ],
)
def test_two_hands_steady_a_ranged_weapon_that_needs_one(arguments, expected):
    assert bonus(arguments) == expected


@pytest.mark.rule("size-scaling")
def test_the_damage_scale():
    sizes = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
    dice = [card(f"'heavy steel shield' --weapon-size {size}")["Damage"].split()[0] for size in sizes]
    assert dice == ["0", "1", "1d2", "1d3", "1d4", "1d6", "2d4", "3d4", "4d4"]
    assert damage("mace --weapon-size large --dice 15,4,4") == 8


@pytest.mark.rule("size-scaling", on_card=True)
@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("tiny", ("3.75 gp", "0.375 lb.", "40 ft. increments")),
        ("medium", ("15 gp", "1.5 lb.", "120 ft. increments")),
        ("gargantuan", ("120 gp", "12 lb.", "240 ft. increments")),
    ],
)
def test_scaling_price_weight_and_range(size, expected):
    shown = card(f"bow --weapon-size {size}")
    assert (shown["Price"], shown["Weight"], shown["Range"]) == expected


@pytest.mark.rule("turn")
@pytest.mark.parametrize(
    ("arguments", "attacks"),
    [
        ("mace", 3),
        ("mace --haste", 4),
        ("mace --charging", 2),
        ("mace --plan move,attack", 1),
        ("bow", 3),
        ("sling", 3),
        ("crossbow", 2),
        ("'hand crossbow' --rapid-reload", 3),
        ("'repeating crossbow'", 3),
        ("'repeating crossbow' --loaded 0", 1),
        ("'repeating crossbow' --loaded 0 --rapid-reload", 2),
        ("javelin", 2),
        ("dart", 3),
        ("shuriken --thrown", 3),
        ("shuriken --thrown --spares 2", 2),
    ],
)
def test_attacks_in_a_turn_are_all_at_the_same_bonus(arguments, attacks):
    assert bonuses(f"{arguments} --turn") == [0] * attacks


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mace --plan charge,attack,attack", "takes 4 acts"),
        ("bow --charging", "melee attack"),
        ("mace --plan load", "needs no loading"),
        ("mace --plan multiweapon", "--off-hand"),
        ("mace --off-hand dagger --plan multiweapon,multiweapon", "once a turn"),
        ("bow --opportunity", "melee attack"),
        ("mace --opportunity --charging", "--charging is part of it"),
        ("mace --opportunity --plan attack,attack", "--plan is part of it"),
        ("spear --double --other-end", "cannot go with --other-end"),
        ("spear --double --off-hand bite", "cannot go with --off-hand"),
        ("trident --braced --thrown", "in melee"),
        ("bow --thrown", "cannot be thrown"),
        ("mace --plan parry", "not one of"),
    ],
)
def test_turns_that_cannot_be_played(arguments, message):
    assert message in refused(arguments)


@pytest.mark.rule("multiweapon")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--off-hand club", [-6, -10]),
        ("--off-hand dagger", [-4, -8]),
        ("--off-hand club --two-weapon-feat", [-4, -4]),
        ("--off-hand dagger --two-weapon-feat", [-2, -2]),
        ("--off-hand dagger --turn", [-4, -8, 0, 0]),
        ("--off-hand dagger --plan attack,off-hand,multiweapon", [0, 0, -4, -8]),
        ("--quality master --off-hand 'dagger --quality expert'", [-2, -7]),
        ("--quality master --off-hand dagger", [-2, -8]),
    ],
)
def test_multiweapon_penalties(arguments, expected):
    assert bonuses(f"mace {arguments}") == expected


def test_each_hand_keeps_its_own_damage():
    turn = attack("katana --damage-type P --off-hand club --str 4 --defense 12 --turn --dice 15,1,1,19,1,15,1,1,2")
    assert totals(turn, "damage") == [2 + 4, 1 + 2, 2 + 4]


def test_a_plan_has_the_odds_of_its_attacks():
    rogue = "--bab 4 --str 2 --dex 4 --defense 18"
    main, off = odds(f"rapier {rogue} --attack-bonus -4"), odds(f"hanbo {rogue} --grip off --attack-bonus -8")
    pair = odds(f"rapier {rogue} --off-hand hanbo")["mean"]
    planned = odds(f"rapier {rogue} --off-hand hanbo --plan multiweapon,attack,attack")["mean"]
    assert pair == pytest.approx(main["mean"] + off["mean"])
    assert planned == pytest.approx(pair + 2 * odds(f"rapier {rogue}")["mean"])


def test_a_plan_loads_the_hand_that_needs_it():
    turn = attack("rapier --off-hand 'hand crossbow' --plan multiweapon,load,off-hand --dice 2,2,2")
    assert totals(turn, "attack") == [-2, -6, 2]


def test_the_off_hand_waits_when_the_main_hand_throws_the_last_one():
    assert bonuses("dart --spares 1 --off-hand dart --turn") == [-4]


@pytest.mark.rule("natural-attacks")
@pytest.mark.parametrize(
    ("arguments", "attacks"),
    [
        ("bite", 1),
        ("claw --natural-attacks 2", 2),
        ("claw --natural-attacks 2 --off-hand same", 2),
        ("'2 claws +0 (1d4)' --natural-attacks 1", 1),
        ("bite --haste", 2),
        ("bite --off-hand claw --haste --plan attack,off-hand,multiweapon", 3),
        ("'unarmed strike'", 3),
    ],
)
def test_natural_attacks_in_a_turn(arguments, attacks):
    assert len(bonuses(f"{arguments} --turn")) == attacks


@pytest.mark.rule("natural-attacks")
def test_natural_attacks_count_as_two_hands_and_unarmed_strikes_as_one():
    assert damage("bite --str 4 --dr '5/bludgeoning and slashing' --dice 15,1") == 1 + 6
    assert damage("bite --size large --dice 16,4,4") == 8
    assert damage("'unarmed strike' --str 4 --dice 15,1") == 1 + 4
    assert "one hand" in refused("'unarmed strike' --grip two")


@pytest.mark.rule("natural-opportunity")
def test_an_attack_of_opportunity_neither_needs_nor_takes_a_natural_attacks_use():
    assert "attack" not in attack("bite --dice 2 --state used.json")["next"]
    used = attack("bite --opportunity --dice 2 --state used.json")
    assert "new-round" not in {note["id"] for note in used["notes"]}
    attack("bite --opportunity --dice 2 --state fresh.json")
    assert attack("bite --dice 2 --state fresh.json")["state"]["actor"]["turn"]["reacted"]


@pytest.mark.rule("natural-multiweapon")
def test_natural_attacks_in_a_multiweapon_action():
    both = attack("bite --off-hand gore --str 5 --dex -1 --turn --dice 15,2,19,2")
    assert (totals(both, "attack"), totals(both, "damage")) == ([15, 15], [2 + 5 - 1, 2 + 2 - 1])
    assert bonuses("glaive --off-hand bite --turn") == [-4, -8, 0, 0]


@pytest.mark.rule("coup-de-grace", "deadly")
@pytest.mark.parametrize(
    ("weapon", "save", "expected", "outcome"),
    [("rapier", 15, 25, "survived"), ("rapier", 14, 25, "killed"), ("wakizashi", 18, 29, "killed")],
)
def test_coup_de_grace(weapon, save, expected, outcome):
    blow = resolve(f"coup-de-grace {weapon} --str 3 --fortitude 10 --dice {save}")
    assert (blow["damage"], dc(blow, "coup-de-grace"), blow["outcome"], acts(blow)) == (
        15,
        expected,
        outcome,
        3,
    )


@pytest.mark.rule("coup-de-grace")
@pytest.mark.parametrize(
    ("arguments", "outcome", "left"),
    [
        ("'unarmed strike' --str 3 --fortitude 8 --dice 2", "knocked out", {"unconscious"}),
        ("'unarmed strike' --str 3 --fortitude 8 --dice 11", "survived", set()),
        ("revolver --ammo rubber --dice 2", "knocked out", {"unconscious"}),
        ("'sap +3 (1d6+1 nonlethal)' --dice 2", "knocked out", {"unconscious"}),
        ("kunai --str -8 --dice 2", "knocked out", {"unconscious"}),
        ("kunai --str -7 --dice 2", "killed", {"dead"}),
        ("'holy water'", "survived", set()),
    ],
)
def test_only_lethal_damage_makes_a_coup_de_grace_kill(arguments, outcome, left):
    blow = resolve(f"coup-de-grace {arguments}")
    assert (blow["outcome"], conditions(blow)) == (outcome, left)


def test_a_target_knocked_out_is_down_and_helpless():
    assert resolve("coup-de-grace 'unarmed strike' --hp 100 --dice 2 --state s.json")["hp_left"] == 0
    assert d20s("mace --state s.json") == 2


def test_a_target_killed_outright_is_down_whatever_its_hit_points():
    resolve("coup-de-grace rapier --hp 100 --dice 2 --state s.json")
    assert "nothing to kill" in refused("rapier --state s.json", "odds")


@pytest.mark.rule("maneuver")
@pytest.mark.parametrize(
    ("maneuver", "cost"),
    [
        ("bull-rush", 1),
        ("disarm", 1),
        ("sunder", 1),
        ("trip", 1),
        ("drag", 2),
        ("grapple", 2),
        ("reposition", 2),
    ],
)
def test_maneuvers(maneuver, cost):
    tried = f"maneuver --maneuver {maneuver} --bab 2 --str 3 --dex 1 --size large --maneuver-defense 20"
    assert [resolve(f"{tried} --dice {die}")["outcome"] for die in (12, 13)] == ["failure", "success"]
    assert acts(resolve(f"{tried} --dice 13")) == cost


@pytest.mark.rule("maneuver")
@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ("trip --dice 6", "failure"),
        ("trip --dice 5", "turned"),
        ("disarm --dice 5", "turned"),
        ("drag --dice 5", "failure"),
    ],
)
def test_failing_by_ten(arguments, outcome):
    assert resolve(f"maneuver --maneuver {arguments}")["outcome"] == outcome


@pytest.mark.rule("conditions")
def test_bleed_passes_armor_does_not_stack_and_lasts():
    second = attack("dagger --armor 9 --turn --dice 19,15,19,15,2 --state s.json")
    assert "does not stack" in effect(second, "group-knife")
    assert [resolve(f"end-turn --armor 9 --dice {die} --state s.json")["damage"] for die in (3, 4)] == [3, 4]


@pytest.mark.rule("conditions")
def test_flat_footed_defense():
    def against(arguments):
        return tallies(attack(f"mace {arguments} --dice 2"), "attack")[0]["against"]

    assert against("--flat-footed") == against("--flat-footed-defense 11") == 15
    assert against("--flat-footed --flat-footed-defense 11") == 11


@pytest.mark.rule("conditions", through="group-brawling")
@pytest.mark.parametrize(("arguments", "slowed"), [("50 --dice 20,15,1", True), ("-9 --dice 20,15,20", False)])
def test_natural_rolls_decide_saves(arguments, slowed):
    assert ("slowed" in conditions(attack(f"gauntlet --fortitude {arguments}"))) is slowed
