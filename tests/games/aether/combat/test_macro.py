"""Attacks as plain dice."""

import pytest

from pommel.app.prepared import start_of
from pommel.app.sources import request_for
from pommel.kernel import Referee
from tests.support.shell import text_of


@pytest.mark.parametrize(
    ("weapon", "options", "dice"),
    [
        ("sword", {"proficiency": 3, "str": 2.5, "advantage": 1}, "1d6+14.5"),
        ("sword", {"proficiency": 0, "quality": "shoddy"}, "(1d6)/2-2"),
        ("piston sword", {"proficiency": 2, "use": "draw"}, "2d6+1d6"),
    ],
)
def test_a_macro_has_no_roll_to_hit(weapon, options, dice):
    start = start_of(request_for("aether", weapon, options))
    macro = start.prepared.matchup.macro(start.scene, Referee(start.prepared.house))
    assert (macro.attack_bonus, macro.damage) == (None, ((dice, "sharp"),))


def test_a_macro_keeps_the_types_apart():
    assert "1d6[sharp]+1d6[burn]" in text_of("export aether sword --damage-dice '1d6 fire' --macro avrae")
