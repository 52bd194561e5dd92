"""The order of a round. Speed factors: a claw's is 1, a dagger's 2, a long sword's 5, and an awl pike's 13."""

import pytest

from tests.support.tables import conditions, do, order, played, refused, seat, turn, who

SWORD = "--attack 'long sword'"
MISS = "--dice 1"


def fight(*characters, dice):
    seat("oldschool", *characters)
    do(f"initiative --dice {dice}")


def blows(line):
    return [event["by"] for event in played(line)["events"] if event["outcome"] in ("hit", "miss")]


@pytest.mark.rule("initiative")
@pytest.mark.parametrize(("dice", "first", "last"), [("3,4", "A", "B"), ("4,3", "B", "A")])
def test_the_lower_die_takes_high(dice, first, last):
    fight(f"A {SWORD}", f"B {SWORD}", dice=dice)
    assert (order(), who(first)["initiative"], who(last)["initiative"]) == ([first, last], ["HIGH"], ["LOW"])
    assert f"{first} acts before {last}" in refused(f"attack {last} {first}")


def test_each_side_has_one_die_in_the_order_seated_and_rolls_every_round():
    fight(f"A {SWORD} --side red", f"B {SWORD} --side blue", f"C {SWORD} --side red", dice="5,2")
    assert order() == ["B", "A", "C"]
    do("end-turn", "initiative C=1 --dice 4")
    assert (turn(), order()) == ((2, "A"), ["A", "C", "B"])
    assert "one die" in refused("initiative A=1 C=2")
    assert "from 1 to 6" in refused("initiative A=7")


def test_the_whole_order():
    fight(
        "Bow --attack 'light crossbow' --side b",
        f"Lord {SWORD} --level 13 --side b",
        "Loader --attack 'light crossbow' --loaded 0 --side a",
        f"Low {SWORD} --side b",
        f"High {SWORD} --side a",
        dice="5,2",
    )
    for name in "Bow", "Lord":
        assert turn() == (1, name)
        do(f"attack {name} High {MISS}")
        do("end-turn")
    assert "in LOW initiative" in refused("attack Loader Low")
    do("end-turn", f"attack High Low {MISS}", f"attack Low High {MISS}", f"attack Loader Low {MISS}")
    assert blows(f"attack Lord High {MISS}") == ["Lord"]
    assert turn() == (1, "Lord")


def test_only_a_ready_crossbow_goes_first():
    fight("A --attack 'light crossbow' --attack dagger", f"B {SWORD}", dice="6,1")
    assert "Goes First" in refused("attack A B --weapon dagger")
    assert "Only an attack" in refused("move A")
    do("end-turn")
    assert turn() == (1, "B")


@pytest.mark.parametrize("sheet", ["--no-at-ready", "--no-proficient", "--loaded 0"])
def test_a_crossbow_that_does_not_go_first(sheet):
    fight(f"A --attack 'light crossbow' {sheet}", f"B {SWORD}", dice="6,1")
    assert order() == ["B", "A"]


@pytest.mark.rule("extra-attacks")
@pytest.mark.parametrize(
    ("sheet", "rounds"),
    [
        ("--level 6", [1, 1, 1]),
        ("--level 7", [2, 1, 2]),
        ("--class paladin --level 12", [2, 1, 2]),
        ("--level 13", [2, 2, 2]),
        ("--class ranger --level 7", [1, 1, 1]),
        ("--class ranger --level 14", [2, 1, 2]),
        ("--class ranger --level 15", [2, 2, 2]),
    ],
)
def test_two_attacks_are_one_early_and_one_late(sheet, rounds):
    seat("oldschool", f"A {SWORD} {sheet}", f"B {SWORD}", hp=500)
    for attacks in rounds:
        do("initiative A=6 B=1")
        if attacks == 2:
            assert blows("attack A B --turn") == ["A"]
            assert "comes late" in refused("attack A B")
        do("attack B A")
        assert blows("attack A B --turn") == ["A"]
        assert "no attack left" in refused("attack A B")


def test_a_multi_attacker_shoots_its_fire_rate_early():
    fight("A --attack 'short bow' --level 7", "B --attack sling --level 7", "C --attack 'short bow'", dice="6,1,2")
    assert blows("attack A B --turn") == ["A", "A"]
    do("end-turn")
    assert turn() == (1, "B")


@pytest.mark.rule("multi-attack")
def test_missiles_go_to_separate_foes_only_with_a_multi_attack():
    seat("oldschool", "A --attack 'short bow'", "B --attack 'short bow' --level 7", "C")
    do(f"attack A B {MISS}", f"attack B A {MISS}", f"attack B C {MISS}")
    assert "one foe: B" in refused("attack A C")


@pytest.mark.rule("speed-tie")
@pytest.mark.parametrize(("speed", "before", "after"), [(7, 1, 0), (8, 2, 0), (12, 2, 0), (13, 2, 1)])
def test_a_tie_goes_by_speed_factor(speed, before, after):
    fight(f"Slow --attack club --speed {speed}", "Quick --attack club --speed 3", dice="2,2")
    assert "Quick acts before Slow" in refused("attack Slow Quick")
    assert len(blows("attack Quick Slow --turn")) == before
    assert refused("attack Quick Slow")
    do("attack Slow Quick")
    if after:
        do("damage Quick 200")
        assert (blows("attack Quick Slow --turn"), turn()[0]) == (["Quick"], 1)


def test_extra_blows_are_only_for_a_slow_foe_in_the_tie():
    fight(
        "A --attack dagger",
        "B --attack 'awl pike'",
        "C --attack 'short sword'",
        "D --attack 'awl pike'",
        dice="2,2,2,5",
    )
    do(f"attack A B {MISS}")
    assert all("wins no more blows" in refused(f"attack A {name}") for name in "CD")
    assert "leave out --tied-speed" in refused("attack A D --tied-speed 13")
    do(f"attack A B {MISS}")


def test_a_quick_weapons_place_is_not_for_a_slow_one():
    fight("A --attack dagger --attack 'awl pike'", f"B {SWORD}", dice="2,2")
    assert "slower" in refused("attack A B --weapon pike")


@pytest.mark.parametrize(("weapon", "strikes"), [("long sword", True), ("sling", True), ("halberd", False)])
def test_at_equal_speeds_the_slain_still_strike(weapon, strikes):
    fight(f"A {SWORD} --side a", f"B --attack '{weapon}' --class fighter --hp 1 --side b", "C --side b", dice="4,4")
    do("attack A B --dice 19,8")
    assert blows(f"attack B A {MISS}") == ["B"] if strikes else "B is down" in refused("attack B A")
    assert "dying" in conditions("B")


@pytest.mark.rule("remove-net")
def test_lifting_a_net_delays_to_low():
    seat("oldschool", "A --attack net --attack club", f"B {SWORD}")
    do("attack A B --dice 19,1", "initiative --dice 5,1", "remove-net B")
    assert "delays" in refused("attack B A")
    do("end-turn", f"attack A B --weapon club {MISS}", f"attack B A {MISS}")
    assert turn() == (1, "B")


@pytest.mark.rule("surprise")
@pytest.mark.parametrize(
    ("die", "dex", "segments"), [(3, 10, 0), (2, 10, 2), (1, 10, 1), (2, 16, 1), (1, 16, 0), (2, 5, 3), (3, 3, 0)]
)
def test_surprise_loses_segments(die, dex, segments):
    seat("oldschool", f"A {SWORD} --level 13", f"B {SWORD} --dex {dex}", hp=500)
    do(f"initiative --surprise --dice 6,1,6,{die}")
    for _ in range(segments):
        assert (turn(), conditions("B")) == ((0, "A"), {"surprised"})
        assert blows("attack A B --turn") == ["A", "A"]
        assert refused("attack A B")
        do("end-turn")
    assert (turn()[0], conditions("B")) == (1, set())


def test_when_both_are_surprised_only_the_difference_is_free():
    seat("oldschool", f"A {SWORD}", f"B {SWORD}")
    do("initiative --surprise --dice 6,1,2,1")
    assert (turn(), order()) == ((0, "B"), ["B"])
    do("initiative --surprise --dice 6,1,2,2")
    assert (turn(), conditions("A"), conditions("B")) == ((1, "B"), set(), set())


def test_one_who_recovers_early_is_not_surprised_in_its_foes_free_segments():
    seat("oldschool", f"A {SWORD} --side a --dex 16", f"B {SWORD} --side a", "C --attack garrote --side c")
    do("initiative --surprise --dice 1,6,2,6")
    assert (turn(), conditions("A"), conditions("B")) == ((0, "C"), {"surprised"}, {"surprised"})
    do("end-turn")
    assert (turn(), conditions("A"), conditions("B")) == ((0, "C"), set(), {"surprised"})
    assert "needs a surprised target" in refused("garrote C A --backstab 2 --hold neck")
    do("garrote C B --backstab 2 --hold neck --dice 19,1", "end-turn")
    assert turn() == (1, "A")


def test_a_segment_is_a_tenth_of_a_move():
    seat("oldschool", f"A {SWORD}", f"B {SWORD}")
    do("initiative --surprised B")
    assert "can go 12 ft." in refused("move A --distance 13")
    do("move A --distance 12")


def test_going_back_to_a_segment_gives_no_more_attacks():
    seat("oldschool", f"A {SWORD} --side a", f"B {SWORD} --side a", "C --side c")
    do("initiative --surprised C", f"attack A C {MISS}", "end-turn", "turn A")
    assert "no attack left" in refused("attack A C")


def test_a_crossbow_emptied_in_surprise_can_shoot_in_low():
    seat("oldschool", "A --attack 'light crossbow'", f"B {SWORD}")
    do("initiative --surprised B --dice 1,6", f"attack A B {MISS}", "end-turn", "end-turn")
    do(f"attack B A {MISS}", f"attack A B {MISS}")
    assert turn() == (1, "A")


def test_a_shield_that_struck_is_up_again_in_the_next_round():
    fight("A --attack 'small shield' --shield --ac 4", f"B {SWORD}", dice="6,1")
    do("end-turn", f"attack A B {MISS}")
    assert who("A")["armor_class"] == {"AC": 5}
    do("initiative --dice 6,1")
    assert (turn(), who("A")["armor_class"]) == ((2, "B"), {"AC": 4})


@pytest.mark.rule("two-weapons")
def test_a_second_weapon_is_never_had_for_nothing():
    seat("oldschool", f"A {SWORD} --attack dagger", "B")
    do(f"attack A B {MISS}")
    assert "from its first attack" in refused("attack A B --weapon dagger --grip off")
    do("undo", f"attack A B --weapon dagger --grip off {MISS}")
    assert "from its first attack" in refused("attack A B --weapon sword")


def test_a_monsters_routine_goes_on_against_the_next():
    seat("oldschool", "Troll --attack 'claw/claw/bite (1d4/1d4/1d8)' --attack 'tail (1d6)'", "a --hp 1", "b")
    do("initiative --dice 1,2,3")
    assert [event["to"] for event in played("attack Troll a b --turn --dice 19,4,1,1")["events"]] == [0, 1, 1]
    do(f"attack Troll b --weapon tail {MISS}")
    assert all(refused(f"attack Troll b --weapon {each}") for each in ("tail", "claw"))
