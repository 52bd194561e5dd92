"""Lines, nets and garrotes last only while their holder keeps them up."""

import pytest

from tests.games.oldschool.playing import attack
from tests.games.oldschool.playing import conditions as conditions_in
from tests.support.tables import conditions, do, played, refused, seat, who

SNAG = "attack A B --dice 19,1"
SUDDEN = "garrote A B --surprised --hold neck --dice 19,1"
ENDINGS = [
    "damage A 100",
    "remove A",
    "condition A unconscious",
    "condition A disarmed",
    "attack A C --weapon sword --dice 1",
    "flee A",
]


def holding(weapon, line, *sheet):
    seat(
        "oldschool",
        f"A --attack {weapon} --attack 'long sword' {' '.join(sheet)}",
        "B --attack dagger --attack club",
        "C",
    )
    do(line, "end-turn", "end-turn", "end-turn")


def to_hit(line):
    return played(f"{line} --dice 1")["events"][0]["tallies"][0]


@pytest.mark.parametrize("ending", [*ENDINGS, "edit A --drop lasso"])
def test_a_line_ends(ending):
    holding("lasso", SNAG)
    assert conditions("B") == {"entangled", "restrained"}
    do(ending)
    assert not conditions("B") and not who("B")["status"][1:]
    assert ending == "remove A" or not any(item.get("on") for item in who("A")["state"]["items"])


@pytest.mark.parametrize("ending", [*ENDINGS, "move A"])
def test_a_garrote_ends(ending):
    holding("garrote", SUDDEN)
    assert conditions("B") == {"choking", "held"}
    do(ending)
    assert not conditions("B")


def test_a_garrote_ends_with_a_saved_state_too():
    held = attack("garrote", hold="neck", dice=[1])
    assert not conditions_in(attack("long sword", state=held.state, dice=[1]))


def test_a_thrown_harpoons_line_is_still_held():
    holding("harpoon", "attack A B --thrown --dice 19,1,1,1")
    assert "restrained" in conditions("B")


def test_a_net_stays_on_when_its_line_is_lost():
    holding("net", f"{SNAG} --line")
    do("damage A 100")
    assert conditions("B") == {"entangled", "hindered"}
    do("remove-net B")
    assert not conditions("B")


@pytest.mark.parametrize("ending", ["remove B", "condition B entangled --clear"])
def test_a_weapon_is_free_once_its_victim_is(ending):
    holding("lasso", SNAG)
    do(ending, "attack A C --dice 1")


def test_a_new_name_keeps_the_hold():
    holding("lasso", SNAG)
    do("rename B Z", "rename A Y")
    assert "restrained" in conditions("Z")
    do("release Y Z")
    assert not conditions("Z")


def test_a_backstabs_victim_passes_out_as_the_next_round_ends():
    holding("garrote", f"{SUDDEN} --backstab 2")
    do("strangle A B", "end-turn")
    assert "unconscious" not in conditions("B")
    do("undo", "undo", "end-turn", "end-turn", "end-turn")
    assert "unconscious" in conditions("B")
    do("attack A C --weapon sword --dice 1", "end-turn --dice 3")
    assert who("B")["conditions"] == ["unconscious (4 rounds)"]


@pytest.mark.rule("held")
def test_the_garroted_use_short_weapons_and_are_at_minus_2_only_against_the_strangler():
    holding("garrote", SUDDEN)
    assert "dagger's length" in refused("attack B A --weapon club")
    assert "cannot move" in refused("flee B")
    assert to_hit("attack B C")["total"] == 1
    do("undo")
    assert to_hit("attack B A")["total"] == -1


def test_striking_back_is_the_same_attack():
    holding("garrote", SUDDEN, "--armor leather --dex 17")
    do("condition B hindered", "condition A immobile")
    back = to_hit("strike-back B")
    do("undo")
    assert back == to_hit("attack B A")


def strangled(victim, line=SUDDEN):
    seat("oldschool", "A --attack garrote", f"B {victim}")
    do(line)


def test_striking_back_wears_silver_only_on_a_hit():
    strangled("--attack dagger --material silver")
    assert "silver will take" not in do("strike-back B --dice 11")
    assert "strike 1 of the 3" in do("undo", "strike-back B --dice 12,1")
    assert "1 of 3 strikes" in do("show B")


@pytest.mark.parametrize(
    ("d100", "strangler", "victim"), [(2, {"unconscious"}, set()), (3, set(), {"choking", "held"})]
)
def test_striking_back_can_knock_the_strangler_out(d100, strangler, victim):
    strangled("--attack cestus")
    do(f"strike-back B --dice 19,1,{d100}")
    assert (conditions("A"), conditions("B")) == (strangler, victim)


def test_a_beast_strikes_back_with_a_natural_weapon():
    strangled("--attack 'bite +3 (1d6)'")
    assert "A has 95 hp" in do("strike-back B --dice 9,5")


def test_the_log_tells_when_a_backstabbed_victim_passes_out():
    strangled("", f"{SUDDEN} --backstab 2")
    assert "unconscious" not in do("end-turn B")
    assert "B is now unconscious." in do("end-turn B")
    assert do("end-turn", "log").count("B is now unconscious.") == 1


def test_no_option_gives_the_caught_a_blade_or_the_wielder_a_hold():
    holding("lasso", SNAG)
    assert "has no Scimitar" in refused("cut-line B --blade scimitar")
    assert "No garrote" in refused("strangle C B --weapon garrote")
