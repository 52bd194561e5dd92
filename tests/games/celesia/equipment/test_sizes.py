import pytest

from tests.games.celesia.asking import (
    card,
    damage,
)


@pytest.mark.rule("size-scaling")
def test_the_damage_scale():
    sizes = ["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
    dice = [card(f"'heavy steel shield' --weapon-size {size}")["Damage"].split()[0] for size in sizes]
    assert dice == ["0", "1", "1d2", "1d3", "1d4", "1d6", "2d4", "3d4", "4d4"]
    assert damage("mace --weapon-size large --dice 15,4,4") == 8


@pytest.mark.rule("size-scaling", on_card=True)
@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("tiny", ("3.75 gp", "0.375 lb.", "40 ft. increments")),
        ("medium", ("15 gp", "1.5 lb.", "120 ft. increments")),
        ("gargantuan", ("120 gp", "12 lb.", "240 ft. increments")),
    ],
)
def test_scaling_price_weight_and_range(size, expected):
    shown = card(f"bow --weapon-size {size}")
    assert (shown["Price"], shown["Weight"], shown["Range"]) == expected
