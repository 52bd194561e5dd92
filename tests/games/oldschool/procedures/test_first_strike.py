"""Who strikes first."""

from itertools import combinations_with_replacement

import pytest

from tests.games.oldschool.playing import (
    asked,
    chances,
    odds,
    refused,
    resolve,
    swings,
)
from tests.support.tables import conditions, do, order, played, seat, who
from tests.support.tables import refused as table_refuses


@pytest.mark.rule("initiative")
def test_initiative():
    assert [resolve("initiative", dice=dice).outcome for dice in ([3, 4], [4, 3])] == ["high", "low"]
    assert asked(resolve, "initiative", "dagger", dice=[3, 3]) == "against"
    expected = {"high": 15 / 36, "low": 15 / 36, "strikes twice first": 6 / 36}
    assert chances("initiative", "dagger", against="halberd") == pytest.approx(expected)


@pytest.mark.rule("speed-tie")
@pytest.mark.parametrize(
    ("own", "other", "blows"),
    [(3, 7, 1), (3, 8, 2), (2, 5, 1), (2, 6, 2), (1, 3, 2), (3, 12, 2), (3, 13, 3), (9, 2, 1)],
)
def test_extra_blows_on_a_tie(own, other, blows):
    assert len(swings("club", speed=own, tied_speed=other)) == blows
    tied = resolve("speed-tie", "club", speed=own, against=other)
    assert len(swings("club", state=tied.state)) == blows
    assert tied.outcome.startswith("target") == (other < own)


@pytest.mark.rule("speed-factor")
def test_speed_factors():
    giant = {"size": "huge", "weapon_size": "huge"}
    assert resolve("speed-tie", "club", against=4, **giant).outcome == "together"
    assert resolve("speed-tie", "club", against="long sword", **giant).outcome == "strikes first"
    assert resolve("speed-tie", "sling", against=13).outcome == "together"
    assert refused(odds, "sling", tied_speed=13) == "speed-factor"


def test_the_targets_weapon_is_readied_as_the_wielders_is():
    assert (
        "against speed 5"
        in resolve("speed-tie", "two-handed sword", against="bastard sword --grip one").effects[0].text
    )
    assert resolve("initiative", "dagger", against="light crossbow --at-ready").outcome == "target goes first"
    assert resolve("initiative", "dagger", against="club", target_level=13).outcome == "target before initiative"


SHEETS = [
    "dagger",
    "'awl pike'",
    "sling",
    "'bastard sword' --grip one",
    "'light crossbow'",
    "'light crossbow' --loaded 0",
    "club --level 7",
]


@pytest.mark.parametrize(("own", "other"), list(combinations_with_replacement(SHEETS, 2)))
def test_either_side_and_the_order_give_one_answer(own, other):
    seat("oldschool", f"A --attack {own}", f"B --attack {other}")
    for lead, mirrored, dice in ("won", "lost", "1,2"), ("tied", "tied", "3,3"):
        answers = []
        for line in f"initiative A B --initiative {lead}", f"initiative B A --initiative {mirrored}":
            do(line)
            answers.append([(conditions(name), who(name)["state"].get("tie_blows")) for name in "AB"])
            do("undo")
        assert answers[0] == answers[1]
        do(f"initiative --dice {dice}")
        if "loaded" not in own + other and any(waits for waits, _ in answers[0]):
            assert order()[0] == ("B" if answers[0][0][0] else "A")
        do("undo")


@pytest.mark.parametrize("question", ["speed-tie A B", "speed-tie B A"])
@pytest.mark.parametrize(
    "meanwhile", [["attack B A --turn"], ["end-turn B"], ["condition A outpaced --clear"], ["damage B 100"], ["move B"]]
)
def test_the_answer_binds_until_the_blows_are_made_or_given_up(question, meanwhile):
    seat("oldschool", "A --attack halberd", "B --attack dagger", "C")
    do(question)
    assert "B strikes first" in table_refuses("attack A C")
    do("attack B A --dice 1")
    assert "B strikes first" in table_refuses("attack A B")
    do("undo", *meanwhile, "attack A C --dice 1")


def test_in_a_fight_the_answer_is_the_orders():
    seat("oldschool", "A --attack dagger", "B --attack halberd")
    do("initiative --dice 5,2")
    assert [played(f"initiative {pair}")["outcome"] for pair in ("A B", "B A")] == ["low", "high"]
    assert "rolled already" in table_refuses("speed-tie A B")
