"""Properties that change a weapon's attack or damage as it is readied."""

import pytest


@pytest.mark.rule("archaic")
@pytest.mark.ruling("target-armor", "archaic-penalty")
def test_archaic(attack):
    assert attack("club", 20, 6, 6, str=2).damage == 6
    assert attack("club", 15, 3, modern_armor=False).damage == 3
    assert attack("club", 15, 3, rulings={"target-armor": "none"}).damage == 3
    assert attack("club", 15, 3, rulings={"archaic-penalty": "reduction"}).damage == 0


@pytest.mark.rule("reach")
def test_reach(attack, refused):
    assert attack("tactical pike", 1, distance=10).bonus == 0
    assert refused(attack, "tactical pike", distance=11) == refused(attack, "longsword", distance=6) == "reach"
    assert attack("tactical pike", 1, distance=15, natural_reach=10).bonus == 0


@pytest.mark.rule("operative")
@pytest.mark.ruling("operative-ability")
def test_operative(attack):
    nimble = attack("survival knife", 15, 1, str=1, dex=4)
    assert (nimble.bonus, nimble.damage) == (4, 2)
    assert attack("survival knife", 1, str=4, dex=1).bonus == 4
    assert attack("survival knife", 1, str=4, dex=1, rulings={"operative-ability": "dexterity"}).bonus == 1


@pytest.mark.rule("penetrating")
def test_penetrating_ignores_hardness_and_not_dr(attack):
    def dealt(weapon, **options):
        return attack(weapon, 15, 6, 6, str=1, **options).damage

    assert [dealt("tactical reaction cannon", hardness=each) for each in (7, 10)] == [12, 9]
    assert (dealt("tactical reaction cannon", dr=5), dealt("light machine gun", hardness=10)) == (7, 2)
