import pytest

import pommel
from tests.games.phased.asking import library
from tests.support.shell import text_of


def test_check_finds_the_roles_and_allows_no_third_weapon():
    assert "Sword is the primary weapon" in text_of("check phased dagger sword")
    assert pommel.check("phased", "dagger", "dagger", size="small").allowed
    assert not pommel.check("phased", "dagger", "dagger", "dagger").allowed
    assert not pommel.check("phased", "sword", secondary="mace").allowed


def test_a_weapon_without_damage_is_listed_and_cannot_attack():
    own = library({"name": "Net"})
    assert pommel.weapons("phased", "net", catalog=own).weapons[0].damage == ""
    assert not pommel.check("phased", "net", catalog=own).allowed
    with pytest.raises(pommel.MissingFigures):
        pommel.attack("phased", "net", catalog=own)
