"""Striking to subdue."""

import pytest

from tests.games.oldschool.playing import (
    asked,
    attack,
    credited,
    needs,
    odds,
    refused,
    resolve,
    swings,
)


@pytest.mark.rule("pummel")
@pytest.mark.ruling("pummel-lethal")
def test_a_quarter_of_a_pummel_is_lethal():
    def split(weapon, *dice, **options):
        result = resolve("pummel", weapon, dice=[15, *dice], **options)
        return result.damage - result.nonlethal, result.nonlethal

    assert [split("", face, str=18) for face in (1, 2)] == [(0, 3), (1, 3)]
    assert split("", 2, str=18, rulings={"pummel-lethal": "not-fists"}) == (0, 4)
    assert split("long sword", 6, plus=3) == (1, 5)
    assert split("", 3, 50, wielder_armor="chain") == (0, 3)
    assert split("", 8, size="large", pummel_die="1d8") == (2, 6)
    assert split("", 2, dr="1/bludgeoning") == (0, 1)
    assert [attack("fist", lethal_fists=each, dice=[15, 2]).nonlethal for each in (False, True)] == [2, 0]


@pytest.mark.rule("pummel", "cestus")
def test_what_can_pummel():
    assert [needs("fist"), needs("fist", proficiencies="club"), needs("dagger", pummel=True)] == [10, 12, 12]
    assert [bonus for _, bonus in swings("fist", off_hand="fist")] == [-2, -4]
    assert refused(resolve, "pummel", "halberd") == "pummel"
    assert asked(resolve, "pummel", size="large") == "pummel_die"
    assert refused(resolve, "pummel", "cestus") == "cestus"
    assert attack("cestus", proficiencies="pummeling", dice=[10, 3, 50]).nonlethal == 0


def test_every_weapon_of_a_pummel_pummels_unless_it_is_told_otherwise():
    assert resolve("pummel", "claw/bite (1d4/1d8)", dice=[15, 3, 15, 3]).nonlethal == 6
    assert attack("club", off_hand="dagger --pummel", dice=[19, 2, 19, 3]).nonlethal == 3
    assert resolve("pummel", "club", off_hand="dagger --no-pummel", dice=[19, 2, 19, 3]).nonlethal == 2


@pytest.mark.rule("pummel")
def test_a_fist_can_only_pummel_without_a_special_ability():
    plain, trained = (attack("fist", str=18, lethal_fists=each, dice=[10, 2]) for each in (False, True))
    assert [(plain.damage, plain.nonlethal), (trained.damage, trained.nonlethal)] == [(4, 3), (4, 0)]
    assert "can only pummel" in plain.effects[0].text


@pytest.mark.rule("pummel")
@pytest.mark.ruling("pommel-in-armor")
def test_a_pommel_in_metal_armor():
    def blow(armor, choice):
        options = {"pummel": True, "wielder_armor": armor, "rulings": {"pommel-in-armor": choice}}
        return needs("long sword", **options), odds("long sword", **options).maximum

    assert blow("chain", "allowed") == blow("leather", "gauntlet") == (12, 6)
    assert blow("chain", "gauntlet") == (10, 3)
    assert credited("pummel", "long sword", 2, pummel=True, wielder_armor="chain") == [-2]


def test_a_claw_pummels_with_its_own_die_and_the_pummeling_proficiency():
    claw = {"natural": True, "pummel": True}
    assert [needs("dagger", proficiencies=each, **claw) for each in ("pummeling", "club")] == [10, 12]
    assert odds("dagger", **claw).maximum == 4
