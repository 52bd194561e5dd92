import pytest

from tests.games.phased.asking import ending
from tests.support.shell import text_of

BY_NAME = "--ruling identical-benefits=name"


@pytest.mark.rule("critical-protection")
@pytest.mark.parametrize(
    ("weapon", "protection", "dice", "expected"),
    [
        ("sword", "slashing", "20,5", ("hit", 5)),
        ("sword", "P,S", "20,5", ("hit", 5)),
        ("sword", "all", "20,5", ("hit", 5)),
        ("sword", "piercing", "20,5,5", ("critical", 10)),
        ("'spike +0 (1d6 P or S)'", "piercing", "20,5,5", ("critical", 10)),
        ("'spike +0 (1d6 B and P)'", "piercing", "20,5,5", ("critical", 10)),
        ("'spike +0 (1d6 B and P)'", "b,p", "20,5", ("hit", 5)),
        ("'slam +0 (1d6)'", "bludgeoning", "20,5,5", ("critical", 10)),
    ],
)
def test_a_protected_target_takes_an_ordinary_hit(weapon, protection, dice, expected):
    assert ending(f"{weapon} --critical-protection {protection} --dice {dice}") == expected


@pytest.mark.rule("wielded-features")
@pytest.mark.rule("effect-defense", through="wielded-features")
@pytest.mark.ruling("identical-benefits")
@pytest.mark.parametrize(
    ("target", "defense"),
    [
        ("--target-primary sword", 16),
        ("--target-primary sword --target-training axes=1", 15),
        ("--target-primary mace --target-secondary 'parrying dagger'", 16),
        ("--target-primary sword --target-secondary 'parrying dagger'", 16),
        ("--target-primary 'basket sabre' --target-secondary 'parrying dagger'", 16),
        (f"--target-primary sword --target-secondary 'short sword' {BY_NAME}", 16),
        (
            f"--target-primary 'basket sabre' --target-secondary 'short sword' {BY_NAME}",
            17,
        ),
        ("--target-primary maul", 14),
    ],
)
def test_defense_from_two_weapons_does_not_stack(target, defense):
    assert ending(f"mace --defense 15 {target} --dice {defense},3") == ("hit", 3)
    assert ending(f"mace --defense 15 {target} --dice {defense - 1}") == ("miss", 0)


def test_a_misspelt_critical_protection_is_pointed_out():
    assert "Did you mean slashing?" in text_of("attack phased sword --critical-protection slashng --seed 1")
    assert "Did you mean" not in text_of("attack phased sword --critical-protection piercing --seed 1")
