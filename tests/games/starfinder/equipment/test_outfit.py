"""A character as it sits down at a table: weapons loaded and in hand, and its spares counted."""

import pytest

import pommel
from tests.games.starfinder.outfitting import actor_in, outfitted

RIFLE = "hunting rifle"


def test_a_stock_must_have_a_known_name():
    assert actor_in(outfitted(RIFLE, stocks={"Longarm Rounds": 9})).spares("longarm and sniper rounds") == 9
    with pytest.raises(pommel.BadInput, match="no ammunition 'marbles'"):
        outfitted(RIFLE, stocks={"marbles": 9})
