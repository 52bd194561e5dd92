"""Moving, and standing up."""

import pytest

from tests.games.starfinder.outfitting import bearing
from tests.support.tables import conditions, do, refused, seat


@pytest.mark.rule("movement")
@pytest.mark.parametrize(
    ("hampered", "feet"),
    [([], 30), (["entangled"], 15), (["encumbered", "exhausted"], 10), ([("lost leg", 2)], 10), (["overburdened"], 5)],
)
def test_speed(resolve, hampered, feet):
    assert f"Up to {feet} ft." in resolve("move", state=bearing(hampered)).said
    assert f"Up to {2 * feet} ft." in resolve("withdraw", state=bearing(hampered)).said


def test_what_each_costs_and_provokes():
    seat("starfinder", "A longsword", "B")
    assert "provokes an attack" in do("move A")
    assert "full action" in refused("withdraw A")
    assert "provokes nothing" in do("step A")
    assert "none left" in refused("attack A B")


def test_the_prone_crawl_or_stand():
    seat("starfinder", "A longsword", "B")
    assert "not prone" in refused("stand A")
    do("condition A prone")
    assert "Stand first" in refused("step A")
    assert "crawls 5 ft." in do("move A")
    do("stand A")
    assert (conditions("A"), "none left" in refused("attack A B")) == (set(), True)
