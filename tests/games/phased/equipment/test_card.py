import pytest

import pommel
from tests.games.phased.asking import said
from tests.support.shell import text_of


@pytest.mark.rule("weapon-entry")
def test_a_card_has_every_part_of_the_entry():
    assert [(line.label, line.text) for line in pommel.weapons("phased", "dagger").card.lines] == [
        ("Kind", "melee weapon"),
        ("Group", "Knives (Cross-Training from Blades)"),
        ("Cost", "2 gp"),
        ("EP", "1 per 3 (bundled)"),
        ("Damage", "1d4 piercing"),
        ("Speed", "2, in phase 1 (Swift)"),
        ("Reach", "5 ft."),
        ("Range", "15/45 ft."),
        ("Property", "Light"),
        ("Property", "Thrown"),
        ("Level 3", "Quick Hands: -1 Speed Factor"),
        ("Level 3", "Find the Gap: +1 critical range"),
    ]
    assert said("carry --carrying '4 daggers'")[0] == "4 × Dagger: 2 EP, for 8 gp."


@pytest.mark.parametrize(
    "line", ["attack phased sword", "odds phased sword", "weapons phased sword", "check phased sword"]
)
def test_the_sample_is_called_a_sample(line):
    assert "the profile is a sample" in text_of(line)
