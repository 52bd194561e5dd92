"""Characters whose weapons and ammunition are all counted, as at a table."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pommel
from pommel.games.oldschool.state import Fighter
from pommel.kernel import codec
from tests.games.oldschool.playing import attack, resolve
from tests.support.shell import refusal_of, text_of

RANGER = Path(__file__).parents[3] / "docs" / "characters" / "oldschool.toml"


@pytest.fixture
def table():
    text_of("table new fight.pommel --game oldschool")
    text_of(["table", "add", str(RANGER)])
    text_of("table add orc --count 2 --hp 15 --defense 6 --weight 150 --attack 'scimitar +1 (1d8)'")


def test_a_line_joins_one_wielder_to_one_of_several_targets(table):
    text_of("table attack ranger orc1 --weapon lasso --distance 20 --dice 18,2")
    assert "on orc1" in text_of("table show")
    assert "No line" in refusal_of("table resolve cut-line orc2 ranger")
    assert "Someone else" in refusal_of("table resolve cut-line orc1 orc2")
    assert "LINE CUT" in text_of("table resolve cut-line orc1 ranger --dice 15,6,2")
    assert "broken" in text_of("table show")


def test_a_tie_is_broken_by_the_weapons_in_hand(table):
    text_of("table resolve wield ranger dagger")
    assert "Speed 5 against speed 2" in text_of("table resolve speed-tie orc1 ranger")


def test_a_character_starts_with_its_weapons_in_hand_and_its_stocks_counted(table):
    text_of("table attack ranger orc1 --weapon 'long bow' --turn --dice 2,2")
    shown = text_of("table show")
    assert "holding Bow, long" in shown
    assert "18" in shown


ARMS = ["light crossbow", "heavy crossbow", "short bow", "dagger", "dart", "bola", "net", "harpoon", "whip"]
DEEDS = [
    "attack",
    "attack",
    "turn",
    "reload",
    "wield",
    "cut-line",
    "cut-net",
    "remove-net",
    "let-go",
    "end-turn",
]
STOCK = [["Light bolt", 2], ["Heavy bolt", 1], ["Arrow", 3], ["Dagger", 1], ["Dart", 4], ["Bola", 2]]


def ammunition(state):
    return codec.typed(state["actor"], Fighter, "actor").ammunition()


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(DEEDS), st.sampled_from(ARMS), st.integers(0, 99)), min_size=6, max_size=14))
def test_ammunition_is_conserved(deeds):
    state = resolve("end-turn").state
    loaded = [{"id": f"Crossbow, {each}", "loaded": 1} for each in ("light", "heavy")]
    state["actor"] = {"stock": STOCK, "items": loaded, "held": []}
    for deed, weapon, seed in deeds:
        options = {
            "state": state,
            "seed": seed,
            "distance": 10,
            "normal_blow": 3 if deed == "cut-line" else None,
        }
        options = {key: value for key, value in options.items() if value is not None}
        with suppress(pommel.Illegal):
            if deed in ("attack", "turn"):
                result = attack(weapon, turn=deed == "turn", **options)
            else:
                result = resolve(deed, "" if deed == "end-turn" else weapon, **options)
            assert ammunition(result.state) == ammunition(state) - result.ammunition_spent
            state = result.state
