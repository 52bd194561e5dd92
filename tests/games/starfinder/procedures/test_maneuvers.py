"""Checks other than an attack: maneuvers, escapes and first aid."""

import pytest


@pytest.mark.rule("trip", "disarm")
def test_maneuvers(resolve, refused):
    for maneuver in "trip", "disarm":
        assert resolve("maneuver", "standard taclash", 18, maneuver=maneuver, kac=12).outcome == "success"
        assert resolve("maneuver", "standard taclash", 17, maneuver=maneuver, kac=12).outcome == "failure"
        assert resolve("maneuver", "longsword", 19, maneuver=maneuver, kac=12).outcome == "failure"
    assert "prone" in resolve("maneuver", "standard taclash", 19).conditions
    assert resolve("maneuver", "standard taclash", 19, 20, concealment=True).outcome == "failure"
    assert refused(resolve, "maneuver", "hunting rifle") == "trip"


@pytest.mark.rule("bleed")
def test_medicine_stops_bleeding(attack, resolve):
    state = resolve("end-turn", "", 1, state=attack("fangblade", 20, 1, 1).state).state
    assert resolve("first-aid", "", 10, modifier=5, state=state).conditions == {}
    assert "bleeding" in resolve("first-aid", "", 9, modifier=5, state=state).conditions
