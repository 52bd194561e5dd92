"""What options accept, and which outranks which."""

import pytest

import pommel
from tests.support.shell import refusal_of


@pytest.mark.parametrize("flags", ["--str 2.3", "--defense 0.25", "--hp 7.1", "--armor 1.2", "--also agi=0.4"])
def test_only_halves_are_taken(flags):
    assert "counts in halves" in refusal_of(f"attack aether sword {flags}")


def test_a_sweep_beside_a_ranged_defense_is_refused():
    said = refusal_of("compare aether revolver shortbow --ranged-defense 8 --defense 0..10")
    assert "--defense cannot be swept: --ranged-defense" in said
    mixed = pommel.compare("aether", "revolver", "sword", ranged_defense=8, defense=range(3))
    assert [(each.weapon, "ranged_defense=" in each.reason) for each in mixed.left_out] == [("Revolver", True)]


GUARD = {"name": "Guard", "defense": 1, "ranged_defense": 4}


def values(*weapons, **options):
    return [row["value"] for row in pommel.compare("aether", *weapons, by="mean", dex=1, **options).rows]


def test_a_typed_or_swept_defense_displaces_a_characters(damage):
    assert values("revolver", versus=GUARD, defense=range(3)) == pytest.approx([9, 7, 5])
    assert [damage("revolver", [6], versus=GUARD, defense=given) for given in (None, 2)] == [2, 4]
    assert damage("revolver", [6], versus=GUARD, defense=None, armor=2) == 6 - 2 - 3
    assert damage("sword", [6], versus=GUARD, defense=None, armor=2) == 6 - 2


@pytest.mark.parametrize(
    ("given", "defense"),
    [
        ({"ranged_defense": 2}, 2),
        ({"armor": 1}, 4),
        ({"shield": "small"}, 5),
        ({"agi": 4}, 4),
        ({"target_size": "big"}, 2),
    ],
)
def test_a_defense_given_in_any_way_is_not_swept(given, defense):
    assert values("revolver", **given) == values("revolver", defense=defense)


def test_a_further_targets_defense_displaces_the_firsts():
    also = [{"defense": 1}, {"armor": 2}]
    events = pommel.attack("aether", "grenade", ranged_defense=9, also=also, dice=[5, 5]).events
    assert [harm.amount for event in events for harm in event.harm] == [1, 9, 5]


def test_typed_skills_and_uses_displace_a_characters(damage):
    hero = {"name": "Hero", "proficiency": 1, "weapons": [{"name": "dagger", "thrown": True}]}
    assert damage("dagger", [4, 4], attacker=hero, proficiencies="small=2", use="melee") == 8


@pytest.mark.parametrize(
    ("flags", "named"),
    [("--thrown --use melee", "--thrown and --use melee"), ("--proficiencies small=3,small=1", "small=3 and small=1")],
)
def test_a_contradiction_is_refused(flags, named):
    assert named in refusal_of(f"attack aether dagger {flags}")


@pytest.mark.parametrize("flag", ["stowed", "unprimed", "unfamiliar"])
def test_a_negated_opening_option_changes_a_saved_state(fight, flag):
    duelist = fight("piston sword", use="draw")
    duelist.do("appraisal", obvious=True)
    duelist.state["actor"] = {"items": [{"id": "Piston Sword", "slots": 1, "primed": flag != "unprimed"}]}
    duelist.item.update({} if flag == "unprimed" else {flag: True})
    assert duelist.refusal()
    assert duelist.attack(**{flag: False}).outcome == "hit"


def test_no_transformed_joins_a_saved_bladebow(fight):
    ranger = fight("long bladebow")
    ranger.do("transform")
    ranger.end_turn()
    assert ranger.refusal(use="shot") == "bladebow"
    assert ranger.attack(use="shot", transformed=False, dice=[8]).damage == 8


def test_no_prone_outranks_the_condition(damage):
    state = {"game": "aether", "format": 1, "actor": {"conditions": [{"name": "prone"}]}, "target": {}}
    assert (damage("revolver", [], state=state), damage("revolver", [2], state=state, prone=False)) == (6, 2)


def test_procedures_heed_the_opening_options(fight):
    assert fight("").refusal("move", time=2, time_left=1) == "round"
    assert fight("repeater").refusal("chamber", loaded=0) == "repeater"
    assert fight("repeater").do("chamber", loaded=3).outcome == "chambered"


def test_blades_held_in_both_hands_are_not_a_pair(fight):
    ranger = fight("long bladebow", use="melee")
    ranger.attack(grip="two")
    assert "guard" not in ranger.actor
