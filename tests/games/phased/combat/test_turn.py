import pytest

import pommel
from pommel.app.prepared import start_of
from pommel.app.sources import request_for
from tests.games.phased.asking import DAGGER, ending
from tests.support.shell import json_of, refusal_of


@pytest.mark.rule("attack-roll")
def test_a_turn_is_two_attacks_and_a_third_starts_the_next_round():
    turn = pommel.attack("phased", "mace", turn=True, dice=[15, 3, 16, 4])
    assert (turn.damage, turn.next) == (7, ("end-turn",))
    later = pommel.attack("phased", "mace", state=turn.state, dice=[2])
    assert "new-round" in {note.id for note in later.notes}
    assert "attack" in later.next


@pytest.mark.ruling("turn-attacks")
def test_by_a_ruling_a_turn_attacks_once():
    assert ending("mace --turn --ruling turn-attacks=one --dice 15,3") == ("hit", 3)


@pytest.mark.rule("two-weapon-choice", "phases")
def test_each_attack_picks_its_weapon_and_the_faster_resolves_first():
    turn = json_of(f"attack phased {DAGGER} --plan primary,secondary --dice 15,4,15,7,8")
    assert [event["title"].partition(",")[0] for event in turn["events"]] == ["Dagger", "Sword"]
    assert turn["damage"] == 4 + 17


@pytest.mark.rule("no-extra-attacks")
def test_two_weapons_make_no_more_attacks_than_one():
    assert ending("sword --secondary dagger --turn --dice 15,3,15,4") == ("hit", 7)
    three = "sword --secondary dagger --plan primary,primary,secondary"
    assert "a turn allows 2" in refusal_of(f"attack phased {three}")
    assert ending(f"{three} --overrule no-extra-attacks --dice 15,1,15,2,15,3") == ("hit", 6)


def test_a_turn_that_starts_with_a_switch_has_one_attack():
    one = pommel.odds("phased", "dagger")
    assert pommel.odds("phased", "dagger", wielding="sword", turn=True).mean == pytest.approx(one.mean)


@pytest.mark.parametrize("pair", [{"secondary": "dagger"}, {"primary": "maul"}])
def test_an_overruled_pair_with_a_two_handed_weapon_is_taken_up_and_attacks(pair):
    options = {"wielding": "maul", "overrule": "all", "turn": True, "seed": 1}
    ready = pommel.resolve("phased", "wield", "maul", overrule="all", **pair).state
    assert any(event.outcome for event in pommel.attack("phased", "maul", state=ready, **pair, **options).events)


def legal(weapon, **options):
    start = start_of(request_for("phased", weapon, options))
    return [action.name for action in start.prepared.matchup.legal_actions(start.scene)]


@pytest.mark.parametrize(
    ("weapon", "options", "names"),
    [
        ("sword", {}, ["attack"]),
        ("sword", {"secondary": "dagger"}, ["primary", "secondary"]),
        ("dagger", {"primary": "sword", "distance": 10}, ["secondary"]),
        ("sword", {"secondary": "dagger --spares 0"}, ["primary"]),
        ("dagger", {"wielding": "sword"}, ["wield"]),
        ("dagger", {"wielding": "sword", "overrule": "all"}, ["wield"]),
        ("sling", {"spares": 0}, []),
    ],
)
def test_the_legal_actions_as_a_turn_starts(weapon, options, names):
    assert legal(weapon, **options) == names


def test_no_action_is_legal_once_the_turn_is_spent():
    once = pommel.attack("phased", "sword", dice=[2])
    twice = pommel.attack("phased", "sword", state=once.state, dice=[2])
    assert (legal("sword", state=once.state), legal("sword", state=twice.state)) == (["attack"], [])


def test_the_usual_turn_does_not_take_up_a_weapon_with_nothing_to_shoot():
    assert "count of stones is 0" in refusal_of("attack phased sling --wielding sword --spares 0 --turn")
