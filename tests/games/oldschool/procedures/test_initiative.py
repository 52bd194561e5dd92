"""Who strikes first."""

import pytest

from tests.games.oldschool.playing import (
    asked,
    chances,
    odds,
    refused,
    resolve,
    swings,
)


@pytest.mark.rule("initiative")
def test_initiative():
    assert [resolve("initiative", dice=dice).outcome for dice in ([4, 3], [3, 4])] == ["high", "low"]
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
