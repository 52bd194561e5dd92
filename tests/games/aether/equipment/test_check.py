"""What `check` says of a character's weapons."""

import pytest

import pommel
from tests.support.shell import text_of


def test_check_says_how_weapons_are_held():
    said = text_of("check aether sword dagger --proficiencies medium=3")
    assert "add 3 to Armor" in said
    assert "die is halved" in said
    assert not pommel.check("aether", "claymore", str=2).allowed


@pytest.mark.rule("equipped-slots")
def test_four_weapon_slots_and_two_for_ammunition():
    assert pommel.check("aether", "longbow", "sword", "dagger").allowed
    assert not pommel.check("aether", "longbow", "halberd", "dagger").allowed
    assert pommel.check("aether", "revolver", "single-shot pistol", "hand crossbow").allowed
    assert not pommel.check("aether", "revolver", "sling", "hand crossbow").allowed


@pytest.mark.rule("dual-wielding")
def test_check_takes_in_the_off_hand():
    checked = pommel.check("aether", "sword", off_hand="dagger", proficiencies="medium=3,small=1")
    assert "add 3 to Armor" in checked.findings[-1].text
    assert not pommel.check("aether", "sword", off_hand="spear").allowed
