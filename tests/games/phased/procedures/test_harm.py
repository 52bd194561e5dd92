import pytest

import pommel
from tests.support.shell import json_of


def test_damage_from_outside():
    assert json_of("resolve phased damage --amount 2d6+1 --harm-type fire --dice 3,4")["damage"] == 8


@pytest.mark.parametrize(("amount", "outcome"), [(3, "harmed"), (0, "unharmed")])
def test_the_outcome_says_whether_any_damage_was_taken(amount, outcome):
    assert pommel.resolve("phased", "damage", amount=amount, harm_type="cold iron").outcome == outcome
