"""State that carries over from one command to the next."""

from pathlib import Path

import pytest

import pommel
from tests.support.shell import refusal_of, text_of


def test_state_carries_over_and_odds_leave_it_alone():
    for _ in range(6):
        text_of("attack celesia revolver --state s.json --dice 2")
    saved = Path("s.json").read_bytes()
    assert "not loaded" in refusal_of("attack celesia revolver --state s.json")
    text_of("odds celesia revolver --state s.json --turn")
    assert Path("s.json").read_bytes() == saved
    assert "for 'celesia'" in refusal_of("attack aether sword --state s.json")


def test_further_targets_burn_between_rounds():
    state = {"game": "celesia", "format": 1, "actor": {}, "target": {"hp": 9}}
    state["others"] = [{"hp": 9, "conditions": [{"name": "bleeding", "dice": "1d4"}]}]
    after = pommel.resolve("celesia", "end-turn", state=state, dice=[3])
    assert (after.damage, after.state["target"]["hp"], after.state["others"][0]["hp"]) == (0, 9, 6)


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"a": 1}', '{"game": "celesia", "format": 9}', '{"game": "celesia", "format": 1}']
)
def test_a_bad_state_file_is_left_as_it_is(text):
    Path("s.json").write_text(text)
    refusal_of("attack celesia katana --state s.json")
    assert Path("s.json").read_text() == text
