"""A pummel's natural 20."""

import pytest

from tests.games.oldschool.playing import (
    chances,
    conditions,
    resolve,
)


@pytest.mark.rule("pummel-head")
def test_a_natural_20_finds_the_head():
    assert [resolve("pummel", dice=[face, 1]).outcome for face in (19, 20)] == ["hit", "knocked out"]
    assert [resolve("pummel", helmet=True, dice=[20, 1, save]).outcome for save in (13, 14)] == [
        "knocked out",
        "hit",
    ]
    assert resolve("pummel", headless=True, dice=[20, 1]).outcome == "hit"
    assert not conditions(resolve("end-turn", state=resolve("pummel", dice=[20, 1]).state))
    assert chances("pummel", off_hand="fist")["knocked out"] == pytest.approx(1 - 0.95**2)
