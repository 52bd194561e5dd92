import pytest

import pommel
from tests.games.phased.asking import library


def test_an_entry_may_unlock_a_feature_at_its_own_level():
    own = library({"name": "Pick", "damage": "1d6", "features": "Shatter (1)"})
    assert pommel.attack("phased", "pick", catalog=own, dice=[15, 1]).damage == 4


def test_what_the_profile_lacks_is_named_as_not_applied():
    whip = {"name": "Whip", "damage": "1d4", "group": "Lashes", "properties": "Noisy", "features": "Trip"}
    own = library(whip, features={"Trip": {"level": 1, "text": "Knocks down."}})
    result = pommel.attack("phased", "whip", training="whip=2", catalog=own, dice=[15, 3, 4])
    assert result.damage == 7
    unapplied = [note.text.partition(",")[0] for note in result.notes if note.kind == "not-applied"]
    assert sorted(unapplied) == ["Lashes", "Noisy", "Trip"]


@pytest.mark.parametrize(
    ("cells", "hint"),
    [
        ({"features": "Pary"}, "Did you mean Parry?"),
        ({"features": "Light"}, "belongs under properties"),
        ({"properties": "Parry"}, "belongs under features"),
        ({"group": "Blade"}, "Did you mean Blades?"),
    ],
)
def test_a_slip_in_a_weapons_entry_gets_a_hint(cells, hint):
    own = library({"name": "Pick", "damage": "1d6"} | cells)
    assert any(hint in note.text for note in pommel.attack("phased", "pick", catalog=own, seed=1).notes)
