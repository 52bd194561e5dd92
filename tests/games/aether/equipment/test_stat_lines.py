"""Stat lines, which are used as printed."""

import pytest

import pommel
from tests.support.shell import text_of


def test_a_stat_line_is_used_as_printed(fight, damage):
    wielder = {"proficiency": 5, "str": 1, "quality": "fine", "size": "tiny"}
    assert damage("claymore (2d8+4 plus 1d6 fire)", [3, 4, 5], **wielder) == 16
    assert damage("bite (3d6+2)", [3], advantage=1) == 17
    assert any(note.kind == "not-applied" for note in fight("slam +6 (1d6+1)").attack().notes)


def test_a_stat_lines_burn_is_damage_of_that_type():
    line = "bite (1d6 plus 1d6 burn)"
    assert pommel.attack("aether", line, defense=0, dice=[3, 4]).damage == 7
    assert pommel.attack("aether", line, defense=0, resistance="burn", dice=[3, 4]).damage == 5


@pytest.mark.parametrize(
    ("line", "dice", "dealt"),
    [("sword (3d6+2.5)", [1, 2, 3], 8.5), ("bite (1d6-0.5)", [4], 3.5), ("bite (1d6-1.5)", [4], 2.5)],
)
def test_a_stat_lines_half_point_counts(damage, line, dice, dealt):
    assert damage(line, dice, str=4, quality="fine") == dealt


def test_a_stat_lines_half_point_is_in_its_macro_and_its_check():
    assert "3d6+2.5" in text_of("export aether 'sword (3d6+2.5)' --macro roll20")
    assert "3d6+2.5" in text_of("check aether 'sword (3d6+2.5)'")


def test_a_stat_lines_critical_is_named_as_not_applied():
    assert "the critical 19-20" in text_of("attack aether 'sword (1d6/19-20)' --seed 1")


def test_a_stat_lines_count_is_named_as_not_applied():
    assert "the count of 2" in text_of("attack aether '2 claws (1d6+1)' --turn --seed 1")
