import pytest

from tests.games.phased.asking import DAGGER, ending
from tests.support.shell import json_of, refusal_of, text_of


@pytest.mark.rule("two-weapon-pair")
@pytest.mark.rule("light", "versatile", "two-handed", through="two-weapon-pair")
@pytest.mark.parametrize(
    ("primary", "secondary", "reason"),
    [
        ("longsword", "dagger", "Longsword cannot be the primary weapon: it is Versatile"),
        ("greatsword", "dagger", "Greatsword cannot be the primary weapon: it is Two-Handed"),
        ("sling", "dagger", "Sling cannot be the primary weapon: it is not a melee weapon"),
        ("sword", "mace", "Mace cannot be the secondary weapon: it is not Light"),
        ("sword", "sling", "Sling cannot be the secondary weapon: it is not a melee weapon"),
        ("'sword --grip two'", "dagger", "it is gripped in two hands"),
    ],
)
def test_an_illegal_pair_is_refused_with_the_reason(primary, secondary, reason):
    assert reason in refusal_of(f"attack phased {primary} --secondary {secondary}")
    assert reason in refusal_of(f"attack phased {secondary} --primary {primary}")
    assert not json_of(f"check phased {primary} {secondary}")["allowed"]
    assert ending(f"{primary} --secondary {secondary} --overrule two-weapon-pair --dice 15,3") == ("hit", 3)


@pytest.mark.rule("two-weapon-small")
@pytest.mark.parametrize(
    ("primary", "secondary", "reason"),
    [
        ("sword", "dagger", "Sword cannot be a Small wielder's primary weapon: it is not Light"),
        ("'short sword'", "hatchet", "Hatchet cannot be a Small wielder's secondary weapon: its EP is not"),
    ],
)
def test_a_small_wielder_needs_two_light_weapons_and_a_bundled_secondary(primary, secondary, reason):
    assert ending(f"{primary} --secondary {secondary} --dice 15,3") == ("hit", 3)
    assert reason in refusal_of(f"attack phased {primary} --secondary {secondary} --size small")
    assert ending("'short sword' --secondary dagger --size small --dice 15,3") == ("hit", 3)


@pytest.mark.parametrize(("weapon", "title"), [("dagger", "the secondary"), ("sword", "the primary")])
def test_a_weapon_takes_its_role_from_a_pair_named_in_full(weapon, title):
    assert title in text_of(f"attack phased {weapon} --primary sword --secondary dagger --dice 2")


def test_any_other_weapon_is_wielded_alone():
    assert "Maul is wielded alone" in text_of("attack phased maul --primary sword --secondary dagger --dice 2")
    assert ending(f"{DAGGER} --alone --dice 20,1,2") == ("critical", 3)


def test_off_hand_is_another_name_for_secondary():
    assert json_of("odds phased sword --off-hand dagger") == json_of("odds phased sword --secondary dagger")


def test_same_names_a_second_weapon_of_the_kind():
    assert "Dagger#2 the secondary" in text_of("check phased dagger --off-hand same")
    assert "defense 16" in text_of("attack phased mace --target-primary sword --target-secondary same --seed 1")
