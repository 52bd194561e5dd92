import pytest

from tests.games.celesia.asking import attacks_made, hp
from tests.support.tables import conditions, do, played, refused, seat, turn, who


def fallen(points, sheet="--con 10 --fortitude 0"):
    """A has the turn, and B has been brought to these hit points."""
    seat("celesia", "A mace --hp 900", f"B mace --hp 20 {sheet}", "C mace --hp 900")
    do(f"damage B {20 - points}")


@pytest.mark.rule("dying")
@pytest.mark.parametrize(
    ("points", "expected"),
    [
        (1, set()),
        (0, {"dying"}),
        (-9, {"dying"}),
        (-10, {"dying", "unconscious"}),
        (-19, {"dying", "unconscious"}),
        (-20, {"dead"}),
    ],
)
def test_the_thresholds(points, expected):
    fallen(points)
    assert (conditions("B"), who("B")["down"]) == (expected, points <= 0)


def test_without_a_constitution_score_the_fallen_are_out():
    fallen(0, "")
    do("end-turn")
    assert (conditions("B"), turn()) == (set(), (1, "C"))
    do("edit B --con 10")
    assert conditions("B") == {"dying"}


@pytest.mark.rule("dying")
def test_the_dying_have_an_act_fewer_and_pay_for_each():
    fallen(0)
    do("end-turn")
    assert (turn(), attacks_made("B A"), hp("B")) == ((1, "B"), 2, -2)
    do("end-turn", "attack B A --opportunity --dice 2")
    assert hp("B") == -3


@pytest.mark.parametrize(("feet", "points"), [(15, -1), (16, -2)])
def test_the_dying_move_at_half_speed(feet, points):
    fallen(0)
    do(f"resolve move B --distance {feet}")
    assert hp("B") == points


def test_a_turn_stops_as_its_doer_passes_out():
    fallen(-9)
    assert (attacks_made("B A"), conditions("B")) == (1, {"dying", "unconscious"})
    assert "down" in refused("attack B A")


@pytest.mark.rule("dying")
@pytest.mark.parametrize(("die", "points", "stable"), [(3, -14, False), (4, -13, True)])
def test_the_save_to_stabilize(die, points, stable):
    fallen(-13, "--con 10 --fortitude 2")
    do(f"end-turn --dice {die}")
    assert (hp("B"), "stable" in conditions("B"), turn()) == (points, stable, (1, "C"))


def test_the_stable_roll_no_more_until_they_are_hurt():
    fallen(-10)
    do("end-turn --dice 20", "end-turn", "end-turn")
    assert hp("B") == -10
    do("damage B 1")
    assert "stable" not in conditions("B")


def test_bleeding_fails_the_save():
    fallen(-10)
    do("condition B bleeding --damage 2", "end-turn")
    assert hp("B") == -13


def test_the_last_point_lost_kills_and_healing_does_not_undo_it():
    fallen(-19)
    do("end-turn --dice 1", "heal B 30")
    assert (hp("B"), conditions("B")) == (-20, {"dead"})
    do("edit B --hp 5")
    assert not conditions("B")


@pytest.mark.parametrize(("healing", "expected"), [(2, {"dying", "unconscious"}), (3, {"dying"}), (13, set())])
def test_healing_brings_one_back_by_stages(healing, expected):
    fallen(-12)
    do(f"heal B {healing}")
    assert conditions("B") == expected


def test_what_hit_points_cause_is_not_simply_cleared():
    fallen(-12)
    assert "hit points" in refused("condition B unconscious --clear")


@pytest.mark.rule("massive-damage")
@pytest.mark.parametrize(
    ("sheet", "blow", "dead"),
    [
        ("--hp 100 --fortitude 0", "49", False),
        ("--hp 100 --fortitude 0", "50 --dice 14", True),
        ("--hp 100 --fortitude 0", "51 --dice 15", False),
        ("--hp 100 --fortitude 2", "57 --dice 15", True),
        ("--hp 100 --fortitude 2", "57 --dice 16", False),
        ("--hp 120 --fortitude 0", "59", False),
        ("--hp 120 --fortitude 0", "60 --dice 19", True),
        ("--hp 100 --fortitude 0", "60 --nonlethal", False),
        ("--hp 100", "60", False),
        ("--hp 50 --fortitude 0", "60", False),
    ],
)
def test_massive_damage(sheet, blow, dead):
    seat("celesia", f"B mace {sheet}")
    do(f"damage B {blow}")
    assert ("dead" in conditions("B")) is dead


def test_a_weapons_hit_is_massive_after_damage_reduction():
    seat("celesia", "A mace --damage-bonus 52", "B mace --fortitude 0 --armor 4", "C mace --fortitude 0 --armor 4")
    do("attack A B --dice 15,1", "attack A C --dice 15,2,14")
    assert (conditions("B"), conditions("C")) == (set(), {"dead"})


@pytest.mark.rule("nonlethal-damage")
@pytest.mark.parametrize(("bruises", "attacks"), [(9, 3), (10, 1), (20, 1)])
def test_nonlethal_damage_staggers_at_half(bruises, attacks):
    seat("celesia", "A mace --hp 900", "B mace --hp 20")
    do(f"damage B {bruises} --nonlethal")
    assert (who("B")["down"], attacks_made("B A")) == (False, attacks)


@pytest.mark.rule("nonlethal-damage")
def test_above_the_present_hit_points_it_knocks_out():
    seat("celesia", "A mace", "B mace --hp 20")
    do("damage B 10 --nonlethal", "damage B 10")
    assert conditions("B") == {"staggered"}
    do("damage B 1")
    assert (conditions("B"), who("B")["down"]) == ({"unconscious"}, True)
    assert len(played("attack A B --dice 2,2")["dice"]) == 2
    do("heal B 1")
    assert conditions("B") == {"staggered"}
    do("heal B 5")
    assert not conditions("B")


@pytest.mark.rule("nonlethal-damage")
@pytest.mark.parametrize(("bruises", "points"), [(20, 20), (23, 17)])
def test_past_the_full_hit_points_it_is_lethal(bruises, points):
    seat("celesia", "B mace --hp 20")
    do(f"damage B {bruises} --nonlethal")
    assert (hp("B"), who("B")["nonlethal"]) == (points, 20)
