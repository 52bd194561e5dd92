"""Areas, and further targets."""

import pytest

import pommel


def struck(weapon, dice, *also, **options):
    result = pommel.attack("aether", weapon, dice=dice, also=list(also), **{"defense": 0} | options)
    left_out = [note.text for note in result.notes if note.id == "also"]
    return {harm.to: harm.amount for event in result.events for harm in event.harm}, left_out


def test_a_cone_deals_one_roll_to_all_in_it():
    harm, left_out = struck("blunderbuss", [1, 2, 3], {"defense": 4}, {"distance": 11}, defense=1, distance=4)
    assert (harm, left_out) == ({0: 5, 1: 2}, ["target 3, at 11 m: it is outside the cone"])


@pytest.mark.parametrize(("distance", "caught"), [(7.5, False), (8, True), (12, True), (12.5, False), (60, False)])
def test_a_burst_reaches_as_far_as_its_radius(distance, caught):
    harm, left_out = struck("grenade", [5, 6], {"distance": distance}, distance=10)
    assert (harm, len(left_out)) == ({0: 11, 1: 11} if caught else {0: 11}, not caught)


def test_a_burst_reaches_no_one_past_the_longest_throw():
    assert struck("grenade", [5, 6], {"distance": 22}, {"distance": 23})[0] == {0: 11, 1: 11}


@pytest.mark.parametrize("worse", [{"distance": 8}, {"cover": True}, {"disadvantage": 1}])
def test_each_target_has_its_own_range_and_cover(worse):
    assert struck("blunderbuss", [8, 7, 6, 5], worse, {}, worse, distance=4)[0] == {0: 21, 1: 7, 2: 21, 3: 7}


def test_a_shot_past_the_target_goes_by_the_distance_of_the_one_behind():
    assert struck("gunsword", [], {"distance": 30}, use="behind", distance=1)[0] == {1: 1}
    with pytest.raises(pommel.Illegal, match="61 m"):
        struck("gunsword", [], {"distance": 61}, use="behind", distance=1)


def test_targets_that_an_attack_cannot_hit_are_named():
    assert struck("sword", [4], {}) == ({0: 4}, ["the further targets: this attack hits only one"])
    assert len(struck("gunsword", [4], {}, {}, use="behind")[1]) == 1
