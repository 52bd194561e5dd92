"""Firearms, ammunition, powder and splash weapons."""

import pytest

import pommel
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
    harm,
    item,
    odds,
    refused,
    resolve,
    state_of,
    tallies,
)

MUSKET, PISTOL = "'flintlock musket'", "'flintlock pistol'"


@pytest.mark.rule("firearm-penetration")
@pytest.mark.parametrize(
    ("arguments", "defense", "dealt"),
    [
        (f"{MUSKET} --distance 40", 12, 12),
        (f"{MUSKET} --distance 41", 15, 7),
        ("revolver --distance 100 --bab 8", 12, 12),
        ("revolver --distance 101 --bab 8", 15, 7),
        ("revolver --magic-armor 2", 12, 10),
        ("revolver --dr 4", 12, 8),
    ],
)
def test_firearms_pass_armor_and_shields_when_near(arguments, defense, dealt):
    shot = attack(f"{arguments} --armor 5 --shield 'light steel shield' --dice 18,4,4,4")
    assert (tallies(shot, "attack")[0]["against"], shot["damage"]) == (defense, dealt)


@pytest.mark.rule("damage-reduction", "firearm-penetration")
@pytest.mark.parametrize(
    ("arguments", "stopped"),
    [
        ("revolver --dr 5/armor", 0),
        ("revolver --dr 5/armor --magic-armor 2", 2),
        ("revolver --dr 5/armor --distance 101 --bab 8", 5),
        ("lance --dr 5/armor,3/bludgeoning", 8),
        ("lance --dr 5/armor --material adamantine", 0),
    ],
)
def test_armor_written_among_other_reduction_is_armor(arguments, stopped):
    assert damage(f"{arguments} --dice 18,4,4,4") == 12 - stopped


@pytest.mark.rule("misfire")
@pytest.mark.parametrize(
    ("arguments", "highest"),
    [
        ("revolver", 1),
        ("'sawed-off shotgun'", 3),
        ("revolver --broken", 5),
        ("revolver --broken --gun-training", 3),
    ],
)
def test_misfire_values(arguments, highest):
    def shot(face):
        dice = f"{face},{face}" if "--broken" in arguments else face
        return attack(f"{arguments} --bab 14 --dice {dice} --seed 1")

    assert (shot(highest)["outcome"], item(shot(highest))["wear"]) == ("misfire", "broken")
    assert shot(highest + 1)["outcome"] == "hit"


@pytest.mark.rule("misfire", through="critical")
def test_a_confirmation_cannot_misfire():
    shot = attack(f"{MUSKET} --bab 13 --dice 20,2,1,1,1")
    assert (shot["outcome"], item(shot).get("wear")) == ("critical", None)


@pytest.mark.rule("explosion")
@pytest.mark.parametrize(
    ("arguments", "wear", "taken"),
    [
        ("--dice 6,6,11,4,4,4", "destroyed", {-1: 13}),
        ("--dice 6,6,12,4,4,4", "destroyed", {-1: 6}),
        ("--dice 6,6,9,4,4,4 --wielder-reflex 3 --wielder-dr 2", "destroyed", {-1: 4}),
        ("--dice 6,6,11,4,4,4 --potency 1", "wrecked", {-1: 14}),
        ("--dice 6,6,11,4,4,4,12 --distance 5 --armor 9", "destroyed", {-1: 13, 0: 6}),
        ("--dice 6,6,11,4,4,4 --distance 10", "destroyed", {-1: 13}),
    ],
)
def test_a_broken_simple_firearm_explodes(arguments, wear, taken):
    """A hit would be 12 on the dice, 3 for Dexterity in two hands and -2 for being broken."""
    blast = attack(f"{MUSKET} --broken --dex 2 {arguments}")
    assert (item(blast)["wear"], harm(blast), dc(blast, "explosion")) == (wear, taken, 12)


@pytest.mark.rule("explosion")
@pytest.mark.parametrize(
    ("arguments", "taken"),
    [
        (f"{MUSKET} --wielder-dr 5/armor --dice 1,1,2,4,4,4", {-1: 10}),
        (f"{MUSKET} --wielder-dr 5/armor,1 --wielder-magic-armor 2 --dice 1,1,2,4,4,4", {-1: 7}),
        (f"{MUSKET} --dr 5/armor --distance 5 --dice 1,1,2,4,4,4,2", {-1: 10, 0: 10}),
        (f"{MUSKET} --damage-bonus 3 --dice 1,1,2,4,4,4", {-1: 13}),
        (f"{MUSKET} --damage-dice '1d6 fire' --wielder-dr 20 --distance 5 --dice 1,1,2,4,4,4,6,20", {-1: 6, 0: 8}),
        ("blunderbuss --ammo pellets --distance 30 --dice 1,1,2,4,4", {-1: 6}),
    ],
)
def test_an_explosion_is_a_hit_at_point_blank(arguments, taken):
    assert harm(attack(f"{arguments} --broken")) == taken


@pytest.mark.rule("explosion")
def test_only_a_wrecked_gun_can_be_restored():
    attack(f"{MUSKET} --broken --potency 1 --dice 1,1,2,1,1,1 --state s.json")
    assert "wrecked" in refused(f"{MUSKET} --state s.json")
    assert "--restore" in refused(f"repair {MUSKET} --state s.json", "resolve")
    assert "wear" not in item(resolve(f"repair {MUSKET} --restore --state s.json"))


def test_an_explosion_can_leave_the_target_alive_for_ever():
    assert odds(f"{MUSKET} --hp 60")["rounds_to_kill"]["never"] > 0.1
    assert odds("revolver --hp 60")["rounds_to_kill"]["never"] == 0


def test_a_repaired_gun_keeps_its_shots():
    assert item(resolve("repair revolver --broken"))["loaded"] == 6


@pytest.mark.rule("firearm-loading")
@pytest.mark.parametrize(
    ("arguments", "cost", "loaded"),
    [
        (PISTOL, 3, 1),
        (f"{PISTOL} --rapid-reload", 2, 1),
        (f"{PISTOL} --ammo paper", 2, 1),
        (f"{PISTOL} --ammo paper --rapid-reload", 1, 1),
        ("pepperbox", 3, 1),
        ("pepperbox --ammo paper --rapid-reload", 3, 3),
        (MUSKET, 3, 0),
        (f"{MUSKET} --rapid-reload", 3, 1),
        (f"{MUSKET} --ammo paper --rapid-reload", 2, 1),
        ("rifle", 1, 1),
        ("revolver", 3, 3),
        ("revolver --rapid-reload --shots 3", 0, 3),
        ("revolver --rapid-reload --shots 4", 1, 4),
        ("revolver --underwater --powder blast --shots 1", 1, 1),
        (f"{PISTOL} --underwater --powder blast --magical-aid", 3, 1),
    ],
)
def test_loading(arguments, cost, loaded):
    result = resolve(f"reload {arguments}")
    assert (acts(result), item(result)["loaded"]) == (cost, loaded)


@pytest.mark.rule("firearm-loading")
def test_a_one_round_load_is_done_as_the_next_turn_starts():
    assert "attack" not in resolve(f"reload {MUSKET} --haste --state s.json")["next"]
    assert item(resolve("end-turn --state s.json"))["loaded"] == 1
    assert "attack" in resolve(f"reload {PISTOL} --haste")["next"]


@pytest.mark.rule("firearm-loading")
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"{PISTOL} --hands 1", "free hand"),
        (f"{PISTOL} --off-hand dagger", "free hand"),
        (f"{PISTOL} --underwater --powder blast", "under water"),
        ("revolver --loaded 6", "needs no loading"),
        ("revolver --loaded 7", "6 at most"),
        ("revolver --spares 0", "left"),
        ("mace", "neither shot"),
    ],
)
def test_loads_that_cannot_be_made(arguments, message):
    assert message in refused(f"reload {arguments}", "resolve")


def test_a_gauntlet_leaves_its_hand_free_to_load():
    assert item(resolve(f"reload {PISTOL} --off-hand gauntlet"))["loaded"] == 1


def test_an_empty_gun_does_not_fire():
    assert "not loaded" in refused("revolver --loaded 0")
    assert len(bonuses("revolver --loaded 0 --turn")) == 1
    assert len(bonuses("revolver --loaded 0 --rapid-reload --turn --dice 2,2,2")) == 3


@pytest.mark.rule("wet-powder")
@pytest.mark.parametrize("soaked", ["--wet", "--underwater"])
def test_only_black_powder_minds_water(soaked):
    assert "--overrule wet-powder" in refused(f"{PISTOL} {soaked}")
    assert bonus(f"{PISTOL} {soaked} --powder blast --ammo paper") == bonus(f"bow {soaked}") == 0
    assert resolve(f"powder-detonation --amount 30 --doses 3 {soaked}")["outcome"] == "safe"


@pytest.mark.rule("powder-detonation")
@pytest.mark.parametrize(
    ("arguments", "dealt"),
    [
        ("--amount 14 --doses 6 --dice 13,3", 3),
        ("--amount 14 --doses 6 --dice 14", 0),
        ("--amount 14 --doses 6 --dc 10 --reflex 2 --dice 8", 0),
        ("--amount 14 --doses 6 --area --dice 2,3,3", 6),
        ("--amount 15 --doses 6 --area --dice 2,3,3,3", 9),
        ("--amount 40 --doses 2 --area --dice 2,3,3", 6),
        ("--amount 4 --doses 6 --area", 0),
        ("--amount 14 --doses 6 --metal --dice 2,14", 0),
        ("--amount 14 --doses 6 --harm-type force", 0),
        ("--amount 14 --doses 6 --harm-type force --target-powder blast --dice 2,3", 3),
        ("--amount 14 --doses 6 --harm-type fire --target-powder blast", 0),
    ],
)
def test_detonation(arguments, dealt):
    result = resolve(f"powder-detonation {arguments}")
    assert (result["outcome"], result["damage"]) == ("detonated" if dealt else "safe", dealt)


@pytest.mark.rule("powder-detonation")
@pytest.mark.parametrize(("doses", "loaded", "wear"), [(2, 1, None), (1, 0, "broken")])
def test_a_loaded_dose_goes_last_and_is_a_misfire(doses, loaded, wear):
    gun = item(resolve(f"powder-detonation {PISTOL} --amount 10 --area --doses {doses} --dice 2,1,1"), "target")
    assert (gun["loaded"], gun.get("wear")) == (loaded, wear)


def test_a_loaded_dose_bursts_a_broken_gun():
    result = resolve(f"powder-detonation {PISTOL} --broken --amount 10 --dice 2,1,2,4,4")
    assert (item(result, "target")["wear"], result["damage"]) == ("destroyed", 1 + 8 - 2)


def test_detonation_rolls_an_amount_given_as_dice():
    assert resolve("powder-detonation --amount 2d6+1 --area --doses 6 --dice 4,5,9,3,3")["damage"] == 6


def test_detonation_asks_for_what_it_lacks():
    assert "--amount" in refused("powder-detonation --doses 1", "resolve")
    assert "--doses" in refused("powder-detonation --amount 9", "resolve")


@pytest.mark.parametrize(
    ("arguments", "dealt"),
    [("", 12), ("--harm-type S", 8), ("--harm-type fire", 12), ("--harm-type fire --doses 1 --dice 2,3", 15)],
)
def test_harm_from_outside(arguments, dealt):
    assert resolve(f"damage --amount 12 --armor 4 {arguments}")["damage"] == dealt


def test_many_dice_from_outside_have_odds():
    assert pommel.resolve_odds("celesia", "damage", amount="100d20", harm_type="fire").mean == pytest.approx(1_050)


@pytest.mark.parametrize(("made", "dealt"), [("", 3), ("--material silver", 8), ("--material adamantine", 7)])
def test_harm_from_outside_has_a_material(made, dealt):
    assert resolve(f"damage --amount 12 --harm-type S --armor 4 --dr 5/silver {made}")["damage"] == dealt


@pytest.mark.rule("ammunition")
@pytest.mark.parametrize(
    ("arguments", "type"),
    [
        ("bow", "piercing"),
        ("bow --ammo blunt", "bludgeoning"),
        ("crossbow --ammo 'blunt crossbow bolt'", "bludgeoning"),
        ("stonebow", "bludgeoning"),
        ("blowgun", "piercing"),
        ("blunderbuss --damage-type B", "bludgeoning"),
        ("rifle --ammo rubber", "bludgeoning"),
    ],
)
def test_ammunition_sets_the_damage_type(arguments, type):
    assert attack(f"{arguments} --dice 15 --seed 1")["events"][0]["harm"][0]["type"] == type


@pytest.mark.rule("ammunition")
def test_special_ammunition():
    assert attack("revolver --ammo rubber --dice 15,1,2,3")["nonlethal"] == 6
    assert "500 ft." in effect(attack("bow --ammo whistling --dice 2"), "ammunition")
    assert "GM" in effect(attack("bow --ammo tanglefoot --dice 2"), "ammunition")
    stab = attack("'tube arrow shooter' --melee --str 2 --wis 3 --dice 15,4")
    assert (stab["damage"], stab["effects"]) == (6, [])
    assert "does not fit" in refused("crossbow --ammo arrow")
    assert "It takes: Bolt, crossbow" in refused("crossbow --ammo marbles")


@pytest.mark.rule("ammunition")
@pytest.mark.parametrize(("feet", "to_hit", "dealt"), [(130, 0, 3), (131, -2, 2), (521, -8, 1)])
def test_distance_arrows(feet, to_hit, dealt):
    shot = f"bow --ammo distance --distance {feet} --defense 10 --dice 18,2,2"
    assert (bonus(shot), damage(shot)) == (to_hit, dealt)


@pytest.mark.rule("ammunition", "minimum-damage")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("", (1, 0)), ("--str -1", (1, 0)), ("--str -2 --bab 2", (1, 1)), ("--armor 1", (0, 0))],
)
def test_distance_leaves_an_arrow_one_lethal_point(arguments, expected):
    shot = attack(f"bow --ammo distance --distance 260 {arguments} --dice 19,1,1")
    assert (shot["damage"], shot["nonlethal"]) == expected


@pytest.mark.rule("ammunition")
@pytest.mark.parametrize(
    ("arguments", "price"),
    [
        ("revolver --shots 2", "30 gp"),
        ("revolver --shots 2 --powder blast", "300 gp"),
        (MUSKET, "11 gp"),
        (f"{MUSKET} --powder blast", "101 gp"),
        (f"{MUSKET} --powder blast --ammo paper", "120 gp"),
        ("shotgun --ammo pellets", "20 gp"),
        ("bow", "1 gp"),
        ("shuriken --shots 10", "2 gp"),
        ("shuriken --shots 10 --quality expert", "20 gp"),
    ],
)
def test_buying(arguments, price):
    assert f"for {price}." in effect(resolve(f"buy {arguments}"), "ammunition")


def test_all_ammunition_is_listed_with_its_price():
    listed = [each["text"] for each in resolve("ammunition")["effects"]]
    assert len(listed) == 38
    assert {"Bullet, sling: 0.1 gp for 20", "Blast powder: 10 gp", "Arrow, trip: 25 gp"} < set(listed)
    weapons = (
        "bow",
        "crossbow",
        "sling",
        "'tube arrow shooter'",
        "blunderbuss",
        "revolver",
        "rifle",
        "shotgun",
    )
    assert {line for weapon in weapons for line in card(weapon)["Ammunition"].split(" | ")} == set(listed)


def test_shots_come_out_of_the_gun_and_loads_out_of_the_stock():
    attack("revolver --loaded 2 --spares 30 --plan attack,attack --dice 2,2 --state s.json")
    saved = resolve("reload revolver --state s.json")
    assert (item(saved)["loaded"], state_of(saved, "actor")["stock"]) == (
        1,
        [["Metal cartridge, revolver", 29]],
    )
    with open("s.json") as before:
        text = before.read()
    odds("revolver --turn --hp 40 --state s.json")
    with open("s.json") as after:
        assert after.read() == text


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
