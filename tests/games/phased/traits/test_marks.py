import pytest

import pommel
from tests.games.phased.asking import ending, library
from tests.support.shell import refusal_of


@pytest.mark.rule("versatile", through="properties")
@pytest.mark.rule("two-handed", through="wielding")
def test_grips():
    assert ending("longsword --dice 15,3") == ("hit", 3)
    assert ending("longsword --grip two --dice 15,3") == ("hit", 4)
    assert "Two-Handed" in refusal_of("attack phased maul --grip one")


@pytest.mark.parametrize("spelling", ["Two-Handed", "two handed", "TWO_HANDED", "Twohanded"])
def test_a_mark_reads_in_any_spelling_and_takes_the_profiles_effects(spelling):
    own = library({"name": "Pick", "damage": "1d6", "properties": spelling}, properties={"Two Handed": {"damage": 2}})
    [pick] = pommel.weapons("phased", "pick", catalog=own).weapons
    assert (pick.hands, pick.traits[0].rule) == (2, "two-handed")
    assert pommel.attack("phased", "pick", catalog=own, dice=[15, 3]).damage == 5
