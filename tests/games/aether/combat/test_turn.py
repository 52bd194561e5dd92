"""The actions that are legal in a state, and those that the usual turn picks."""

import pytest

import pommel
from pommel.app.prepared import start_of
from pommel.app.sources import request_for


def legal(weapon, **options):
    start = start_of(request_for("aether", weapon, options))
    return [action.name for action in start.prepared.matchup.legal_actions(start.scene)]


@pytest.mark.parametrize(
    ("weapon", "options", "actions"),
    [
        ("sword", {}, ["attack"]),
        ("sword", {"time_left": 0}, []),
        ("sword", {"time_left": 0, "overrule": "all"}, []),
        ("sword", {"stowed": True}, ["equip"]),
        ("revolver", {}, ["attack"]),
        ("revolver", {"loaded": 2}, ["attack", "load"]),
        ("revolver", {"loaded": 0}, ["load"]),
        ("revolver", {"loaded": 0, "spares": 0}, []),
        ("piston sword", {"unprimed": True}, ["attack", "prime"]),
        ("piston sword", {"unprimed": True, "use": "draw"}, ["prime"]),
        ("long bladebow", {}, ["attack", "transform"]),
        ("gundagger", {"use": "wound"}, ["stab"]),
        ("gundagger", {"unfamiliar": True}, []),
    ],
)
def test_legal_actions_at_the_start(weapon, options, actions):
    assert legal(weapon, **options) == actions


@pytest.mark.parametrize(
    ("weapon", "options", "actions"),
    [
        ("repeater", {}, ["load", "chamber"]),
        ("rope dart", {"thrown": True}, ["pull back"]),
        ("dagger", {"thrown": True}, ["attack", "draw another"]),
        ("dagger", {"thrown": True, "rulings": {"thrown-spares": "equip"}}, ["draw another"]),
        ("piston sword", {"use": "launch"}, ["prime"]),
    ],
)
def test_legal_actions_after_an_attack(weapon, options, actions):
    state = pommel.attack("aether", weapon, seed=1, **options).state
    assert legal(weapon, state=state, **options) == actions


def test_a_stab_makes_the_shot_in_the_wound_legal():
    state = pommel.attack("aether", "gundagger", seed=1).state
    assert legal("gundagger", use="wound", state=state) == ["attack", "stab"]


def test_a_turn_does_no_work_that_cannot_lead_to_an_attack(fight):
    launcher = fight("piston sword", use="launch")
    assert [event.title for event in launcher.attack(turn=True).events] == ["Launching Piston Sword"]


def test_a_turn_makes_an_attack_whose_score_is_overruled(refusal):
    assert refusal("mace", ability="dex") == "dex"
    assert pommel.attack("aether", "mace", ability="dex", overrule="dex", turn=True, seed=1).damage


def test_a_lone_blade_is_taken_from_its_bow_and_never_joined(fight):
    duelist = fight("short bladebow", one_blade=True)
    assert duelist.refusal("transform") == "bladebow"
    assert duelist.attack(turn=True, transformed=False).events[0].title == "Transform Bladebow, short"
