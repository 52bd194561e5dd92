import pytest

from tests.games.celesia.asking import attacks_made, dv
from tests.support.tables import conditions, do, order, played, refused, seat, turn, who


@pytest.mark.rule("initiative")
@pytest.mark.parametrize(
    ("dice", "expected"),
    [("10,14", ["A", "B"]), ("10,15", ["A", "B"]), ("10,16", ["B", "A"])],
)
def test_the_highest_goes_first_and_a_tie_to_the_higher_modifier(dice, expected):
    seat("celesia", "A mace --dex 3 --initiative-bonus 2", "B mace")
    do(f"initiative --dice {dice}")
    assert (order(), who("A")["initiative"]) == (expected, ["15"])


@pytest.mark.parametrize(("dice", "first"), [("9,9,3,4", "B"), ("9,9,4,3", "A")])
def test_equal_modifiers_roll_off(dice, first):
    seat("celesia", "A mace", "B mace")
    do(f"initiative --dice {dice}")
    assert turn() == (1, first)


def test_the_order_binds_and_is_rolled_once():
    seat("celesia", "A mace", "B mace")
    do("initiative B=17 --dice 16")
    assert "B acts before A" in refused("attack A B")
    do("end-turn", "end-turn")
    assert (turn(), order()) == ((2, "B"), ["B", "A"])


@pytest.mark.rule("initiative")
@pytest.mark.parametrize(("natural", "attacks"), [(20, 4), (19, 3), (2, 3), (1, 2)])
def test_a_natural_20_or_1_changes_the_first_turn_alone(natural, attacks):
    seat("celesia", "A mace", "B mace", hp=900)
    do(f"initiative B=-5 --dice {natural}")
    assert attacks_made("A B") == attacks
    do("end-turn", "end-turn")
    assert attacks_made("A B") == 3


def test_everyone_is_flat_footed_until_their_first_turn():
    seat("celesia", "A mace --dex 2", "B mace --dex 2")
    assert (dv("A"), dv("B")) == (15, 15)
    do("initiative A=20 B=10")
    assert (dv("A"), dv("B")) == (15, 13)
    do("end-turn")
    assert (dv("A"), dv("B")) == (15, 15)


@pytest.mark.rule("surprise")
def test_the_aware_have_a_round_of_two_acts_and_stay_flat_footed():
    seat("celesia", "A mace", "B mace", hp=900)
    do("initiative A=10 B=20 --surprised B")
    assert (turn(), order(), conditions("A")) == ((0, "A"), ["A"], {"flat-footed"})
    assert attacks_made("A B") == 2
    do("end-turn")
    assert (turn(), conditions("A")) == ((1, "B"), {"flat-footed"})
    assert "flat-footed" in refused("attack A B --opportunity")
    do("end-turn")
    assert attacks_made("A B") == 3


def test_a_natural_20_counts_in_a_surprise_round_and_not_again():
    seat("celesia", "A mace", "B mace", hp=900)
    do("initiative B=5 --surprised B --dice 20")
    assert attacks_made("A B") == 3
    do("end-turn")
    assert attacks_made("A B") == 3


def test_if_all_are_surprised_there_is_no_such_round():
    seat("celesia", "A mace", "B mace")
    do("initiative A=10 B=20 --surprised A --surprised B")
    assert turn() == (1, "B")


def test_a_swords_critical_neither_shortens_the_start_nor_is_shortened_by_it():
    seat("celesia", "A rapier", "B mace")
    do("initiative A=20 B=10 --surprised B", "attack A B --dice 20,15", "end-turn")
    assert conditions("B") == {"flat-footed"}
    do("attack A B --dice 20,15", "end-turn")
    assert conditions("B") == {"flat-footed"}
    do("end-turn")
    assert not conditions("B")


@pytest.mark.parametrize("line", ["initiative --end", "condition B flat-footed --clear"])
def test_the_start_of_a_fight_can_be_undone(line):
    seat("celesia", "A mace", "B mace")
    do("initiative A=20 B=10", line)
    assert not conditions("B")


@pytest.mark.rule("routine")
def test_a_routine_is_whole_after_a_reaction_with_a_later_weapon():
    seat("celesia", "A 'bite +8 (1d8+5), 2 claws +7 (1d6+5)'", "B mace")
    do("initiative A=15 B=10", "end-turn", "attack A B claws --opportunity --dice 2", "end-turn")
    events = played("attack A B --turn --dice 2,2,2")["events"]
    assert [each["tallies"][0]["total"] for each in events] == [9, 9, 10]
