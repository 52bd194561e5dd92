"""What each described weapon does that its figures do not say."""

import pytest

import pommel


@pytest.mark.rule("boomerang")
def test_a_boomerang_returns_if_it_hits_nothing(fight):
    thrower = fight("boomerang", defense=3, dex=3)
    assert thrower.attack(dice=[1], defense=4, spares=0).ammunition_spent == 0
    assert thrower.attack(dice=[2], defense=4).ammunition_spent == 1
    assert thrower.refusal() == "ammunition"


@pytest.mark.ruling("boomerang-miss")
def test_the_gm_may_say_whether_a_boomerang_returns(fight):
    asked = {"defense": 9, "rulings": {"boomerang-miss": "asked"}}
    with pytest.raises(pommel.Unanswered, match="returns="):
        fight("boomerang", **asked).attack()
    assert [fight("boomerang", **asked).attack(returns=word).ammunition_spent for word in (True, False)] == [
        0,
        1,
    ]


@pytest.mark.rule("long-range-rifle")
def test_the_long_range_rifle_wants_a_prone_shooter(fight, damage):
    assert damage("long-range rifle", [9], proficiency=2) == 10
    assert damage("long-range rifle", [9, 9], proficiency=2, prone=True, distance=500) == 18
    assert fight("long-range rifle").rhythm(2) == ["x", "r"]


@pytest.mark.rule("repeater")
def test_a_repeater_is_chambered_between_shots(fight):
    rifleman = fight("repeater", dex=2)
    rifleman.attack()
    assert rifleman.refusal() == "repeater"
    assert "chamber" in fight("repeater").attack().next
    assert (rifleman.do("chamber").outcome, rifleman.seconds_spent) == ("chambered", 1.5)
    assert rifleman.refusal("chamber") == "repeater"
    assert fight("repeater", dex=2).rhythm(5) == ["xx", "xx", "xx", "", "xx"]


@pytest.mark.ruling("first-round")
def test_a_repeaters_first_round(fight):
    for choice, rounds in ("chambered", ["", "x"]), ("ready", ["", "xr"]):
        assert fight("repeater", dex=1, rulings={"first-round": choice}).rhythm(2, loaded=0) == rounds


@pytest.mark.rule("revolver", "semi-automatic-repeater")
@pytest.mark.parametrize("weapon", ["revolver", "semi-automatic repeater"])
def test_six_shots_with_no_chambering(fight, damage, weapon):
    assert fight(weapon).rhythm(6) == ["xr", "xr", "xr", "", "", "xr"]
    assert fight(weapon, dex=1).rhythm(5) == ["xx", "xx", "xx", "", "xx"]
    assert damage(weapon, [], advantage=1) == 6


@pytest.mark.rule("revolver")
def test_a_revolver_keeps_the_bullets_loaded_so_far(fight):
    gunner = fight("revolver")
    gunner.do("reload", spares=30)
    assert (gunner.item["loaded"], dict(gunner.actor["stock"])) == (3, {"Bullets": 27})
    gunner.attack()
    assert (gunner.do("reload", shots=1).outcome, gunner.item["loaded"]) == ("loaded", 3)


@pytest.mark.rule("sword")
def test_some_swords_use_dex_and_any_can_be_reversed(fight, damage):
    assert (damage("sword", [1], str=1, dex=3), damage("sword", [1], str=1, dex=3, finesse=True)) == (2, 4)
    assert fight("sword", blunt=True).attack().events[0].harm[0].type == "blunt"


@pytest.mark.rule("trident")
@pytest.mark.parametrize(("blunt", "most", "seconds"), [(False, 16, 3), (True, 12, 2)])
def test_the_tridents_two_attacks(fight, blunt, most, seconds):
    fisher = fight("trident", proficiency=2, advantage=2, blunt=blunt)
    assert (fisher.attack().damage, fisher.seconds_spent) == (most, seconds)
    assert fight("trident", blunt=blunt).attack(dice=[most // 2]).damage == most // 2


@pytest.mark.rule("exotic-proficiency")
def test_each_exotic_weapon_is_its_own_skill(damage):
    assert damage("hook blades", [6, 6], proficiencies="hook blades=2") == 12
    assert damage("bladed fan", [4], proficiencies="hook blades=2, small=5") == 2


@pytest.mark.rule("chakram", "krull", through="exotic-proficiency")
@pytest.mark.parametrize(
    ("weapon", "skill", "range_m"),
    [("chakram", "chakram", 20), ("krull", "krull", 15), ("collapsing krull", "krull", 15)],
)
def test_an_exotic_throw_takes_the_better_skill(damage, weapon, skill, range_m):
    throw = {"thrown": True, "distance": range_m}
    assert damage(weapon, [4, 4], proficiencies={skill: 2, "throwing": 3}) == 8
    assert damage(weapon, [4, 4, 4], proficiencies={skill: 2, "throwing": 3}, **throw) == 12
    assert damage(weapon, [4, 4], proficiencies={skill: 2, "throwing": 1}, **throw) == 8


@pytest.mark.rule("bladed-fan", "hook-blades", "nunchaku", "tonfa", through="dual-wielding")
@pytest.mark.parametrize("weapon", ["bladed fan", "hook blades", "nunchaku", "tonfa"])
def test_exotic_weapons_that_pair(fight, weapon):
    wielder = fight(weapon, proficiency=2)
    wielder.do("wield", off_hand="same")
    assert wielder.actor["guard"] == 2
    assert wielder.refusal("wield", off_hand="krull") == "dual-wielding"


@pytest.mark.rule("double-bladed-staff", through="two-handed")
def test_a_double_bladed_staff_is_one_weapon(fight, refusal):
    assert fight("double-bladed staff").rhythm(1) == ["xr"]
    assert refusal("double-bladed staff", grip="one") == "two-handed"
    assert refusal("double-bladed staff", off_hand="same") == "two-handed"
    assert refusal("chakram", off_hand="same") == "dual-wielding"


@pytest.mark.rule("hook-blades")
@pytest.mark.ruling("hook-reach")
def test_hook_blades_reach(damage, refusal):
    linked = {"distance": 3, "rulings": {"hook-reach": "linked"}}
    assert damage("hook blades", [5], distance=3) == damage("hook blades", [5], **linked, off_hand="same") == 5
    assert refusal("hook blades", **linked) == "hook-blades"


@pytest.mark.rule("kyoketsu-shoge", through="long")
def test_a_kyoketsu_shoge_in_a_narrow_space(damage, refusal):
    assert damage("kyoketsu-shoge", [4], narrow=True, distance=2) == damage("kyoketsu-shoge", [4], distance=5) == 4
    assert damage("kyoketsu-shoge", [], narrow=True, distance=2.5) == 1
    assert refusal("kyoketsu-shoge", distance=5.5) == "long"


@pytest.mark.rule("meteor-hammer")
@pytest.mark.ruling("meteor-dice")
def test_a_meteor_hammer_maximises_one_die(damage, refusal):
    assert damage("meteor hammer", [], distance=3) == damage("meteor hammer", [], disadvantage=2) == 6
    assert damage("meteor hammer", [1, 2], proficiency=3) == 9
    assert damage("meteor hammer", [], proficiency=3, disadvantage=1) == 8
    assert damage("meteor hammer", [5], proficiency=3, disadvantage=1, rulings={"meteor-dice": "rest"}) == 12
    assert refusal("meteor hammer", distance=3.5) == "long"


@pytest.mark.rule("rope-dart")
def test_a_rope_dart_reaches_and_comes_back(fight, damage, refusal):
    assert damage("rope dart", [3], distance=5) == damage("rope dart", [3], distance=7, cord=7) == 3
    assert refusal("rope dart", distance=5.5) == "rope-dart"
    near = fight("rope dart", thrown=True, distance=6, dex=2)
    near.attack()
    assert near.refusal() == "rope-dart"
    assert (near.do("pull").outcome, near.seconds_spent) == ("pulled", 1.5)
    assert fight("rope dart", thrown=True, dex=2).rhythm(2, spares=0) == ["xx", "xx"]
    far = fight("rope dart", thrown=True, distance=6.5)
    far.attack()
    assert far.refusal("pull") == "rope-dart"


@pytest.mark.parametrize(("spares", "near", "far"), [(None, 9, 4.5), (0, 9, 4.5), (1, 12, 9), (5, 13.5, 13.5)])
def test_a_rope_dart_gains_nothing_by_being_out_of_pulling_range(spares, near, far):
    throws = {"thrown": True, "dex": 2, "defense": 0, "turn": True, "spares": spares}
    means = [pommel.odds("aether", "rope dart", distance=distance, **throws).mean for distance in (6, 7)]
    assert means == pytest.approx([near, far])


@pytest.mark.rule("rope-dart")
def test_a_rope_dart_that_is_left_is_picked_up(fight):
    thrower = fight("rope dart", thrown=True, distance=7, dex=3)
    thrower.attack()
    assert thrower.refusal() == thrower.refusal("reload") == "ammunition"
    thrower.do("recover")
    thrower.attack(distance=6, spares=1)
    assert "cord is dropped" in thrower.attack(distance=6).effects[0].text
    thrower.do("recover")
    assert dict(thrower.actor["stock"]) == {"Rope Dart": 1}


def test_a_comparison_does_not_lend_a_rope_dart_the_spares_of_its_like():
    rows = pommel.compare("aether", "boomerang", "rope dart", thrown=True, distance=7, defense=0, dex=2).rows
    assert {row["weapon"]: row["value"] for row in rows} == pytest.approx({"Boomerang": 13.5, "Rope Dart": 0.9})


@pytest.mark.rule("rope-dart")
def test_a_rope_dart_fetches_light_loose_things(fight):
    thief = fight("rope dart")
    assert thief.refusal("pull", weight=5) == thief.refusal("pull", weight=1, carried=True) == "rope-dart"
    assert (thief.do("pull", weight=4.9).outcome, thief.seconds_spent) == ("pulled", 1.5)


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
