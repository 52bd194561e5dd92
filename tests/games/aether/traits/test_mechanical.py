"""The mechanical weapons that the chapter describes."""

import pytest

import pommel
from tests.support.shell import text_of


@pytest.mark.rule("mechanics-check")
def test_a_mechanism_must_be_worked_out(fight):
    finder = fight("gundagger")
    check = {"skill_proficiency": 2, "score": 2}
    assert finder.do("mechanics", **check, dice=[5, 6]).outcome == "failure"
    assert finder.refusal() == finder.refusal("reload") == "mechanics-check"
    assert finder.do("mechanics", **check, dice=[6, 6]).outcome == "success"
    assert finder.attack().outcome == "hit"
    assert fight("gundagger").do("mechanics", taught=True, dice=[]).outcome == "success"
    assert fight("sword").refusal("mechanics") == fight("gunsword").refusal(unfamiliar=True) == "mechanics-check"


@pytest.mark.rule("auto-crossbow")
@pytest.mark.parametrize(("model", "bolts"), [("hand", 3), ("light", 4), ("heavy", 5)])
def test_an_auto_crossbow_holds_several_bolts(fight, model, bolts):
    archer = fight(f"{model} auto-crossbow", dex=3)
    assert [archer.attack().ammunition_spent for _ in range(bolts)] == [1] * bolts
    assert archer.refusal() == "auto-crossbow"
    archer.end_turn()
    archer.do("reload", dex=0)
    assert (archer.item["loaded"], archer.seconds_spent) == (bolts, 3)


@pytest.mark.rule("bladebow")
@pytest.mark.parametrize(("length", "bow", "skill", "blade"), [("long", 8, "medium", 6), ("short", 6, "small", 4)])
def test_the_bladebows_two_forms(fight, length, bow, skill, blade):
    ranger = fight(f"{length} bladebow", proficiencies={"archery": 1, skill: 2}, advantage=2)
    assert ranger.attack().damage == bow
    ranger.end_turn()
    assert ranger.refusal(use="melee") == "bladebow"
    ranger.do("transform")
    assert (ranger.seconds_spent, ranger.actor["guard"]) == (1.5, 2)
    ranger.end_turn()
    assert ranger.attack().damage == 2 * blade
    assert ranger.refusal(use="shot") == ranger.refusal("transform", one_blade=True) == "bladebow"
    ranger.end_turn()
    assert ranger.attack(use="shot", turn=True).events[0].title.startswith("Transform")
    assert "guard" not in ranger.actor


@pytest.mark.rule("bracer-blade")
def test_a_bracer_blade_hides_and_takes_no_slot(fight, damage):
    assert pommel.check("aether", "longbow", "claymore", "bracer blade").allowed
    assassin = fight("bracer blade")
    assassin.do("transform")
    assert assassin.refusal("appraisal") == "bracer-blade"
    assert (assassin.attack(dice=[3]).damage, assassin.seconds_spent) == (3, 2)
    assert damage("bracer blade", [3], thrown=True, distance=10) == 3


@pytest.mark.rule("collapsing-krull")
def test_a_collapsing_krull_opens_in_no_time(fight):
    thrower = fight("collapsing krull")
    assert "retracted" in thrower.do("transform").effects[0].text
    assert "now open" in thrower.attack().effects[0].text
    assert thrower.seconds_spent == 1.5


@pytest.mark.rule("collapsing-shield")
@pytest.mark.parametrize(("size", "armor"), [("small", 2), ("medium", 3), ("large", 4)])
def test_a_collapsing_shield_takes_a_hand_only_while_unfurled(fight, size, armor):
    knight = fight(f"{size} collapsing shield")
    assert knight.refusal() == "collapsing-shield"
    knight.do("transform")
    assert (knight.item["armor"], knight.seconds_spent) == (armor, 1)
    assert knight.refusal(weapon="glaive") == knight.refusal(weapon="sword", off_hand="dagger") == "collapsing-shield"
    knight.do("transform")
    assert knight.attack("glaive").outcome == "hit"


@pytest.mark.rule("gundagger")
def test_a_gundagger_fires_inside_the_wound(fight):
    rogue = fight("gundagger", proficiency=2, defense=7, distance=1)
    assert rogue.attack(dice=[4, 4]).damage == 1
    assert (rogue.attack(use="wound", dice=[2]).damage, rogue.seconds_spent) == (8, 2)
    rogue.end_turn()
    assert rogue.attack(dice=[4, 4]).damage == 1
    assert rogue.refusal(use="wound") == rogue.refusal(use="shot") == "reload"


@pytest.mark.rule("gundagger")
@pytest.mark.ruling("stab")
def test_the_shot_must_follow_the_stab(fight, damage):
    def after_stab(defense=0, **options):
        rogue = fight("gundagger", defense=defense, **options)
        rogue.attack(dice=[3])
        return rogue

    assert after_stab(defense=3).refusal(use="wound") == "gundagger"
    assert after_stab(defense=3, rulings={"stab": "any"}).attack(use="wound").damage == 6
    assert after_stab().refusal(use="wound", target_name="another") == "gundagger"
    moved = after_stab()
    moved.do("move", "", time=0.5)
    assert moved.refusal(use="wound") == "gundagger"
    assert damage("gundagger", [], use="wound", defense=50) == damage("gundagger", [6], use="shot", distance=10) == 6
    assert fight("gundagger", use="wound").rhythm(2) == ["xxr", "xx"]


@pytest.mark.rule("gunsword")
def test_a_gunsword_fires_in_two_hands(damage, refusal):
    assert damage("gunsword", [6], str=1, dex=3, grip="one") == 7
    assert (
        damage("gunsword", [8], str=1, dex=3, use="shot") == damage("gunsword", [], dex=3, use="wound", defense=9) == 11
    )
    assert (
        refusal("gunsword", use="shot", grip="one") == refusal("gunsword", use="wound", off_hand="dagger") == "gunsword"
    )


@pytest.mark.rule("gunsword")
def test_a_gunsword_fires_at_someone_behind(fight, refusal):
    soldier = fight("gunsword", use="behind", dex=1, defense=2, also=[{"defense": 5}])
    result = soldier.attack(turn=True, dice=[3, 7], time_left=2.5)
    assert [(harm.to, harm.amount) for event in result.events for harm in event.harm] == [(0, 1), (1, 3)]
    alone = fight("gunsword", use="behind", defense=5)
    assert (alone.attack(dice=[7]).damage, alone.seconds_spent) == (2, 1.5)
    assert refusal("gundagger", use="behind") == "attack"


@pytest.mark.rule("piston-sword")
def test_a_primed_sheath_adds_a_die(fight):
    duelist = fight("piston sword", use="draw", dex=4, proficiency=2)
    assert duelist.attack(dice=[1, 2, 6]).damage == 9
    assert duelist.refusal() == "piston-sword"
    assert (duelist.do("prime").outcome, duelist.seconds_spent) == ("primed", 1.5)
    assert duelist.refusal("prime") == fight("piston sword").refusal(use="draw", unprimed=True) == "piston-sword"
    assert fight("piston sword", use="draw").rhythm(2) == ["x", "x"]


@pytest.mark.rule("piston-sword")
def test_a_piston_sword_can_be_launched(fight, refusal):
    duelist = fight("piston sword", proficiency=5, str=5, dex=2)
    assert duelist.attack(use="launch", distance=3, dice=[4]).damage == 6
    assert duelist.refusal() == refusal("piston sword", use="launch", distance=3.5) == "piston-sword"
    duelist.do("recover")
    assert duelist.attack().outcome == "hit"
    assert pommel.odds("aether", "piston sword", use="launch", defense=0, hp=5).rounds_to_kill.never == 1


@pytest.mark.rule("single-shot-pistol")
def test_a_single_shot_pistol_reloads_in_three_and_a_half_seconds(fight):
    gunner = fight("single-shot pistol")
    assert [gunner.do("reload", **given).outcome for given in ({"spares": 2}, {})] == ["begun", "loaded"]
    assert (gunner.seconds_spent, dict(gunner.actor["stock"])) == (0.5, {"Bullets": 1})


def test_a_shot_in_the_wound_reaches_only_as_far_as_the_blade(refusal):
    assert refusal("gundagger", use="wound", distance=1.5) == "short"
    assert "0.5 s; reach 1 m" in text_of("weapons aether gundagger")
