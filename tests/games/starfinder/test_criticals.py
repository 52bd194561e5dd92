"""Critical effects, and the damage that lingers."""

import pytest

import pommel
from tests.support.naive import Naive

LASER, DOSHKO, SWORD = "azimuth laser rifle", "ember flame doshko", "tactical plasma sword"


def swapped(seen):
    """The state with the target as the one who acts."""
    return seen.state | {"actor": seen.target, "target": {}}


@pytest.mark.rule("arc")
def test_arc_reaches_the_nearest_within_ten_feet(attack):
    assert attack("static arc rifle", 20, 1, 1, 5, also=[{"apart": 10}, {"apart": 5}]).harm == {0: 2, 2: 5}
    assert attack("static arc pistol", 20, 1, 1, also=[{"apart": 10}]).harm == {0: 2, 1: 2}
    assert attack("static arc rifle", 20, 1, 1, also=[{"apart": 11}]).harm == {0: 2}
    assert attack("static arc rifle", 19, 1, also=[{"apart": 5}]).harm == {0: 1}


@pytest.mark.rule("arc")
def test_an_arc_is_the_weapons_own_kind_of_harm(attack):
    for stun, fate in (True, "unconscious"), (False, "dying"):
        seen = attack("static arc pistol", 20, 3, 3, stun=stun, also=[{"apart": 5, "hp": 2}])
        assert [each["name"] for each in seen.others[0]["conditions"]] == [fate]
    lash = "lash +5 (1 S; critical arc 4)"
    assert [attack(lash, 20, material=each, also=[{"dr": "3/magic"}]).harm[1] for each in ("magic", "wood")] == [4, 1]


def test_an_arc_does_not_cross_the_first_target(attack):
    row = [{"distance": 5}, {"distance": 25}]
    assert attack("flame rifle +5 (1 F; critical arc 4)", 20, distance=15, also=row).harm == {1: 2, 0: 5, 2: 1}


@pytest.mark.rule("lingering-damage")
def test_any_condition_deals_its_dice_while_it_lasts(attack, resolve, odds):
    state = attack("longsword", 1).state | {
        "actor": {},
        "target": {"conditions": [{"name": "poisoned", "dice": "1d4", "rounds": 2}]},
    }
    assert odds("longsword", state=state).lingering == pytest.approx(2.5)
    first = resolve("end-turn", "", 3, state=state, dr=5)
    second = resolve("end-turn", "", 4, state=first.state)
    assert (first.damage, second.damage, second.conditions) == (3, 4, {})


def test_a_count_of_wounds_is_not_damage(attack, resolve):
    wounded = attack(DOSHKO, 20, 1, 1, 18, 2, 3)
    assert wounded.conditions["constitution damage"]["count"] == 3
    assert resolve("end-turn", state=wounded.state).damage == 0


@pytest.mark.rule("knockdown")
@pytest.mark.ruling("standing-up")
def test_knockdown_holds_for_the_second_attack(attack, resolve):
    melee = attack("battle staff", 20, 1, 1, 1, turn=True)
    ranged = attack("tactical gyrojet pistol", 20, *[1] * 6, 1, turn=True)
    assert [each.against for each in melee.checks + ranged.checks] == [10, 6, 10, 14]
    assert "prone" not in resolve("end-turn", state=melee.state).conditions
    assert "prone" in resolve("end-turn", state=melee.state, rulings={"standing-up": "stays"}).conditions


@pytest.mark.rule("staggered")
def test_staggered(attack, resolve):
    pistol = "frostbite-class zero pistol"
    assert attack(pistol, 20, 1, 1, 10, fortitude=2).conditions == {}
    failed = attack(pistol, 20, 1, 1, 9, fortitude=2)
    assert attack("longsword", 1, turn=True, state=swapped(failed)).bonus == 0
    assert "attack" not in resolve("reload", LASER, state=swapped(failed)).next
    assert resolve("end-turn", state=failed.state).conditions == {}


@pytest.mark.rule("stunned")
def test_stunned(attack, resolve, refused):
    stunned = attack("slam +5 (1d4 B; critical stunned)", 20, 1, 1)
    assert stunned.conditions["stunned"]["rounds"] == 1
    state = stunned.state | {"actor": {"conditions": [{"name": "stunned"}]}}
    assert refused(resolve, "reload", LASER, state=state) == refused(attack, LASER, state=state) == "stunned"


@pytest.mark.rule("deafen")
def test_deafen(attack):
    assert attack("thunderstrike sonic pistol", 20, 1, 1, 11, 3).conditions["deafened"]["rounds"] == 30
    assert attack("thunderstrike sonic pistol", 20, 1, 1, 12).conditions == {}


@pytest.mark.rule("bleed")
def test_only_the_worst_bleed_counts(attack, resolve):
    first = attack("fangblade", 20, 1, 1, full_attack=True)
    worse = attack("microserrated longsword", 20, 1, 1, 1, 1, state=first.state)
    milder = attack("carbonedge shuriken", 20, 1, 1, state=first.state)
    assert [each.conditions["bleeding"]["dice"] for each in (worse, milder)] == ["2d6", "1d8"]
    assert resolve("end-turn", "", 7, state=first.state, dr=10).damage == 7


@pytest.mark.rule("bleed")
def test_medicine_stops_bleeding(attack, resolve):
    state = resolve("end-turn", "", 1, state=attack("fangblade", 20, 1, 1).state).state
    assert resolve("first-aid", "", 10, modifier=5, state=state).conditions == {}
    assert "bleeding" in resolve("first-aid", "", 9, modifier=5, state=state).conditions


@pytest.mark.rule("burn")
def test_burns_add_up_and_each_failed_try_helps(attack, resolve):
    burning = attack(LASER, 20, 1, 1, 20, 1, 1, turn=True)
    failed = resolve("end-turn", "", 3, 4, 13, reflex=3, resist="fire=5", state=burning.state)
    assert (failed.damage, failed.checks[0].against) == (2, 17)
    assert failed.conditions == {"burning": {"name": "burning", "dice": "2d6", "count": 1}}
    assert "burning" in resolve("end-turn", "", 3, 4, 11, reflex=3, state=failed.state).conditions
    assert resolve("end-turn", "", 3, 4, 12, reflex=3, state=failed.state).conditions == {}


@pytest.mark.rule("burn")
def test_the_immune_do_not_burn(attack, odds):
    assert attack(LASER, 20, 1, 1, immune="fire").conditions == {}
    assert odds(LASER, immune="fire", hp=10).rounds_to_kill.never == 1


def test_a_burn_that_can_never_get_through_still_ends_the_count(odds):
    assert odds(LASER, resist="fire=50", loaded=1, spares=0, hp=10).rounds_to_kill.never == pytest.approx(1)


@pytest.mark.rule("corrode")
def test_corrode_is_burn_in_acid(attack, resolve):
    state = attack("tactical acid dart rifle", 20, 1, 1).state
    assert resolve("end-turn", "", 4, 13, resist="fire=3", state=state).damage == 4
    ended = resolve("end-turn", "", 4, 14, resist="acid=3", state=state)
    assert (ended.damage, ended.conditions) == (1, {})


@pytest.mark.rule("wound")
@pytest.mark.parametrize(
    ("faces", "save", "condition"),
    [
        ((11, 13), "Reflex save", "lost eye"),
        ((14, 15), "Fortitude save", "lost leg"),
        ((16, 17), "Reflex save", "lost arm"),
        ((18, 19), "Fortitude save", "constitution damage"),
        ((20,), "Fortitude save", "stunned"),
    ],
)
def test_wounds(attack, faces, save, condition):
    for face in faces:
        failed = attack(DOSHKO, 20, 1, 1, face, 10, *[3] * (condition == "constitution damage"))
        assert (list(failed.conditions), failed.checks[1].title) == ([condition], save)
        assert attack(DOSHKO, 20, 1, 1, face, 11).conditions == {}


@pytest.mark.rule("wound", "severe-wound")
def test_a_severe_wound_picks_of_two(attack):
    assert attack(DOSHKO, 20, 1, 1, 10).conditions["bleeding"]["dice"] == "1d6"
    assert list(attack(SWORD, 20, 1, 1, 1, 1, 16, 10).conditions) == ["bleeding"]
    assert list(attack(SWORD, 20, 1, 1, 1, 1, 16, 10, 2, wound_pick="higher").conditions) == ["lost arm"]


@pytest.mark.ruling("severe-wound-pick")
def test_the_attacker_can_be_asked_for_a_severe_wound(attack, odds):
    asking = {"rulings": {"severe-wound-pick": "ask"}}
    with pytest.raises(pommel.Unanswered, match=r"bleeding \(lower\) or an arm \(higher\)") as caught:
        attack(SWORD, 20, 1, 1, 1, 1, 16, 10, **asking)
    question = caught.value.question
    answered = attack(SWORD, *question.rolled, 2, **{question.option: "higher"}, **asking)
    assert list(answered.conditions) == ["lost arm"]
    assert list(attack(SWORD, 20, 1, 1, 1, 1, 3, 10, **asking).conditions) == ["bleeding"]
    assert odds(SWORD, **asking).lingering == odds(SWORD).lingering


@pytest.mark.parametrize("reflex", [-5, 0, 7, 30])
def test_a_stacked_burn_has_the_odds_of_naive_replay(reflex):
    line = "torch +5 (1 F; critical burn 6d2)"
    exact = pommel.odds("starfinder", line, hp=40, reflex=reflex, rounds=3).rounds_to_kill.by_round
    assert exact == pytest.approx(Naive("starfinder", line, reflex=reflex).by_round(40, 3), abs=1e-12)


@pytest.mark.parametrize(
    ("weapon", "options", "bleeds"),
    [(DOSHKO, {}, 0.5), (SWORD, {}, 0.75), (SWORD, {"wound_pick": "higher"}, 0.25)],
)
def test_wounds_bleed_in_the_odds(odds, weapon, options, bleeds):
    assert odds(weapon, **options).lingering == pytest.approx(0.05 * bleeds * 3.5)
