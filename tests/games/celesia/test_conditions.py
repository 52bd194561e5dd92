import pytest

import pommel
from pommel.games.celesia.conditions import PRONE
from pommel.games.celesia.traits.hooks import Trait
from tests.games.celesia.asking import acts_used, attack, attacks_made, conditions, dv, effect, resolve, swing, tallies
from tests.support import tables
from tests.support.naive import assert_matches_naive
from tests.support.tables import do, played, refused, seat
from tests.support.traits import add_celesia_trait


@pytest.mark.rule("conditions")
def test_bleed_passes_armor_does_not_stack_and_lasts():
    second = attack("dagger --armor 9 --turn --dice 19,15,19,15,2 --state s.json")
    assert "does not stack" in effect(second, "group-knife")
    assert [resolve(f"end-turn --armor 9 --dice {die} --state s.json")["damage"] for die in (3, 4)] == [3, 4]


@pytest.mark.rule("conditions")
def test_flat_footed_defense():
    def against(arguments):
        return tallies(attack(f"mace {arguments} --dice 2"), "attack")[0]["against"]

    assert against("--flat-footed") == against("--flat-footed-defense 11") == 15
    assert against("--flat-footed --flat-footed-defense 11") == 11


@pytest.mark.rule("conditions", through="group-brawling")
@pytest.mark.parametrize(("arguments", "slowed"), [("50 --dice 20,15,1", True), ("-9 --dice 20,15,20", False)])
def test_natural_rolls_decide_saves(arguments, slowed):
    assert ("slowed" in conditions(attack(f"gauntlet --fortitude {arguments}"))) is slowed


@pytest.mark.rule("flat-footed")
@pytest.mark.parametrize(
    ("sheet", "flat"), [("--dex 3", 15), ("--dex 0", 18), ("--dex -2", 18), ("--dex 3 --flat-footed-defense 12", 12)]
)
def test_the_flat_footed_lose_a_dexterity_bonus_and_keep_a_penalty(sheet, flat):
    seat("celesia", "A mace", f"B mace --defense 18 {sheet}")
    assert dv("B") == 18
    do("condition B flat-footed")
    assert dv("B") == swing("attack A B --dice 2")[2] == flat
    assert "flat-footed" in refused("attack B A --opportunity")


def test_a_swords_critical_takes_dexterity_away_in_the_odds():
    fight = {"turn": True, "bab": 4, "defense": 18}
    assert pommel.odds("celesia", "rapier", target_dex=3, **fight).mean == pytest.approx(
        pommel.odds("celesia", "rapier", flat_footed_defense=15, **fight).mean
    )
    assert_matches_naive("celesia", "rapier", target_dex=3, **fight)


def test_a_short_condition_does_not_cut_a_longer_one_short():
    seat("celesia", "A rapier", "B mace")
    do("condition B flat-footed", "attack A B --dice 20,15", "end-turn", "end-turn")
    assert tables.conditions("B") == {"flat-footed"}


@pytest.mark.rule("prone")
@pytest.mark.parametrize(("weapon", "d20s"), [("mace", -2), ("crossbow", 0), ("revolver", 0)])
def test_attacking_from_the_ground(weapon, d20s):
    seat("celesia", f"A {weapon}", "B mace")
    do("condition A prone")
    assert swing("attack A B --seed 1")[0] == d20s


@pytest.mark.rule("prone")
@pytest.mark.parametrize(
    ("weapon", "line"),
    [
        ("bow", "attack A B"),
        ("sling", "attack A B"),
        ("dagger", "attack A B --thrown"),
        ("mace", "attack A B --charging"),
        ("mace", "resolve move A"),
        ("mace", "resolve step A"),
    ],
)
def test_what_the_prone_cannot_do(weapon, line):
    seat("celesia", f"A {weapon}", "B mace")
    do("condition A prone")
    assert "prone" in refused(line)


@pytest.mark.parametrize(
    ("weapon", "attacks", "left"), [("mace", 2, set()), ("bow", 2, set()), ("revolver", 3, {"prone"})]
)
def test_a_whole_turn_stands_up_first_if_the_weapon_needs_it(weapon, attacks, left):
    seat("celesia", f"A {weapon}", "B mace --hp 900")
    do("condition A prone")
    assert (attacks_made("A B"), tables.conditions("A")) == (attacks, left)


@pytest.mark.rule("stuck")
@pytest.mark.parametrize("line", ["attack B A --charging", "resolve move B", "resolve step B"])
def test_the_pinned_lose_only_their_movement(line):
    seat("celesia", "A bow", "B mace")
    do("attack A B --by-surface --dice 20,15")
    assert "immobile" in refused(line)
    assert swing("attack B A --dice 2") == (0, 0, 15)


def test_without_a_surface_no_one_is_pinned():
    seat("celesia", "A bow", "B mace")
    do("attack A B --dice 20,15", "resolve move B")


def test_haste_counts_toward_pulling_free():
    seat("celesia", "A bow", "B mace --haste")
    do("attack A B --by-surface --dice 20,15", *["resolve pull-free B --dice 2"] * 4)
    assert "0 left" in refused("resolve pull-free B")


@pytest.mark.rule("slowed", through="group-sling")
def test_slowed_for_a_round_ends_as_its_causers_turn_starts():
    seat("celesia", "A sling", "B mace", hp=900)
    do("initiative A=20 B=10", "attack A B --dice 20,15,14", "end-turn")
    assert attacks_made("B A") == 2
    do("end-turn")
    assert not tables.conditions("B")


def test_a_brawlers_critical_out_of_turn_slows_until_its_next_turn_ends():
    seat("celesia", "A gauntlet", "B mace")
    do("initiative A=20 B=10", "end-turn", "attack A B --opportunity --dice 20,15,2", "end-turn")
    assert tables.conditions("B") == {"slowed"}
    do("end-turn")
    assert not tables.conditions("B")


@pytest.mark.rule("enfeebled", through="conditions")
def test_enfeebled_weakens_blows_and_maneuvers_for_a_round():
    seat("celesia", "A trident", "B mace")
    do("initiative A=20 B=10", "attack A B --dice 20,15", "end-turn")
    assert played("attack B A --dice 16,4")["damage"] == 3
    assert swing("resolve maneuver B A --maneuver trip --dice 10")[1] == -1
    do("end-turn")
    assert not tables.conditions("B")


@pytest.mark.parametrize(
    "line", ["attack A B", "attack A B --turn", "attack A B --opportunity", "resolve wield A", "resolve move A"]
)
def test_the_helpless_do_nothing(line):
    seat("celesia", "A mace", "B mace")
    do("condition A helpless")
    assert "helpless" in refused(line)
    assert acts_used("A") == 0


def test_a_new_trait_can_read_a_condition_of_the_target(tmp_path, monkeypatch):
    add_celesia_trait(monkeypatch, Trait("cruel", damage=lambda now: 3 * bool(PRONE.on(now.scene.target))))
    (own := tmp_path / "own.csv").write_text("name,damage,critical,group,traits\nMaul,1d4,19-20/x2,hammer,cruel")
    assert pommel.attack("celesia", "maul", catalog=own, prone=True, armor=2, dice=[15, 1, 1]).damage == 1 + 3 - 2
    assert_matches_naive("celesia", "maul", turn=True, catalog=own, bab=4)
