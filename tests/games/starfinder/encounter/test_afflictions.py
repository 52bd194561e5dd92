"""What conditions do at a table besides changing rolls."""

import pytest

from tests.support.tables import conditions, do, played, refused, seat, who

DEEDS = {
    "attack": "attack A B --dice 1",
    "full": "attack A B --full-attack --dice 1",
    "charge": "attack A B --charging --dice 1",
    "react": "attack A B --opportunity --dice 1",
    "move": "move A",
    "swift": "wield A --grip 2",
}


def rules(*names):
    return pytest.mark.rule(*[f"condition-{name}" for name in names])


@rules("panicked", "staggered", "nauseated", "dazed", "fascinated")
@pytest.mark.parametrize(
    ("condition", "barred"),
    [
        *[(each, "react") for each in ("flat-footed", "off-kilter", "blinded")],
        *[(each, "charge") for each in ("fatigued", "exhausted", "entangled", "prone")],
        *[(each, " ".join(DEEDS)) for each in ("dazed", "cowering", "fascinated", "paralyzed", "asleep", "pinned")],
        ("grappled", "charge react move"),
        ("staggered", "full charge react"),
        ("nauseated", "attack full charge react swift"),
        ("panicked", "attack full charge react"),
        ("frightened", ""),
    ],
)
def test_what_each_rules_out(condition, barred):
    seat("starfinder", "A 'cestus battleglove'" if condition == "panicked" else "A longsword", "B")
    do(f"condition A {condition}")
    for deed, line in DEEDS.items():
        if deed in barred.split():
            assert f"whoever is {condition} cannot" in refused(line)
        else:
            do(line, "undo")


@pytest.mark.parametrize("condition", ["staggered", "nauseated"])
def test_one_move_action_is_all(condition):
    seat("starfinder", "A")
    do(f"condition A {condition}", "move A")
    assert "more than one" in refused("move A")


def test_the_grappled_have_one_hand_and_the_pinned_can_only_escape():
    seat("starfinder", "A 'hunting rifle'", "B")
    do("condition A grappled")
    assert "two hands" in refused("attack A B")
    do("condition A pinned", "escape A --dc 15 --dice 14")
    assert "none left" in refused("escape A --dc 15")
    do("end-turn", "end-turn", "escape A --dc 15 --dice 15")
    assert conditions("A") == set()


def test_the_hampered_against_the_hampered():
    seat("starfinder", "A longsword", "B --defense 15")
    do(
        *[f"condition A {each}" for each in ("blinded", "entangled", "prone")],
        "condition B stunned",
        "condition B blinded",
    )
    roll, unseen = played("attack A B --dice 19,50")["events"][0]["tallies"]
    assert (roll["total"], roll["against"], unseen["passed"], who("B")["armor_class"]["KAC"]) == (13, 13, False, 13)
    assert who("A")["armor_class"] == {"EAC": 2, "KAC": 2, "EAC at range": 10, "KAC at range": 10}


def test_a_stickybomb_hampers_its_victim():
    seat("starfinder", "A 'stickybomb grenade mk 1'", "B longsword --defense 15")
    do("attack A B --dice 15,1,2,2")
    assert (who("B")["armor_class"]["KAC"], "entangled" in refused("attack B A --charging")) == (13, True)


@rules("stunned")
@pytest.mark.parametrize("weapon", ["'hunting rifle'", "'hunting rifle +8 (1d8+3 P)'", "'frag grenade mk 1'"])
def test_the_stunned_drop_what_they_hold_and_must_pick_it_up(weapon):
    seat("starfinder", "A 'slam +5 (1d4 B; critical stunned)'", f"B {weapon}")
    assert "B is stunned, and drops" in do("initiative A=2 B=1", "attack A B --dice 20,1,1")
    assert "stunned" in refused("recover B")
    do("end-turn B", "end-turn")
    assert all("has been dropped" in refused(each) for each in ("attack B A", "wield B", "reload B"))
    do("recover B")
    assert "part of the turn is spent" in refused("attack B A --full-attack")
    do("attack B A --seed 1")


def test_a_bite_and_a_glove_cannot_be_dropped():
    seat("starfinder", "A 'bite +5 (1d4 P)'", "B 'cestus battleglove'", "C longsword")
    do("wield B")
    assert "drops" not in do("condition A,B stunned")
    assert all("holds nothing" in refused(f"maneuver C {name} --maneuver disarm") for name in "AB")


@pytest.mark.parametrize("weapon", ["longsword", "'longsword +5 (1d8 S)'"])
def test_the_disarmed_must_pick_it_up_too(weapon):
    seat("starfinder", "A longsword", f"B {weapon}")
    do("maneuver A B --maneuver disarm --dice 19")
    assert "has been dropped" in refused("attack B A")


def test_picking_up_what_was_thrown_takes_a_move_action():
    seat("starfinder", "A 'tactical spear'", "B")
    do("attack A B --thrown --dice 1", "recover A")
    assert "none left" in refused("move A")


def test_a_lost_arm_takes_a_hand():
    seat("starfinder", "A 'hunting rifle' 'survival knife'", "B 'hunting rifle' --hands 4")
    assert "in only 1 hand" in do("condition A 'lost arm'")
    assert all("a lost arm leaves 1" in refused(each) for each in ("attack A B", "wield A rifle"))
    do("attack A B knife --dice 1", "condition B 'lost arm'", "condition B 'lost arm'", "attack B A --dice 1")
    assert "loses hold of Knife, Survival" in do("condition A 'lost arm'")
    assert who("B")["conditions"] == ["lost arm 2"]


def test_fear_adds_its_time_and_fatigue_turns_to_exhaustion():
    seat("starfinder", "A", "B")
    do("condition A shaken --rounds 2", "condition A shaken --rounds 3", "condition B fatigued", "condition B fatigued")
    assert (who("A")["conditions"], conditions("B")) == (["shaken (5 rounds)"], {"exhausted"})
    assert "flees if it can" in do("condition B frightened", "end-turn")


def test_a_short_stun_does_not_end_a_long_one():
    seat("starfinder", "A 'slam +5 (1d4 B; critical stunned)'", "B")
    do("condition B stunned --rounds 3", "attack A B --dice 20,1,1")
    assert who("B")["conditions"] == ["stunned (3 rounds)"]


@rules("negative-level")
@pytest.mark.parametrize("level", ["--level 3", "--cr 3"])
def test_negative_levels_drain_and_kill(level):
    seat("starfinder", f"A --stamina 20 {level}")
    do("condition A negative-level", "condition A negative-level", "heal A 50", "rest A")
    assert [each["present"] for each in who("A")["points"]] == [10, 90]
    do("condition A negative-level --clear")
    assert [each["present"] for each in who("A")["points"]] == [20, 100]
    do("undo", "condition A negative-level")
    assert ("dead" in conditions("A"), who("A")["down"]) == (True, True)


@rules("ability-damage")
@pytest.mark.parametrize(
    ("ability", "sheet", "fate"),
    [
        ("strength", "--str 1", {"unconscious"}),
        ("charisma", "--cha 1", {"unconscious"}),
        ("constitution", "--con 1", {"dead"}),
        ("constitution", "", set()),
    ],
)
def test_ability_damage_that_reaches_the_score(ability, sheet, fate):
    seat("starfinder", f"A {sheet}")
    name = f"{ability} damage"
    do(f"condition A '{name}' --damage 11", "end-turn")
    assert (who("A")["conditions"], who("A")["hp"]) == ([f"{name} 11"], 100)
    do(f"condition A '{name}'")
    assert conditions("A") == {name} | fate
    assert "as a number" in refused(f"condition A '{name}' --damage 1d4")


def test_the_gm_breaks_and_mends_a_weapon():
    seat("starfinder", "A longsword", "B")
    do("edit A --weapon longsword --broken")
    assert "The table keeps" in refused("attack A B --no-broken")
    assert played("attack A B --dice 19,5")["damage"] == 3
    do("undo", "edit A --weapon longsword --no-broken")
    assert played("attack A B --dice 19,5")["damage"] == 5


def test_each_victim_rolls_its_own_save():
    seat("starfinder", "goblin --count 3 --reflex 2 --will 9")
    do("condition goblin2 entangled", "damage 'goblin*' 2d6 fire --half-on reflex --dc 15 --dice 5,5,13,13,12")
    assert [who(f"goblin{each}")["hp"] for each in (1, 2, 3)] == [95, 90, 90]
    assert played("damage goblin1 9 --half-on will --dc 15 --dice 6")["damage"] == 4
    assert "--dc" in refused("damage goblin1 9 --half-on will")


@pytest.mark.parametrize(("given", "hp", "stamina", "armor"), [("", 17, 15, 9), ("--damage 2", 12, 10, 8)])
def test_negative_levels_lower_the_full_points(given, hp, stamina, armor):
    seat("starfinder", "A --hp 22 --stamina 20")
    do(f"condition A 'negative level' {given}")
    assert [(each["present"], each["full"]) for each in who("A")["points"]] == [(stamina, stamina), (hp, hp)]
    assert (who("A")["max_hp"], who("A")["armor_class"]["KAC"]) == (hp, armor)
    do("condition A 'negative level' --clear")
    assert (who("A")["hp"], who("A")["max_hp"]) == (22, 22)


@pytest.mark.parametrize("name", ["junklaser", "dogslicer", "claw hammer"])
@pytest.mark.parametrize("loss", ["maneuver A B --maneuver disarm --dice 19", "condition B stunned"])
def test_a_weapon_that_the_catalog_lacks_can_be_lost(name, loss):
    seat("starfinder", "A longsword", f"B '{name} +3 (1d4 S)'")
    do(loss)
    assert who("B")["weapons"][0]["status"] == ["dropped"]


@pytest.mark.parametrize(
    "sheet", ["'2 claws +3 (1d4 S)'", "'eye ray +3 (1d4 F)'", "'natural saw +3 (1d4 S)'", "'saw +3 (1d4 S)' --hands 0"]
)
def test_what_is_part_of_a_body_cannot_be_lost(sheet):
    seat("starfinder", "A longsword", f"B {sheet}")
    assert "holds nothing" in refused("maneuver A B --maneuver disarm --dice 19")
    do("condition B stunned", "condition B stunned --clear")
    assert played("attack B A --dice 19,4")["damage"] == 4


def test_naming_the_usual_save_is_not_called_needless():
    seat("starfinder", "A")
    assert "no bearing" not in do("damage A 8 fire --half-on reflex --dc 10 --dice 15")
