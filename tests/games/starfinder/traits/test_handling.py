"""Properties that say in what ways a weapon can be used, and at what cost."""

import pytest


@pytest.mark.rule("analog")
def test_only_analog_weapons_shrug_off_a_jam(attack, resolve, refused):
    assert resolve("jam", "hunting rifle").outcome == "immune"
    jammed = resolve("jam", "azimuth laser rifle", duration=2)
    assert resolve("jam", "azimuth laser rifle", loaded=5).loaded == 5
    assert refused(attack, "azimuth laser rifle", state=jammed.state) == "analog"
    later = resolve("end-turn", state=resolve("end-turn", state=jammed.state).state)
    assert attack("azimuth laser rifle", 1, state=later.state).loaded == 19


@pytest.mark.rule("nonlethal", "stun")
def test_nonlethal_and_stun(attack, resolve, refused):
    assert "unconscious" in attack("pulsecaster pistol", 15, 3, hp=3).conditions
    assert attack("static arc pistol", 15, 3).nonlethal == 0
    assert attack("static arc pistol", 15, 3, stun=True).nonlethal == 3
    switched = resolve("toggle-stun", "static arc pistol")
    assert switched.actor["turn"] == {"move": True}
    assert attack("static arc pistol", 15, 3, state=switched.state).nonlethal == 3
    assert resolve("toggle-stun", "static arc pistol", state=switched.state).outcome == "lethal"
    assert refused(resolve, "toggle-stun", "longsword") == "stun"


@pytest.mark.rule("boost")
def test_boost(attack, refused):
    seen = attack("thunderstrike streetsweeper", 15, 3, 6, boost=True, turn=True)
    assert (seen.damage, seen.loaded, seen.actor["turn"]) == (9, 30, {"standard": True, "move": True})
    assert refused(attack, "thunderstrike streetsweeper", boost=True, loaded=9) == "batteries"
    assert refused(attack, "hunting rifle", boost=True) == "boost"


@pytest.mark.rule("powered")
def test_power_is_paid_by_the_minute(attack):
    seen, charges = attack("tactical plasma sword", 1, 1, turn=True), []
    for _ in range(10):
        seen = attack("tactical plasma sword", 1, 1, turn=True, state=seen.state)
        charges.append(seen.loaded)
    assert charges == [18] * 9 + [16]


@pytest.mark.rule("powered", "improvised")
def test_an_empty_powered_weapon_is_an_improvised_club(attack):
    seen = attack("tactical plasma sword", 19, 6, loaded=1, level=9, bab=0, str=2, eac=11, kac=13)
    assert (seen.bonus, seen.checks[0].against, seen.damage, seen.loaded) == (-2, 13, 3, 1)


@pytest.mark.rule("quick-reload")
def test_quick_reload(attack, tmp_path):
    assert len(attack("bow", 1, 1, turn=True).checks) == len(attack("carbonedge shuriken", 1, 1, turn=True).checks) == 2
    assert len(attack("nyfiber net", 1, turn=True).checks) == len(attack("bow", 1, turn=True, spares=1).checks) == 1
    (tmp_path / "own.csv").write_text("name,damage,capacity,traits\nSlinger,1d6 P,1 dart,quick reload\n")
    seen = attack("slinger", 1, 1, turn=True, spares=5, catalog="own.csv")
    assert (seen.loaded, seen.actor["stock"]) == (0, (("darts", 4),))


@pytest.mark.rule("sniper")
def test_aiming(attack, refused):
    rifle = "tactical shirren-eye rifle"
    assert [attack(rifle, 1, distance=feet, aim=True).bonus for feet in (250, 251)] == [0, -2]
    assert attack(rifle, 1, distance=250).bonus == -6
    assert refused(attack, rifle, distance=701) == "range"
    assert attack(rifle, distance=701, aim=True, loaded=0, turn=True).loaded == 1


@pytest.mark.rule("unwieldy")
def test_unwieldy(attack, refused):
    assert [each.total for each in attack("tactical doshko", 5, turn=True).checks] == [5]
    for option in "full_attack", "opportunity":
        assert refused(attack, "tactical doshko", **{option: True}) == "unwieldy"
