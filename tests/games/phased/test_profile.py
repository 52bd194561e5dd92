"""A group's own profile and weapons."""

import tomllib
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pommel
from pommel.catalog.library import Layer, Library
from pommel.catalog.rows import Row, keyed
from pommel.games.phased import GAME
from tests.support.naive import assert_matches_naive
from tests.support.shell import json_of, refusal_of, text_of

SAMPLE = tomllib.loads(GAME.shipped("data", "profile.toml"))
del SAMPLE["weapons"]


def library(*weapons, **changes):
    rows = keyed(GAME.weapons, [Row(cells, "mine.toml") for cells in weapons])
    return Library(GAME, (Layer({"weapons": rows}, SAMPLE | changes),))


def mistakes(document):
    with pytest.raises(pommel.BadInput) as refused:
        GAME.read_profile(document)
    return [line.strip() for line in str(refused.value).splitlines()[1:]]


def read(**cells):
    row = {"name": "x", "damage": "1d6"} | cells
    GAME.weapons.tidy(row)
    return GAME.weapons.value(row)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"actions_per_turn": 0}, "actions_per_turn: expected a whole number from 1 to 10, but found 0."),
        ({"actions_per_turn": True}, "but found true."),
        ({"actions_per_turn": "two"}, "but found the text 'two'."),
        ({"attack_actions": 3}, "attack_actions: expected a whole number from 1 to 2"),
        ({"long_range_penalty": 2}, "long_range_penalty: expected a whole number from -20 to 0"),
        ({"damage_dice": [1, 0]}, "damage_dice: expected a list of whole numbers from 1 to 20"),
        ({"damage_dice": [1] * 21}, "damage_dice: expected 20 levels at most"),
        ({"groups": 3}, "groups: expected a list of names"),
        ({"Groups": []}, "Groups: it is given twice"),
        ({"atack_actions": 1}, "atack_actions: there is no such key. Did you mean attack_actions?"),
        ({"cross_training": {"Axes": ["club"]}}, "cross_training.Axes: expected a name from groups"),
        ({"cross_training": {"Axe": "Clubs"}}, "Did you mean Axes?"),
        ({"phases": {}}, "phases: expected each phase's highest Speed Factor"),
        ({"phases": [1]}, "phases: expected a table"),
        ({"phases": {"A": 2, "B": 2}}, "phases.B: expected a Speed Factor of its own"),
        ({"critical": {"rule": "triple"}}, "critical.rule: expected one of dice, total, maximum, extra-die"),
        ({"critical": {}}, "but it is missing."),
        ({"critical_protection": {"rule": "roll"}}, "critical_protection.amount: expected a whole number"),
        ({"properties": {"Keen": {"defence": 1}}}, "properties.Keen.defence: there is no such key. Did you"),
        ({"properties": {"Keen": {"level": 1}}}, "properties.Keen.level: a property has no level."),
        ({"properties": {"Keen": {"stacks": "yes"}}}, "properties.Keen.stacks: expected true or false"),
        ({"features": {"Parry": {"level": 5}}}, "features.Parry.level: expected a whole number from 1 to 4"),
        ({"features": {"Parry": 1}}, "features.Parry: expected its effects, as in"),
        ({"properties": {"Keen": {"critical_range": 19}}}, "critical_range: expected a whole number from -10 to 10"),
        ({"long_range_penalty": "-2"}, "from -20 to 0 without quotes"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_what_was_expected(changes, message):
    [mistake] = mistakes(SAMPLE | changes)
    assert message in mistake


def test_every_mistake_is_reported_at_once():
    assert [line.partition(":")[0] for line in mistakes({"colour": "red"})] == [
        "actions_per_turn",
        "damage_dice",
        "groups",
        "long_range_penalty",
        "phases",
        "critical.rule",
        "critical_protection.rule",
        "colour",
    ]


def test_keys_and_names_read_in_any_letter_case():
    def shouted(value):
        if isinstance(value, dict):
            return {key.upper().replace("_", " "): shouted(each) for key, each in value.items()}
        return value.upper() if isinstance(value, str) else value

    loud = Library(GAME, (Layer({}, shouted(SAMPLE)),))
    options = {"training": "blades=3", "combat_bonus": 3, "grip": "two"}
    for weapon in "longsword", "hook knife":
        assert pommel.odds("phased", weapon, catalog=loud, **options).mean == (
            pommel.odds("phased", weapon, **options).mean
        )


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
PLACES = [(key,) for key in SAMPLE] + [
    (key, inner) for key, table in SAMPLE.items() if isinstance(table, dict) for inner in table
]


@given(st.sampled_from(PLACES), VALUES)
def test_any_profile_is_played_or_refused_by_key(place, value):
    document = deepcopy(SAMPLE)
    (document[place[0]] if len(place) > 1 else document)[place[-1]] = value
    try:
        result = pommel.attack("phased", "sword", secondary="dagger", catalog=library(**document), seed=1)
    except pommel.BadInput as error:
        assert str(error).startswith("The profile has")
    else:
        assert result.damage >= 0


def test_an_own_profile_is_not_called_a_sample():
    result = pommel.attack("phased", "Pick", catalog=library({"name": "Pick", "damage": "1d6"}), seed=1)
    assert [note for note in result.notes if note.kind == "stand-in"] == []


def test_the_profile_sets_actions_dice_and_the_long_range_penalty():
    own = library(actions_per_turn=7, attack_actions=2, damage_dice=[2, 3, 3, 3], long_range_penalty=-5)
    turn = pommel.attack("phased", "sling", distance=100, defense=10, turn=True, catalog=own, dice="15,1,2,14,14")
    assert turn.damage == 3
    assert pommel.attack("phased", "sling", proficiency=0, catalog=own, dice="15,4").damage == 4


@pytest.mark.parametrize(
    ("critical", "dice", "damage"),
    [
        ({"rule": "dice", "multiplier": 3}, [20, *[2] * 6], 14),
        ({"rule": "total"}, [20, 2, 2], 12),
        ({"rule": "maximum"}, [20], 18),
        ({"rule": "Extra Die"}, [20, 2, 2, 2], 8),
        ({"rule": "dice", "natural": 18}, [18, 2, 2, 2, 2], 10),
    ],
)
def test_each_critical_rule(critical, dice, damage):
    options = {"proficiency": 2, "catalog": library(critical=critical)}
    assert pommel.attack("phased", "sword", dice=dice, **options).damage == damage
    assert_matches_naive("phased", "dagger", primary="sword", **options)


@pytest.mark.parametrize(
    ("protection", "dice", "expected"),
    [
        ({"rule": "roll", "amount": 11}, [20, 11, 5], ("hit", 5)),
        ({"rule": "roll", "amount": 11}, [20, 10, 5, 5], ("critical", 10)),
        ({"rule": "reduce", "amount": 3}, [20, 5, 5], ("critical", 7)),
        ({"rule": "reduce", "amount": 3}, [19, 5], ("hit", 5)),
    ],
)
def test_each_rule_of_critical_protection(protection, dice, expected):
    options = {"critical_protection": "slashing", "catalog": library(critical_protection=protection)}
    result = pommel.attack("phased", "sword", dice=dice, **options)
    assert (result.outcome, result.damage) == expected
    assert_matches_naive("phased", "sword", secondary="short sword", **options)


def test_a_benefit_stacks_if_the_profile_says_so():
    own = library(features={"Parry": {"level": 1, "defense": 1, "stacks": True}})
    target = {"target_primary": "sword", "target_secondary": "short sword"}
    assert pommel.odds("phased", "mace", catalog=own, **target).hit_chance == pytest.approx(0.2)


def test_an_entry_may_unlock_a_feature_at_its_own_level():
    own = library({"name": "Pick", "damage": "1d6", "features": "Shatter (1)"})
    assert pommel.attack("phased", "pick", catalog=own, dice=[15, 1]).damage == 4


def test_what_the_profile_lacks_is_named_as_not_applied():
    whip = {"name": "Whip", "damage": "1d4", "group": "Lashes", "properties": "Noisy", "features": "Trip"}
    own = library(whip, features={"Trip": {"level": 1, "text": "Knocks down."}})
    result = pommel.attack("phased", "whip", training="whip=2", catalog=own, dice=[15, 3, 4])
    assert result.damage == 7
    unapplied = [note.text.partition(",")[0] for note in result.notes if note.kind == "not-applied"]
    assert sorted(unapplied) == ["Lashes", "Noisy", "Trip"]


@pytest.mark.ruling("one-die")
@pytest.mark.parametrize(("choice", "dice", "damage"), [("entry", [15, 3, 4], 7), ("single", [15, 3], 3)])
def test_the_one_die_limit_on_an_entry_of_two_dice(choice, dice, damage):
    own = library({"name": "Flail", "damage": "2d4"})
    options = {"proficiency": 0, "rulings": {"one-die": choice}}
    assert pommel.attack("phased", "flail", catalog=own, dice=dice, **options).damage == damage


def test_a_weapon_without_damage_is_listed_and_cannot_attack():
    own = library({"name": "Net"})
    assert pommel.weapons("phased", "net", catalog=own).weapons[0].damage == ""
    assert not pommel.check("phased", "net", catalog=own).allowed
    with pytest.raises(pommel.MissingFigures):
        pommel.attack("phased", "net", catalog=own)


@pytest.mark.parametrize(
    ("cells", "attribute", "expected"),
    [
        ({"ep": "2 EP"}, "ep", "2"),
        ({"ep": "1/5"}, "ep", "1 per 5"),
        ({"ep": "1 (10)"}, "ep", "1 per 10"),
        ({"ep": "½"}, "ep", "1 per 2"),
        ({"ep": "0,25"}, "ep", "1 per 4"),
        ({"range": "20 ft. / 60 ft."}, "range", "20/60 ft."),
        ({"range": "6/18 m"}, "range", "20/60 ft."),
        ({"range": "30 ft."}, "range", "30/30 ft."),
        ({"type": "P or S"}, "types", "('piercing', 'slashing')"),
        ({"damage_type": "Ballistic"}, "types", "('ballistic',)"),
        ({"damage": "1d8/1d6"}, "dice", "1d8"),
        ({"type": "Melee", "kind": "spear", "range": "20/60"}, "melee", "True"),
        ({"type": "Melee", "kind": "spear"}, "group", "spear"),
        ({"_title": "Exotic Ranged Weapons"}, "melee", "False"),
        ({"group": "Exotic"}, "exotic", "True"),
        ({"critical": "19–20/×3"}, "critical", "(19, 3)"),
    ],
)
def test_cells_read_as_people_write_them(cells, attribute, expected):
    assert str(getattr(read(**cells)[0], attribute)) == expected


def test_nothing_is_guessed_silently():
    assert read()[1] == ["kind melee", "speed 5"]
    assert read(range="30", speed="3")[1] == ["kind ranged", "no long range"]


def test_every_bad_cell_is_reported():
    with pytest.raises(pommel.BadInput, match=r"ep: .* speed: .* range: "):
        read(ep="heavy", speed="-1", range="60/20")


def test_balance_measures_each_of_two_traits_with_one_kind_of_effect():
    Path("ours.csv").write_text('name,damage,properties,features\nPick,1d6,"Weighty, Guarded","Shatter"\n')
    [pick] = pommel.balance("phased", "ours.csv", defense=16).weapons
    # +5 hits defense 16 half the time, twice a round, and a critical does not multiply a bonus.
    worth = {each.trait: each.damage for each in pick.traits}
    assert worth == {"Weighty": pytest.approx(1), "Guarded": None, "Shatter": pytest.approx(3)}


def test_a_trait_that_a_trial_cannot_single_out_is_not_measured():
    heavy = {name: {"damage": 1} for name in ("One", "Two", "Three")}
    own = library({"name": "Pick", "damage": "1d6", "properties": "One, Two, Three"}, properties=heavy)
    pick = own.find(GAME.weapons, "pick")
    measured = (GAME.trial(pick, trait) for trait in GAME.facts(pick, own).traits)
    left = [[trait.text for trait in GAME.facts(lesser, own).traits] for lesser, _ in measured]
    assert left == [["Two", "Three"], ["One", "Three"], ["One", "Two"]]


def test_names_may_be_listed_in_one_text():
    profile = GAME.read_profile(SAMPLE | {"cross_training": {"Blades": "Knives, Axes"}})
    assert profile.cross_training == {"blades": {"knives", "axes"}}


@pytest.mark.parametrize("cells", [{"range": "30, 120"}, {"properties": "Thrown (range 30/120)"}])
def test_a_range_as_a_list_or_in_a_property(cells):
    assert str(read(**cells)[0].range) == "30/120 ft."


def test_a_bare_number_for_damage_is_reported():
    assert "damage with no d is a flat amount" in read(damage="8")[1]


@pytest.mark.parametrize(
    ("cells", "hint"),
    [
        ({"features": "Pary"}, "Did you mean Parry?"),
        ({"features": "Light"}, "belongs under properties"),
        ({"properties": "Parry"}, "belongs under features"),
        ({"group": "Blade"}, "Did you mean Blades?"),
    ],
)
def test_a_slip_in_a_weapons_entry_gets_a_hint(cells, hint):
    own = library({"name": "Pick", "damage": "1d6"} | cells)
    assert any(hint in note.text for note in pommel.attack("phased", "pick", catalog=own, seed=1).notes)


OWN = """
Actions_Per_Turn = 3
long_range_penalty = -4
damage_dice = [2]
groups = ["Picks"]
phases = { Early = 3, Late = 9 }
critical.rule = "maximum"
critical_protection.rule = "ordinary-hit"
properties.Spiked.damage = 2

[[weapons]]
name = "Ice Pick"
group = "picks"
damage = "1d6 piercing"
speed = 4
properties = ["spiked"]
"""


def test_a_profile_file_replaces_the_sample_and_its_weapons():
    Path("ours.toml").write_text(OWN)
    said = text_of("attack phased ice pick --profile ours.toml --turn --dice 20,15,1,2,3")
    assert "19 damage" in said and "phase 2 (Late)" in said and "ample" not in said
    assert [each["name"] for each in json_of("weapons phased --profile ours.toml")["weapons"]] == ["Ice Pick"]


def test_a_mistake_in_a_profile_file_names_the_file_and_the_key():
    Path("ours.toml").write_text(OWN.replace("Spiked.damage", "Spiked.damge"))
    refusal = refusal_of("attack phased ice pick --profile ours.toml")
    assert "ours.toml" in refusal and "properties.Spiked.damge: there is no such key. Did you" in refusal


def test_the_exported_sample_reads_back_the_same():
    text_of("export phased --stand-ins book")
    assert pommel.weapons("phased", profile="book/profile.toml").weapons == pommel.weapons("phased").weapons
