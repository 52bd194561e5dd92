import pytest

from tests.games.phased.asking import ending
from tests.support.shell import refusal_of


@pytest.mark.rule("range")
@pytest.mark.rule("thrown", through="range")
@pytest.mark.parametrize(
    ("weapon", "distance", "needs"),
    [("sling", 40, 15), ("sling", 41, 17), ("sling", 120, 17), ("dagger", 15, 15), ("dagger", 16, 17)],
)
def test_long_range_is_two_harder(weapon, distance, needs):
    assert ending(f"{weapon} --distance {distance} --dice {needs},3") == ("hit", 3)
    assert ending(f"{weapon} --distance {distance} --dice {needs - 1}") == ("miss", 0)


@pytest.mark.rule("range")
@pytest.mark.parametrize(("weapon", "most"), [("sling", 120), ("dagger", 45), ("sword", 5), ("billhook", 10)])
def test_a_target_out_of_range_is_refused_unless_the_gm_allows_it(weapon, most):
    assert ending(f"{weapon} --distance {most} --dice 18,3") == ("hit", 3)
    assert f"{most} ft." in refusal_of(f"attack phased {weapon} --distance {most + 1}")
    assert ending(f"{weapon} --distance {most + 1} --overrule range --dice 18,3") == ("hit", 3)
