"""What each condition changes, whoever gave it."""

import pytest

from tests.games.oldschool.playing import attack, chances, conditions, credited, needs, odds, refused, resolve
from tests.support.naive import assert_matches_naive
from tests.support.states import with_conditions
from tests.support.tables import do, played, seat, who

GUARDED = {"ac": 4, "shield": True, "target_dex": 16}


def having(name, bearer="target"):
    return {"state": with_conditions("oldschool", **{bearer: [name]})}


@pytest.mark.rule("lingering-damage")
def test_a_condition_deals_its_dice_whole():
    state = resolve("end-turn", hp=10).state
    state["target"]["conditions"] = [{"name": "bleeding", "dice": "1d6"}]
    assert resolve("end-turn", state=state, dr=3, dice=[4]).hp_left == 6


@pytest.mark.rule("prone", "entangled", "immobile")
@pytest.mark.parametrize(("name", "gain"), [("prone", 7), ("entangled", 2), ("immobile", 2), ("restrained", 0)])
def test_what_makes_a_target_easier_to_hit(name, gain):
    assert needs("bola", **GUARDED, **having(name)) == 16 - gain
    seat("oldschool", "A --attack bola", "B --ac 4 --shield --dex 16")
    do(f"condition B {name}")
    assert who("B")["armor_class"] == {"AC": 4 + gain}
    assert played("attack A B --dice 1")["events"][0]["tallies"][0]["against"] == 16 - gain


def test_a_dexterity_penalty_is_never_lost():
    assert needs("bola", target_dex=3, **having("immobile")) == needs("bola", target_dex=3)


@pytest.mark.rule("hindered")
def test_the_hindered_attack_at_minus_2():
    assert credited("hindered", "club", 1, **having("hindered", "actor")) == [-2]
    assert chances("cut-line", "lasso", normal_blow=3)["miss"] == pytest.approx(0.75)
    by_a_limb = attack("lasso", dice=[20, 1]).state
    assert chances("cut-line", state=by_a_limb, normal_blow=3)["miss"] == pytest.approx(0.85)


def test_the_prone_shoot_a_crossbow_or_stand():
    down = having("prone", "actor")
    assert refused(attack, "club", **down) == refused(attack, "garrote", **down) == "prone"
    assert needs("light crossbow", **down) == 10
    stood = resolve("stand", **down)
    assert (conditions(stood, "actor"), stood.state["actor"]["turn"]) == (set(), {"activity": "standing up"})
    assert odds("club", turn=True, hp=1, rounds=2, **down).rounds_to_kill.by_round == pytest.approx([0, 0.55])


@pytest.mark.rule("restrained")
def test_what_hampers_a_move():
    for name in "prone", "immobile", "held":
        assert refused(resolve, "close", **having(name, "actor")) == name
    tied = having("restrained", "actor")
    assert refused(resolve, "move", **tied) == refused(resolve, "flee", **tied) == "restrained"
    assert resolve("close", **tied).outcome == "closed"
    assert resolve("move", distance=60, **having("entangled", "actor")).outcome == "moved"
    assert refused(resolve, "move", distance=61, **having("entangled", "actor")) == "movement"


@pytest.mark.rule("unconscious")
@pytest.mark.parametrize("how", [having("unconscious"), having("helpless"), {"helpless": True}])
def test_the_helpless_are_hit_for_the_most_damage(how):
    assert attack("long sword", str=17, ac=-10, dice=[], **how).damage == 9
    assert dict(odds("long sword", doubled=True, dr=1, **how).distribution) == {15: 1}
    slain = attack("dagger", hp=50, unopposed=True, **how)
    assert (slain.hp_left, "dead" in conditions(slain)) == (0, True)
    assert attack("sling", hp=50, unopposed=True, **how).hp_left > 0
    assert chances("envelop", **how) == {"enveloped": 1}


@pytest.mark.parametrize("name", ["unconscious", "helpless", "surprised", "dying", "dead", "disarmed"])
def test_who_cannot_attack(name):
    assert refused(attack, "club", **having(name, "actor"))


def test_one_whom_the_gm_surprises_loses_its_next_turn():
    seat("oldschool", "A", "B", "C")
    assert "C is next" in do("condition B surprised", "end-turn")
    assert not who("B")["conditions"]


@pytest.mark.parametrize(
    ("weapon", "options"),
    [
        ("guisarme", GUARDED),
        ("maul", {"unopposed": True}),
        ("halberd", {"target_mounted": True, "target_charging": True}),
        ("club", {"then_throw": "bola"}),
    ],
)
def test_one_blows_condition_helps_the_next(weapon, options):
    assert_matches_naive("oldschool", weapon, turn=True, rounds=2, hp=20, multi_attack=1, **options)


def test_a_trip_helps_the_second_blow():
    tripped = 0.15 * 0.7
    assert odds("guisarme", multi_attack=1, turn=True).mean == pytest.approx(5 * (2 * 0.55 + tripped * 0.2))
