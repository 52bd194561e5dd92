"""The exotic weapons that the chapter describes."""

import pytest

import pommel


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
