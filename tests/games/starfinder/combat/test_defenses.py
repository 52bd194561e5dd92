"""What a target's defenses leave of a hit."""

import pytest

PLASMA = "tactical plasma sword"


@pytest.mark.rule("split-damage")
@pytest.mark.ruling("odd-point")
def test_the_odd_point(attack):
    def dealt(**options):
        return attack(PLASMA, 15, 4, 5, immune="electricity", **options).damage

    assert (dealt(), dealt(odd_point="E"), dealt(rulings={"odd-point": "first"})) == (5, 4, 4)
    assert dealt(odd_point="acid") == 5


@pytest.mark.rule("damage-reduction")
@pytest.mark.ruling("vulnerability-order")
@pytest.mark.parametrize(
    ("types", "options", "left"),
    [
        ("B & P", {"dr": 5}, 15),
        ("B & F", {"dr": 15}, 10),
        ("F", {"dr": 15}, 20),
        ("B & F", {"dr": 3, "resist": "fire=4"}, 13),
        ("S", {"dr": ["5", "8/magic"]}, 12),
        ("S", {"dr": ["5", "8/magic"], "material": "magic"}, 15),
        ("S", {"dr": "5/slashing and magic"}, 15),
        ("S", {"dr": "5/slashing and magic", "material": "magic"}, 20),
        ("F", {"resist": ["fire=5", "F 10", "cold=15"]}, 10),
        ("F", {"resist": {"fire": 25}}, 0),
        ("F", {"immune": "fire"}, 0),
        ("E & F", {"vulnerable": "fire"}, 25),
        ("F", {"vulnerable": "fire", "resist": "fire=10"}, 20),
        ("F", {"vulnerable": "fire", "resist": "fire=10", "rulings": {"vulnerability-order": "after"}}, 15),
    ],
)
def test_defenses(resolve, types, options, left):
    assert resolve("damage", amount=20, harm_type=types, **options).damage == left
