"""A group's own profile."""

from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pommel
from pommel.catalog.library import Layer, Library
from pommel.games.phased import GAME
from tests.games.phased.asking import SAMPLE, library
from tests.support.shell import json_of, refusal_of, text_of


def mistakes(document):
    with pytest.raises(pommel.BadInput) as refused:
        GAME.read_profile(document)
    return [line.strip() for line in str(refused.value).splitlines()[1:]]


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


def test_names_may_be_listed_in_one_text():
    profile = GAME.read_profile(SAMPLE | {"cross_training": {"Blades": "Knives, Axes"}})
    assert profile.cross_training == {"blades": {"knives", "axes"}}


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
