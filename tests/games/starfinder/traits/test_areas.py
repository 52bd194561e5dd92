"""Properties that reach several creatures."""

import pytest

FRAG = "frag grenade mk 1"


def at(*feet):
    return [{"distance": each} for each in feet]


@pytest.mark.rule("automatic")
def test_27_rounds_at_usage_2_reach_six_targets(attack):
    dice = 20, 7, *[15] * 5
    seen = attack("squad machine gun", *dice, automatic=True, loaded=27, str=1, distance=5, also=at(30, *[10] * 5))
    assert seen.harm == dict.fromkeys([0, 2, 3, 4, 5, 6], 7)
    assert (seen.outcome, seen.outcomes[1], seen.bonus, seen.loaded, seen.ammunition_spent) == (
        "hit",
        "miss",
        -4,
        0,
        27,
    )
    assert "attack" not in seen.next


@pytest.mark.rule("automatic")
def test_automatic_fire_has_limits(attack, refused):
    assert refused(attack, "squad machine gun", automatic=True, distance=31) == "automatic"
    assert refused(attack, "squad machine gun", automatic=True, loaded=3) == "capacity-and-usage"
    assert refused(attack, "hunting rifle", automatic=True) == "automatic"


@pytest.mark.rule("blast")
def test_blast(attack, refused):
    also = [{"distance": 10, "defense": 14}, {"distance": 15, "dr": 1}, {"distance": 16}]
    seen = attack("utility scattergun", 12, 3, 15, 20, 4, distance=5, kac=10, concealment=True, also=also)
    assert (seen.bonus, seen.harm) == (-2, {0: 3, 2: 6})
    assert refused(attack, "utility scattergun", distance=16) == "blast"


@pytest.mark.rule("line")
def test_a_line_is_one_roll_and_one_critical(attack, refused):
    also = [{"distance": 5, "defense": 16}, {"distance": 15}, {"distance": 26}]
    assert attack("flame rifle", 15, 4, distance=10, also=also).harm == {0: 4, 2: 4}
    critical = attack("flame rifle", 20, 4, 2, distance=10, also=also)
    assert (critical.harm, critical.outcomes[1], critical.outcome) == ({1: 6, 0: 4, 2: 4}, "critical", "hit")
    assert refused(attack, "flame rifle", distance=26) == "line"


@pytest.mark.rule("line")
@pytest.mark.parametrize(("die", "harm"), [(4, {1: 0}), (5, {1: 1, 0: 5})])
def test_a_line_stops_at_whatever_it_cannot_hurt(attack, die, harm):
    assert attack("flame rifle", 15, die, distance=10, also=[{"distance": 5, "resist": "fire=4"}]).harm == harm


@pytest.mark.rule("explode")
def test_an_explosion(attack):
    also = [{"apart": 10}, {"apart": 11}]
    seen = attack("static shock caster", 20, 7, 2, 12, 13, str=1, defense=40, also=also)
    assert [each.against for each in seen.checks] == [5, 13, 13]
    assert seen.harm == {0: 9, 1: 3}


@pytest.mark.rule("grenade")
def test_a_grenade_is_thrown_with_strength_and_saved_against_dexterity(attack):
    hit = attack(FRAG, 2, 6, 11, str=3, dex=2)
    assert (hit.damage, hit.checks[1].against) == (6, 12)
    miss = attack(FRAG, 4, 4, 5)
    assert (miss.outcome, miss.damage) == ("miss", 0)
    assert "20 ft. off, long" in miss.said


@pytest.mark.rule("grenade")
def test_a_miss_explodes_where_it_lands(attack):
    near = attack(FRAG, 2, 1, 1, 5, 6, cr=1)
    assert (near.outcome, near.damage, near.target["hp"]) == ("miss", 5, 15)
    assert attack(FRAG, 2, 3, 2, 5, 7, cr=1).damage == 2
    assert "burning" in attack("incendiary grenade mk 1", 2, 1, 1, 5, 2).conditions
    assert attack("incendiary grenade mk 1", 2, 2, 1).damage == 0
    assert attack("static shock caster", 2, 2, 1, 7, 2, str=1).damage == 7


@pytest.mark.parametrize(("direction", "harm"), [(1, {2: 4}), (3, {}), (4, {}), (5, {1: 4})])
def test_a_miss_catches_those_on_its_side(attack, direction, harm):
    dice = 2, 4, direction, *[4, 2] * len(harm)
    assert attack(FRAG, *dice, distance=20, also=at(55, 5)).harm == harm


def test_an_explosion_rolls_all_its_damage_before_any_save(attack):
    assert attack(FRAG, 20, 3, 4, 2, cr=1).damage == 7
    assert attack(FRAG, 20, 3, 4, 19, 2, also=[{"apart": 5}]).harm == {0: 3, 1: 3}
    assert attack(FRAG, 20, 3, 4, 2, dr=1, rulings={"critical-rolls": "apart"}).damage == 5
    assert attack(FRAG, 20, 3, 1, 4, 1, 2, damage_dice="1d4 slashing", dr=1).damage == 8
    assert attack("static shock caster", 20, 3, 4, 2, str=1).damage == 7


def test_a_launcher_fires_all_that_its_grenade_deals(attack, tmp_path):
    rows = 'name,type,damage,traits\nDaze Grenade,grenade,1d6 B plus 1d4 So,"explode (10 ft.), nonlethal"\n'
    (tmp_path / "own.csv").write_text(rows)
    seen = attack("merc nil grenade launcher", 15, 5, 3, 1, ammo="daze grenade", catalog="own.csv")
    assert (seen.damage, seen.nonlethal) == (8, 8)


@pytest.mark.rule("grenade-effects")
@pytest.mark.parametrize(
    ("grenade", "damage", "more", "condition"),
    [
        ("incendiary", [5], [], {"name": "burning", "dice": "1d4"}),
        ("cryo", [5], [], {"name": "staggered", "rounds": 1}),
        ("flash", [], [3], {"name": "blinded", "rounds": 3}),
        ("screamer", [5], [2], {"name": "deafened", "rounds": 20}),
        ("stickybomb", [], [2, 3], {"name": "entangled", "rounds": 5, "count": 11}),
    ],
)
def test_a_save_cancels_a_grenades_effect(attack, grenade, damage, more, condition):
    failed = attack(f"{grenade} grenade mk 1", 15, *damage, 2, *more)
    saved = attack(f"{grenade} grenade mk 1", 15, *damage, 19)
    assert (list(failed.conditions.values()), failed.damage) == ([condition], sum(damage))
    assert (saved.conditions, saved.damage) == ({}, sum(damage) // 2)


@pytest.mark.rule("grenade-effects")
def test_smoke(attack):
    assert "20 ft. fills with smoke for 1 minute" in attack("smoke grenade", 15).said
