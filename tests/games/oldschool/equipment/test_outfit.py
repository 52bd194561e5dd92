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
from tests.support.ammunition import shots_of
from tests.support.shell import json_of, refusal_of, text_of
from tests.support.tables import refused, seat, who

RANGER = Path(__file__).parents[4] / "docs" / "characters" / "oldschool.toml"


@pytest.fixture
def table():
    text_of("table new fight.pommel --game oldschool")
    text_of(["table", "add", str(RANGER)])
    text_of("table add orc --count 2 --hp 15 --defense 6 --weight 150 --attack 'scimitar +1 (1d8)'")


def test_a_line_joins_one_wielder_to_one_of_several_targets(table):
    text_of("table attack ranger orc1 --weapon lasso --distance 20 --dice 18,2")
    assert "on orc1" in text_of("table show *")
    assert "No line" in refusal_of("table resolve cut-line orc2 ranger")
    assert "Someone else" in refusal_of("table resolve cut-line orc1 orc2")
    assert "LINE CUT" in text_of("table resolve cut-line orc1 ranger --dice 15,6,2")
    assert "broken" in text_of("table show *")


def test_a_tie_is_broken_by_the_weapons_in_hand(table):
    text_of("table resolve wield ranger dagger")
    assert "Speed 5 against speed 2" in text_of("table resolve speed-tie orc1 ranger")


def test_a_character_starts_with_its_weapons_in_hand_and_its_stocks_counted(table):
    text_of("table attack ranger orc1 --weapon 'long bow' --turn --dice 2,2")
    shown = text_of("table show *")
    assert "holding Bow, long" in shown
    assert "18" in shown


def state_of(name):
    (character,) = (each for each in json_of("table show")["characters"] if each["name"].lower() == name)
    return character["state"]


def test_a_weapon_that_is_dropped_leaves_the_hand_and_the_stock(table):
    text_of("table edit ranger --drop dagger")
    assert state_of("ranger")["held"] == ["Sword, long"]
    assert "Silver dagger" not in dict(state_of("ranger")["stock"])
    text_of("table edit ranger --drop 'long sword'")
    assert state_of("ranger")["held"] == []
    text_of("table edit ranger --attack club")
    assert state_of("ranger")["held"] == ["Club"]


def test_one_of_two_daggers_is_dropped(table):
    text_of("table add thief --hp 5 --attack dagger --attack dagger")
    text_of("table edit thief --drop Dagger#2")
    assert state_of("thief")["stock"] == [["Dagger", 1]]


def test_an_edit_does_not_arm_the_disarmed(table):
    text_of("table disarm ranger orc1 --result success")
    text_of("table edit orc1 --ac 4")
    assert state_of("orc1")["held"] == []


def test_ac_and_defense_are_one_figure(table):
    for flag, ac in ("--defense", 7), ("--ac", 2):
        text_of(f"table edit ranger {flag} {ac}")
        assert f"AC {ac}" in text_of("table attack orc1 ranger --dice 1 --overrule all")
    with pytest.raises(pommel.BadInput, match="twice"):
        attack("club", ac=5, defense=4)


@pytest.mark.rule("round")
def test_a_beast_has_one_routine_with_each_natural_weapon(table):
    text_of("table add bear --hp 30 --ac 6 --attack '2 claws +3 (1d4)' --attack 'bite +3 (1d8)'")
    text_of("table attack bear orc1 --turn --dice 2,2")
    assert "HIT: 5 damage" in text_of("table attack bear orc1 --weapon bite --dice 11,5")
    for weapon in "claws", "bite":
        assert "no attack left" in refusal_of(f"table attack bear orc1 --weapon {weapon}")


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
    return shots_of(codec.typed(state["actor"], Fighter, "actor"))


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


def test_part_of_a_stocks_name_will_do_if_one_weapon_fits_it():
    seat("oldschool", "A --attack 'heavy crossbow' --ammunition bolts=10")
    assert who("A")["ammunition"] == {"Heavy bolt": 10}
    both = "--attack 'heavy crossbow' --attack 'light crossbow'"
    assert "Did you mean Light bolt or Heavy bolt or Hand bolt?" in refused(f"add B {both} --ammunition bolts=10")
    assert "Did you mean Arrow?" in refused("add B --ammunition arows=10")
