"""The manners of attacking, whether a weapon allows each, and how far each carries."""

import pytest

import pommel
from tests.games.starfinder.outfitting import outfitted

RIFLE = "hunting rifle"


@pytest.mark.rule("range", "thrown")
def test_range(attack, refused):
    assert [attack(RIFLE, 1, distance=feet).bonus for feet in (90, 91, 180, 900)] == [0, -2, -2, -18]
    assert refused(attack, RIFLE, distance=901) == "range"
    assert attack("tactical spear", 1, thrown=True, distance=100).bonus == -8
    assert refused(attack, "tactical spear", thrown=True, distance=101) == "range"
    assert refused(attack, "longsword", thrown=True) == "thrown"
    assert attack(RIFLE, 1, distance=901, overrule="range").bonus == -20


@pytest.mark.rule("threatening")
def test_threatening(attack, refused):
    reacted = attack("longsword", 1, opportunity=True)
    assert (reacted.actor["turn"], "attack" in reacted.next) == ({"reacted": True}, False)
    for weapon, state in (
        ("unarmed strike", None),
        (RIFLE, None),
        ("longsword", outfitted(RIFLE, "longsword")),
    ):
        assert refused(attack, weapon, opportunity=True, state=state) == "threatening"
    assert any("10 ft." in each.text for each in pommel.check("starfinder", "tactical pike").findings)
