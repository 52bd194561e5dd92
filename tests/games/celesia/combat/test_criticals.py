"""What each weapon group's critical does."""

import pytest

from tests.games.celesia.asking import (
    attack,
    card,
    conditions,
    damage,
    dc,
    effect,
    harm,
    names,
    odds,
    refused,
    resolve,
    tallies,
)

CRITICAL = "--dice 20,15"


@pytest.mark.rule("group-axe")
@pytest.mark.parametrize(
    ("other", "dice", "taken"),
    [
        ("defense=22", ",3,4", {1: 7}),
        ("defense=23", "", {}),
        ("armor=2", ",3,4", {1: 5}),
        ("distance=10", "", {}),
    ],
)
def test_an_axe_carries_its_dice_alone_to_a_neighbor(other, dice, taken):
    assert harm(attack(f"battleaxe --str 3 --also {other} {CRITICAL}{dice}")) == {0: 27} | taken


@pytest.mark.parametrize(("feet", "taken"), [(5, {}), (10, {1: 3})])
def test_an_axe_reaches_only_a_creature_beside_its_target(feet, taken):
    swing = f"bardiche --size large --bab 1 --distance 15 --also distance={feet} {CRITICAL}{',1,1,1' * len(taken)}"
    assert harm(attack(swing)) == {0: 24} | taken


def test_a_flat_footed_neighbor_has_its_lower_defense():
    neighbor = "'defense=30 flat-footed flat-footed-defense=12'"
    assert harm(attack(f"battleaxe --also {neighbor} {CRITICAL},3,4")) == {0: 24, 1: 7}


def test_without_a_neighbor_the_gm_gets_the_figures():
    assert "2d4 if its DV is below 23" in effect(attack(f"battleaxe --str 3 {CRITICAL}"), "group-axe")


def test_the_odds_report_a_neighbors_damage_apart():
    result = odds("battleaxe --also name=goblin")
    assert result["bystanders"] == {"goblin": pytest.approx(0.05 * 0.3 * 5)}
    assert result["mean"] == pytest.approx(odds("battleaxe")["mean"])


@pytest.mark.rule("group-firearm")
@pytest.mark.parametrize(
    ("others", "dice", "taken"),
    [
        ("'distance=20 defense=19'", ",1,2,3", {1: 6}),
        ("'distance=20 defense=20'", "", {}),
        ("'distance=20 defense=22 shield=3 armor=9'", ",1,2,3", {1: 6}),
        ("distance=25", "", {}),
        ("distance=5", "", {}),
        ("distance=20 --also distance=15", ",1,2,3", {2: 6}),
        ("distance=20 --also 'distance=15 defense=30'", "", {}),
    ],
)
def test_a_bullet_carries_on_to_the_next_creature_in_line(others, dice, taken):
    assert harm(attack(f"revolver --distance 10 --also {others} {CRITICAL}{dice}")) == {0: 48} | taken


@pytest.mark.rule("group-bow")
def test_a_bow_pins_its_target_until_it_pulls_free():
    assert dc(attack(f"bow {CRITICAL}"), "group-bow") == 10
    assert not conditions(attack(f"bow --no-by-surface {CRITICAL}"))
    assert not conditions(attack(f"bow --by-surface --incorporeal {CRITICAL}"))
    assert conditions(attack(f"bow --by-surface {CRITICAL} --state s.json")) == {"immobile"}
    assert conditions(resolve("pull-free --modifier 2 --dice 7 --state s.json")) == {"immobile"}
    assert not conditions(resolve("pull-free --modifier 2 --dice 8 --state s.json"))


@pytest.mark.rule("group-bow")
def test_bows_take_two_hands_at_any_size():
    assert "--overrule group-bow" in refused("bow --weapon-size small --grip one")


@pytest.mark.rule("group-brawling", "group-sling")
@pytest.mark.parametrize(
    ("weapon", "rule"), [("gauntlet", "group-brawling"), ("bite", "group-brawling"), ("sling", "group-sling")]
)
def test_a_save_against_the_confirmation_roll_or_slowed(weapon, rule):
    hit = f"{weapon} --bab 2 --dice 20,16"
    assert dc(attack(f"{hit},2"), rule) == 18
    assert [conditions(attack(f"{hit},{die}")) for die in (17, 18)] == [{"slowed"}, set()]
    assert conditions(attack(f"{hit},14 --fortitude 3")) == {"slowed"}
    assert not conditions(attack(f"{hit},15 --fortitude 3"))


@pytest.mark.rule("group-flail", "group-hammer", "group-spear", "group-sword")
@pytest.mark.parametrize(
    ("arguments", "condition", "rounds"),
    [
        (f"flail {CRITICAL}", "prone", 1),
        (f"warhammer {CRITICAL}", "prone", 1),
        (f"trident {CRITICAL}", "enfeebled", 1),
        (f"katana {CRITICAL}", "flat-footed", 1),
        (f"sling --fortitude 0 {CRITICAL},2", "slowed", 1),
        (f"gauntlet --fortitude 0 {CRITICAL},2", "slowed", 2),
    ],
)
def test_conditions_and_how_long_they_last(arguments, condition, rounds):
    results = [
        attack(f"{arguments} --state s.json"),
        *(resolve("end-turn --state s.json") for _ in range(rounds)),
    ]
    assert list(map(conditions, results)) == [{condition}] * rounds + [set()]


def test_what_a_critical_does_holds_for_the_rest_of_the_turn():
    flail = tallies(attack("flail --turn --dice 20,15,2,3,4,5"), "attack")
    assert [roll["total"] for roll in flail] == [20, 3, 5]
    sword = tallies(attack("katana --flat-footed-defense 11 --turn --dice 20,15,2,2"), "attack")
    assert [roll["against"] for roll in sword] == [15, 11, 11]


@pytest.mark.rule("group-club", "group-polearm", "group-shield")
@pytest.mark.parametrize(
    ("arguments", "rule", "words"),
    [
        ("club", "group-club", "back 10 ft."),
        ("club --short-knockback", "group-club", "back 5 ft."),
        ("naginata", "group-polearm", "moved 5 ft."),
        ("'heavy steel shield'", "group-shield", "back 5 ft."),
    ],
)
def test_forced_movement(arguments, rule, words):
    assert words in effect(attack(f"{arguments} {CRITICAL}"), rule)


@pytest.mark.rule("group-dart", "group-knife")
@pytest.mark.parametrize("weapon", ["dart", "kunai"])
@pytest.mark.parametrize(
    ("make", "added"),
    [("", 0), ("--quality poor", 0), ("--quality master --potency 1", 2), ("--potency 3", 3)],
)
def test_bleed_adds_the_item_bonus(weapon, make, added):
    attack(f"{weapon} {make} --dice 20,16 --state s.json")
    assert resolve("end-turn --dice 2 --state s.json")["damage"] == 2 + added


def test_bleed_is_no_part_of_the_hit():
    assert damage(f"kunai {CRITICAL}") == 8
    assert odds("kunai")["lingering"] == pytest.approx(0.05 * 0.3 * 2.5)


@pytest.mark.rule("group-pick")
def test_a_pick_adds_one_for_every_die():
    assert damage(f"warpick {CRITICAL}") == 6 * 4 + 4
    assert damage(f"warpick --bab 5 {CRITICAL},2") == 6 * 4 + 2 + 5
    assert damage("warpick --dice 15,2") == 2


@pytest.mark.rule("group-monk", "group-thrown", on_card=True)
def test_special_groups():
    assert names("--type monk") == names("--trait monk") > {"Sai", "Quarterstaff", "Unarmed strike"}
    assert names("--type thrown") == names("--trait thrown") > {"Dart", "Lungchuan tamo", "Spear"}
    assert card("shuriken")["Special group"] == "monk | thrown"
    assert [each["rule"] for each in attack(f"shuriken {CRITICAL}")["effects"]] == ["group-dart"]
