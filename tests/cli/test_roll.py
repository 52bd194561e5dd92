"""`pommel roll`."""

import re

from tests.support.shell import pommel_says


def test_exact_ties_round_up():
    shown = pommel_says("roll 2d20kh1 --odds").out
    assert "Mean 13.83," in shown  # 553/40
    assert re.findall(r"\d\.(\d)%", shown) == ["3", "8"] * 10  # (2n - 1)/400
