import pytest

from tests.games.phased.asking import ending
from tests.support.shell import refusal_of


@pytest.mark.rule("attack-roll")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--combat-bonus 4 --dice 11,6", ("hit", 6)),
        ("--combat-bonus 4 --dice 10", ("miss", 0)),
        ("--combat-bonus 30 --dice 1", ("miss", 0)),
        ("--combat-bonus 30 --dice 2,6", ("hit", 6)),
        ("--attack-bonus 2 --damage-bonus 3 --damage-dice '1d6+1 fire' --dice 13,6,2", ("hit", 12)),
        ("--damage-bonus -9 --dice 15,6", ("hit", 0)),
    ],
)
def test_an_attack_hits_by_reaching_the_defense(arguments, expected):
    assert ending(f"mace --defense 15 {arguments}") == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--training blade=2", "Did you mean Blades"),
        ("--training sword=2", "Blades=2"),
        ("--training blades=5", "give 0 to 4"),
        ("--training blades=two", "like blades=2"),
        ("--proficiency 5", "give 0 to 4"),
        ("--proficiency master", "or highest"),
        ("--spares 3", "no ammunition"),
        ("--plan primary", "Add --secondary"),
        ("--critical-weapon sword", "Add --secondary"),
        ("--secondary dagger --critical-weapon mace", "give Sword or Dagger"),
    ],
)
def test_a_mistaken_option_says_what_to_give(arguments, message):
    assert message in refusal_of(f"attack phased sword {arguments}")


def test_a_stat_line_is_used_as_printed():
    sabre = "'basket sabre +6 (1d6+1/19-20/x3 plus 1d4 cold)' --combat-bonus 9 --proficiency 4"
    assert ending(f"{sabre} --dice 8") == ("miss", 0)
    assert ending(f"{sabre} --dice 18,3,2") == ("hit", 6)
    assert ending(f"{sabre} --dice 19,1,1,1,1,1,1") == ("critical", 7)
