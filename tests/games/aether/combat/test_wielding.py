"""Skills, sizes and qualities."""

import pytest

import pommel
from tests.support.shell import refusal_of, text_of


def test_a_misspelt_skill_is_an_error():
    assert "Did you mean medium" in refusal_of("attack aether sword --proficiencies medum=2")
    assert "medium=3" in refusal_of("attack aether sword --proficiencies medium=11")
    assert "Did you mean appraisal" in refusal_of("resolve aether appraisal sword --proficiencies apraisal=2")


@pytest.mark.rule("relative-size")
def test_relative_size(damage, refusal):
    assert damage("sword", [4], size="small") == 4
    assert refusal("sword", size="small", grip="one") == refusal("claymore", size="small") == "relative-size"
    assert [damage(weapon, [4], size="big") for weapon in ("dagger", "sword", "claymore")] == [4, 4, 4]
    assert refusal("dagger", size="large") == refusal("sword", made_for="big") == "relative-size"
    assert damage("spear", [4], size="small", made_for="small", grip="one") == 4
    assert refusal("spear", size="small", made_for="big") == refusal("spear", made_for="huge") == "relative-size"
    assert damage("bare hands", [2], size="colossal") == 2


@pytest.mark.rule("relative-size", on_card=True)
@pytest.mark.ruling("resized-weight")
def test_only_the_weight_changes_with_size():
    assert "8 lb." in text_of("weapons aether spear --made-for big")
    assert "2 lb." in text_of("weapons aether spear --made-for small")
    assert "6 lb." in text_of("weapons aether spear --made-for big --ruling resized-weight=half-again")


@pytest.mark.rule("quality", "appraisal")
@pytest.mark.parametrize(
    ("quality", "bonus", "price", "dr"),
    [
        ("shoddy", -2, 1.5, 4),
        ("normal", 0, 3, 8),
        ("fine", 1, 6, 12),
        ("exquisite", 2.5, 24, 16),
        ("masterful", 4, 144, 20),
    ],
)
def test_quality(fight, damage, quality, bonus, price, dr):
    assert damage("sword", [4], quality=quality) == 4 + bonus
    assert f" {price} A" in text_of(f"weapons aether sword --quality {quality}")
    appraiser = fight("sword", quality=quality, proficiencies="appraisal=2")
    assert [appraiser.do("appraisal", dice=[f"={total}"]).outcome for total in (dr, dr - 1)] == [
        "success",
        "failure",
    ]
    assert quality in appraiser.do("appraisal", obvious=True, dice=[]).effects[0].text


@pytest.mark.rule("quality")
def test_each_quality_has_its_material(damage, refusal):
    for quality, material in ("shoddy", "adamantite"), ("fine", "adamantite"), ("exquisite", "steel"):
        assert refusal("sword", quality=quality, material=material) == "quality"
    assert damage("sword", [4], quality="shoddy", material="bronze") == 2
    assert pommel.check("aether", "sword", quality="masterful", material="Adamantite").allowed
