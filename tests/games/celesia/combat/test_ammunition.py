import pytest

from tests.games.celesia.asking import (
    acts,
    attack,
    bonus,
    bonuses,
    damage,
    effect,
    item,
    odds,
    refused,
    resolve,
    state_of,
)

MUSKET, PISTOL = "'flintlock musket'", "'flintlock pistol'"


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
