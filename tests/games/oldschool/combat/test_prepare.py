"""A weapon readied from a stat line."""

from tests.games.oldschool.playing import (
    attack,
    needs,
    swings,
)


def test_a_stat_line_is_used_as_printed():
    line = "+1 long sword +5 (1d8+3 plus 1d6 cold)"
    result = attack(line, str=18, level=9, ac=5, target_size="large", dice=[10, 8, 2])
    assert (result.damage, needs(line, str=18, level=9, ac=5)) == (13, 10)
    assert len(swings("2 claws +1 (1d4)")) == 2
