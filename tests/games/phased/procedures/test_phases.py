import pytest

from tests.games.phased.asking import said


@pytest.mark.rule("phases")
def test_activities_resolve_in_rising_order_of_speed():
    assert said("phases sword --activity 'orc: maul, spell: 4, rogue: dagger, 5, ritual: 40'") == [
        "In phase 1 (Swift): rogue with Dagger (Speed 2).",
        "In phase 2 (Steady): spell (Speed 4).",
        "In phase 2 (Steady): Sword (Speed 5) and An activity (Speed 5), at the same time.",
        "In phase 4 (Last): orc with Maul (Speed 10).",
        "In phase 4 (Last): ritual (Speed 40).",
    ]


@pytest.mark.ruling("same-phase")
def test_by_a_ruling_a_phase_resolves_at_once():
    assert said("phases --activity 'a: 3, b: 5, c: 6' --ruling same-phase=together") == [
        "In phase 2 (Steady): a (Speed 3) and b (Speed 5), at the same time.",
        "In phase 3 (Slow): c (Speed 6).",
    ]


def test_an_activity_may_have_its_own_proficiency():
    assert "(Speed 1)" in said("phases --activity 'rogue: dagger --proficiency 3'")[0]
