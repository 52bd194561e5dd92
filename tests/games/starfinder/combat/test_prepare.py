"""A weapon in a wielder's hands: all that holds for every attack, whatever the state."""

import pytest

RIFLE = "hunting rifle"
LASER = "azimuth laser rifle"
PLASMA = "tactical plasma sword"


@pytest.mark.rule("improvised")
@pytest.mark.ruling("improvised-penalty")
def test_improvised_weapons(attack):
    club = attack("club", 19, 6, improvised=True, level=5, bab=0, str=2)
    assert (club.bonus, club.damage) == (-2, 3)
    torch = attack("club", 19, 6, improvised=True, archaic=False, damage_type="fire", eac=11, kac=13)
    assert (torch.checks[0].against, torch.damage) == (11, 6)
    lenient = {"improvised": True, "rulings": {"improvised-penalty": "specific"}}
    assert (attack("club", 1, **lenient).bonus, attack("fangblade", 1, **lenient).bonus) == (0, -4)


@pytest.mark.rule("target-armor-class", "fusion-damage-type")
@pytest.mark.parametrize(
    ("weapon", "options", "against"),
    [
        (LASER, {}, 11),
        (PLASMA, {}, 11),
        (RIFLE, {}, 13),
        ("thunderstrike pulse gauntlet", {}, 13),
        ("gaze +0 (1d4 force)", {}, 11),
        ("longsword", {"fusion": "F"}, 13),
        (LASER, {"fusion": "F & S"}, 11),
    ],
)
def test_the_weapons_own_types_choose_the_armor_class(attack, weapon, options, against):
    assert attack(weapon, 1, eac=11, kac=13, **options).checks[0].against == against
    assert attack(weapon, 1, eac=11, kac=13, cover=True, **options).checks[0].against == against + 4


@pytest.mark.rule("fusion-damage-type", "damage-types")
def test_a_fusion_changes_what_is_resisted(attack, refused):
    assert attack("longsword", 15, 8, fusion="S & F", dr=10).damage == 4
    assert refused(attack, "longsword", damage_type="fire") == "damage-types"


@pytest.mark.rule("solarian-crystal")
def test_crystals(attack, refused):
    solar = {"level": 8, "bab": 0, "str": 4}
    photon = attack("solar weapon (2d6 S)", 15, 1, 1, 6, crystal="minor photon crystal", resist="fire=5", **solar)
    assert (photon.bonus, photon.damage) == (4, 15)
    boson = attack("solar weapon (2d6 S)", 20, *[1] * 6, crystal="minor w-boson crystal", dr=5, **solar)
    assert (boson.damage, boson.conditions["bleeding"]["dice"]) == (25, "2d6")
    assert refused(attack, "longsword", crystal="minor photon crystal") == "solarian-crystal"
