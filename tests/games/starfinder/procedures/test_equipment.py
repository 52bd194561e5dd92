"""Looking after weapons: loading, charging, picking up, and changing hands."""

import pytest

from tests.games.starfinder.outfitting import actor_in, outfitted
from tests.support.ammunition import shots_of

RIFLE = "hunting rifle"
LASER = "azimuth laser rifle"
ZERO = "frostbite-class zero rifle"
SPEAR = "tactical spear"


@pytest.mark.rule("recharging")
def test_recharging(resolve, refused):
    station = resolve("recharge", ZERO, loaded=39)
    assert (station.loaded, "1 round and 165 credits" in station.said) == (40, True)
    generator = resolve("recharge", LASER, loaded=5, source="generator", charges=10)
    assert (generator.loaded, "10 minutes" in generator.said) == (15, True)
    assert refused(resolve, "recharge", LASER, loaded=20) == refused(resolve, "recharge", RIFLE) == "recharging"
    swapped = resolve("reload", LASER, loaded=3, spares=1)
    assert shots_of(actor_in(resolve("recharge", LASER, spares_too=True, state=swapped.state).state)) == 40


@pytest.mark.rule("thrown")
def test_a_thrown_weapon_is_gone_until_recovered(attack, resolve, refused):
    thrown = resolve("end-turn", state=attack(SPEAR, 1, thrown=True, state=outfitted(SPEAR)).state)
    assert refused(attack, SPEAR, state=thrown.state) == "thrown"
    assert attack(SPEAR, 1, state=resolve("recover", SPEAR, state=thrown.state).state).outcome == "miss"
