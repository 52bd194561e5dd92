"""What becomes of those who reach 0 hit points."""

import pytest

from tests.support.tables import conditions, do, refused, seat, turn, who


def fallen(resolve="--resolve 8", blow=22):
    """A has 22 hit points, and falls in the turn of B, who goes before it."""
    seat("starfinder", f"A longsword --hp 22 {resolve}", "B longsword", "C longsword")
    do("initiative B=20 A=10 C=5", f"damage A {blow}")


def spent():
    return who("A")["state"].get("resolve_spent", 0)


@pytest.mark.rule("dying", "stabilizing")
def test_the_worked_example():
    seat("starfinder", "A longsword --hp 22 --resolve 8", "B longsword")
    do("damage A 17", "initiative B=20 A=10", "damage A 26", "end-turn")
    assert (conditions("A"), turn(), "dying cannot act" in refused("attack A B")) == ({"dying"}, (1, "A"), True)
    assert "not stable" in refused("stay-in-the-fight A")
    do("stabilize A")
    assert "later turn" in refused("stay-in-the-fight A")
    do("end-turn", "end-turn", "stay-in-the-fight A", "attack A B --turn --dice 1,1")
    assert (who("A")["hp"], spent(), conditions("A")) == (1, 3, set())


@pytest.mark.rule("massive-damage")
@pytest.mark.parametrize(("blow", "fate"), [("48", "dying"), ("49", "dead"), ("99 --nonlethal", "unconscious")])
def test_massive_damage(blow, fate):
    fallen("--resolve 8 --stamina 5", blow)
    assert conditions("A") == {fate}


@pytest.mark.rule("resolve")
@pytest.mark.parametrize(
    ("sheet", "full", "cost"),
    [
        ("--key-ability -3", 1, 1),
        ("--level 1 --key-ability 4", 5, 1),
        ("--level 7 --key-ability 4", 7, 1),
        ("--level 8 --key-ability 4", 8, 2),
        ("--resolve 11", 11, 2),
        ("--resolve 12", 12, 3),
        ("--resolve 20 --key-ability 1", 20, 3),
    ],
)
def test_resolve_and_the_cost_of_stabilizing(sheet, full, cost):
    fallen(sheet)
    assert f"{cost} Resolve, which leaves {full - cost}" in do("end-turn", "stabilize A")
    do("heal A 1", "initiative --end", "rest A --night")
    assert spent() == 0


def test_a_turn_costs_a_point_and_one_that_is_lacking_is_death():
    fallen("--resolve 1")
    do("end-turn", "end-turn")
    assert (spent(), conditions("A")) == (1, {"dying"})
    assert "A has no Resolve to lose, and dies" in do("end-turn", "end-turn")
    assert (turn(), "regains nothing" in do("heal A 5"), conditions("A")) == ((2, "C"), True, {"dead"})
    do("edit A --hp 3")
    assert conditions("A") == set()


def test_the_turn_in_which_it_falls_costs_nothing():
    seat("starfinder", "A --hp 3 --resolve 4", "B", "C")
    do("condition A bleeding --damage 3", "initiative B=20 A=10 C=5", "end-turn", "end-turn")
    assert (conditions("A"), spent()) == ({"bleeding", "dying"}, 0)


@pytest.mark.rule("damage-while-dying")
def test_damage_while_dying():
    fallen()
    losses = []
    for blow in 1, 11, 12:
        do(f"damage A {blow}")
        losses.append(spent())
    do("end-turn", "stabilize A", "end-turn C")
    assert (losses, spent(), "stable" in who("A")["status"]) == ([1, 1, 2], 4, True)
    do("damage A 1")
    assert (conditions("A"), spent()) == ({"dying"}, 5)


@pytest.mark.rule("stabilizing")
@pytest.mark.parametrize(("face", "fate"), [(9, "dying"), (10, "unconscious")])
def test_medicine_stabilizes_another(face, fate):
    fallen()
    do(f"first-aid B A --modifier 5 --dice {face}")
    assert conditions("A") == {fate}


def test_bleeding_is_treated_first_unless_told():
    fallen()
    do("condition A bleeding", "first-aid B A --dice 20")
    assert conditions("A") == {"dying"}
    do("undo", "first-aid B A --treat dying --dice 20")
    assert conditions("A") == {"bleeding", "unconscious"}


def test_healing_gets_it_up():
    fallen()
    do("heal A 1")
    assert (who("A")["hp"], conditions("A")) == (1, set())


def test_without_resolve_it_dies_at_0_and_the_gm_can_still_heal_it():
    fallen("")
    do("condition A burning", "end-turn")
    assert (conditions("A"), turn(), "A is down" in refused("stabilize A")) == ({"dead", "burning"}, (1, "C"), True)
    do("heal A 4")
    assert (who("A")["hp"], conditions("A")) == (4, {"burning"})


@pytest.mark.rule("resolve")
def test_a_rest_takes_a_point():
    seat("starfinder", "A --stamina 9 --resolve 1")
    do("rest A", "damage A 4", "rest A")
    assert (who("A")["state"]["stamina"], spent()) == (9, 1)
    do("damage A 4")
    assert "A has 0" in refused("rest A")
    do("damage A 105")
    assert "is down" in refused("rest A")


def test_the_gm_sets_and_clears_dying():
    seat("starfinder", "A --stamina 9 --resolve 4")
    do("condition A dying")
    assert who("A")["down"]
    do("condition A dying --clear")
    assert conditions("A") == {"unconscious"}
    do("edit A --hp 5 --stamina 0", "edit A --hp 0")
    assert conditions("A") == {"dying"}


@pytest.mark.rule("condition-helpless")
@pytest.mark.parametrize(("face", "hp", "fate"), [(12, 0, {"dead"}), (13, 87, set())])
def test_a_coup_de_grace(face, hp, fate):
    seat("starfinder", "A longsword --level 3", "B --resolve 5")
    assert "not helpless" in refused("coup-de-grace A B")
    do("condition B asleep")
    assert "adjacent" in refused("coup-de-grace A B --distance 10")
    do(f"coup-de-grace A B --dice 3,4,{face}")
    assert (who("B")["hp"], conditions("B") - {"asleep"}, "none left" in refused("move A")) == (hp, fate, True)


def resolve_of(name):
    return next((each["present"], each["full"]) for each in who(name)["points"] if each["name"] == "resolve")


@pytest.mark.parametrize(
    ("edit", "points"),
    [
        ("--resolve 8", (8, 8)),
        ("--resolve 0", (0, 8)),
        ("--resolve 9", (9, 9)),
        ("--max-resolve 10", (6, 10)),
        ("--max-resolve 5", (5, 5)),
        ("--resolve 1 --max-resolve 4", (1, 4)),
    ],
)
def test_resolve_is_corrected_as_hit_points_are(edit, points):
    fallen("--level 8 --key-ability 4")
    do("end-turn", "stabilize A", f"edit A {edit}")
    assert resolve_of("A") == points


def test_a_character_can_be_seated_with_resolve_spent():
    seat("starfinder", "A --resolve 2 --max-resolve 6", "B --resolve 2")
    assert (resolve_of("A"), resolve_of("B")) == ((2, 6), (2, 2))
    assert "is above" in refused("edit A --resolve 5 --max-resolve 4")
