"""What a creature's conditions add to its rolls and its armor class."""

import pytest

import pommel
from tests.games.starfinder.outfitting import bearing
from tests.support.naive import assert_matches_naive

SWORD, RIFLE = "longsword", "hunting rifle"


def rules(*names):
    return pytest.mark.rule(*[f"condition-{name}" for name in names])


def save_bonus(resolve, save, *conditions, **options):
    return resolve("damage", "", 10, amount=9, dc=12, half_on=save, state=bearing(target=conditions), **options).bonus


@rules("off-target", "dazzled", "off-kilter", "shaken", "frightened", "sickened", "fatigued", "exhausted")
@rules("entangled", "prone", "negative-level", "ability-damage")
@pytest.mark.parametrize(
    ("conditions", "melee", "thrown", "shot"),
    [
        (["off-target"], (-2, 0), (-2, 0), (-2, 0)),
        (["dazzled"], (-1, 0), (-1, 0), (-1, 0)),
        (["off-kilter", "dazzled"], (-3, 0), (-3, 0), (-3, 0)),
        (["shaken"], (-2, 0), (-2, 0), (-2, 0)),
        (["shaken", "frightened"], (-2, 0), (-2, 0), (-2, 0)),
        (["sickened"], (-2, -2), (-2, -2), (-2, -2)),
        (["fatigued"], (-1, -1), (-1, 0), (-1, 0)),
        (["fatigued", "exhausted"], (-3, -3), (-3, -3), (-3, 0)),
        (["entangled"], (-2, 0), (-2, 0), (-2, 0)),
        (["prone"], (-4, 0), (0, 0), (0, 0)),
        ([("negative level", 2)], (-2, 0), (-2, 0), (-2, 0)),
        ([("strength damage", 1), ("dexterity damage", 2)], (0, 0), (0, 0), (-1, 0)),
        ([("strength damage", 5)], (-2, -2), (-2, -2), (0, 0)),
    ],
)
def test_attack_and_damage(attack, conditions, melee, thrown, shot):
    state = bearing(actor=conditions)
    ways = (SWORD, {}), ("tactical spear", {"thrown": True}), (RIFLE, {})
    seen = [attack(weapon, 19, 6, state=state, **options) for weapon, options in ways]
    assert [(each.bonus, each.damage - 6) for each in seen] == [melee, thrown, shot]


@pytest.mark.ruling("fear-stacking")
def test_fears_may_add_up(attack):
    state = bearing(actor=["shaken", "frightened"])
    assert attack(SWORD, 1, state=state, rulings={"fear-stacking": "added"}).bonus == -4


@rules("flat-footed", "blinded", "cowering", "stunned", "grappled", "pinned", "paralyzed", "helpless", "asleep")
@rules("unconscious", "encumbered", "overburdened", "broken")
@pytest.mark.parametrize(
    ("conditions", "melee", "ranged", "melee_bonus"),
    [
        (["flat-footed"], 18, 18, 0),
        (["off-kilter"], 18, 18, 0),
        (["blinded"], 18, 18, 0),
        (["cowering"], 18, 18, 0),
        (["stunned"], 18, 18, 0),
        (["stunned", "blinded", "flat-footed"], 18, 18, 0),
        (["dazed", "shaken", "sickened", "staggered"], 20, 20, 0),
        (["fatigued"], 19, 19, 0),
        (["fatigued", "exhausted"], 17, 17, 0),
        (["entangled", "grappled"], 16, 16, 0),
        (["grappled", "pinned"], 14, 14, 0),
        (["prone"], 16, 24, 0),
        (["paralyzed"], 12, 12, 0),
        (["helpless"], 12, 12, 4),
        (["asleep", "helpless", "encumbered"], 12, 12, 4),
        (["unconscious", ("dexterity damage", 4)], 12, 12, 4),
        (["dying"], 12, 12, 4),
        (["encumbered"], 19, 19, 0),
        (["encumbered", ("dexterity damage", 2)], 19, 19, 0),
        (["overburdened"], 17, 17, 0),
        (["broken armor"], 16, 16, 0),
        ([("negative level", 3)], 17, 17, 0),
        ([("dexterity damage", 3)], 19, 19, 0),
    ],
)
def test_armor_class(attack, conditions, melee, ranged, melee_bonus):
    """It has Dexterity +3, and so 7 from its armor."""
    near, far = (attack(each, 1, defense=20, target_dex=3, state=bearing(target=conditions)) for each in (SWORD, RIFLE))
    assert (near.checks[0].against, far.checks[0].against, near.bonus, far.bonus) == (melee, ranged, melee_bonus, 0)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        (["shaken", "panicked"], [-2, -2, -2]),
        (["sickened", "shaken"], [-4, -4, -4]),
        (["fatigued"], [0, -1, 0]),
        (["exhausted"], [0, -3, 0]),
        (["entangled", "grappled"], [0, -4, 0]),
        (["pinned", "grappled"], [0, -4, 0]),
        (["paralyzed"], [0, -8, 0]),
        (["overburdened"], [0, 0, 0]),
        ([("negative level", 1)], [-1, -1, -1]),
        ([("constitution damage", 2), ("dexterity damage", 4), ("wisdom damage", 7)], [-1, -2, -3]),
    ],
)
def test_saves(resolve, conditions, expected):
    saves = "fortitude", "reflex", "will"
    assert [save_bonus(resolve, save, *conditions, target_dex=3, con=0) for save in saves] == expected


def test_away_from_a_table_constitution_damage_counts_only_with_the_modifier(resolve):
    state = bearing(target=[("constitution damage", 4)])
    seen = resolve("damage", "", 10, amount=9, dc=12, half_on="fortitude", state=state)
    assert (seen.bonus, "counts only with" in seen.said) == (0, True)


def test_every_save_counts_conditions(attack, resolve):
    state = bearing(target=["sickened"])
    grenade = attack("frag grenade mk 1", 10, 3, 10, state=state)
    deafening = attack("thunderstrike sonic pistol", 20, 1, 1, 19, state=state)
    dosed = attack("needler pistol", 19, 1, 10, dose_dc=12, state=state)
    burning = resolve("end-turn", "", 3, 10, state=bearing(target=["sickened", "burning"]))
    saves = [each.checks[-1] for each in (grenade, deafening, dosed, burning)]
    assert [each.total - each.steps[0].value for each in saves] == [-2] * 4


def test_checks(resolve):
    state = bearing(actor=["sickened", ("intelligence damage", 2)], target=["shaken", "bleeding"])
    assert resolve("first-aid", "", 10, state=state).bonus == -3
    assert resolve("escape", "", 10, dc=15, state=state).bonus == -2


@rules("blinded", "invisible")
@pytest.mark.parametrize(
    "state", [bearing(actor=["blinded"]), bearing(target=["invisible"]), bearing(["blinded"], ["invisible"])]
)
def test_half_of_what_is_not_seen_is_missed(attack, odds, state):
    assert attack(SWORD, 15, 50, state=state).outcome == "miss"
    assert attack(SWORD, 15, 51, 1, state=state).outcome == "hit"
    assert odds(SWORD, defense=11, concealment=True, state=state).hit_chance == pytest.approx(0.25)


@rules("broken")
def test_a_broken_weapon(attack):
    seen = attack("azimuth laser rifle", 20, 5, 6, broken=True)
    assert (seen.bonus, seen.damage, seen.conditions) == (-2, 7, {})


def test_a_stun_opens_the_way_for_the_second_attack(attack, odds):
    line = "slam +5 (1d2 B; critical stunned)"
    assert [each.against for each in attack(line, 20, 1, 1, 1, defense=15, turn=True).checks] == [15, 13]
    assert_matches_naive("starfinder", line, defense=15, turn=True, rounds=3, hp=7)


def test_one_who_cannot_act_stays_prone(resolve):
    assert "prone" in resolve("end-turn", state=bearing(target=["prone", "pinned"])).conditions
    assert "prone" not in resolve("end-turn", state=bearing(target=["prone", "shaken"])).conditions


def test_broken_armor_rounds_its_bonus_down():
    state = bearing(target=["broken armor"])
    halved = [pommel.odds("starfinder", SWORD, defense=each, state=state).hit_chance for each in (14, 15, 16)]
    assert halved == pytest.approx([0.45, 0.45, 0.4])


def test_the_worked_example(attack):
    state = bearing(["shaken", "sickened", "fatigued"], ["prone", "flat-footed"])
    seen = attack("toothblade (2d8 P)", 20, 1, 2, 3, 4, bab=5, str=3, damage_bonus=8, kac=19, state=state)
    assert (seen.checks[0].total, seen.checks[0].against, seen.damage) == (23, 13, 20)
