"""Every option changes an attack, is refused, or is named as having no bearing on it."""

import pytest

import pommel
from tests.support.options import misjudged

SAMPLES = {
    "proficiency": [0, 3],
    "proficiencies": ["medium=3,small=3,archery=3,firearm=3,throwing=4", "large=1"],
    "material": ["steel", "adamantite"],
    "armor": ["2", "plate"],
    "shield": ["small"],
    "resistance": ["all", "cold"],
    "vulnerability": ["all", "cold"],
    "off_hand": ["dagger"],
    "defense": [0, 3],
    "ranged_defense": [1, 5],
    "attack_bonus": [2],
    "damage_bonus": [2],
    "advantage": [1],
    "disadvantage": [1],
    "size": ["small", "big", "huge"],
    "made_for": ["small", "huge"],
    "target_size": ["tiny", "huge"],
    "quality": ["fine"],
    "distance": [1, 15, 5000],
    "fortitude": ["2"],
    "reflex": ["2"],
    "willpower": ["2"],
}


@pytest.mark.parametrize(
    ("weapon", "given"),
    [
        ("piston sword", {"dex": 1, "agi": 4}),
        ("sword", {"off_hand": "dagger", "proficiency": 1, "defense": 2}),
        ("hand crossbow", {"ranged_defense": 2, "defense": 1, "damage_bonus": 21}),
        ("rope dart", {"distance": 4}),
        ("boomerang", {"defense": 2, "distance": 22, "proficiency": 2}),
        ("gundagger", {"use": "wound"}),
        ("long bladebow", {"use": "melee"}),
        ("grenade", {}),
        ("flamethrower", {"defense": 9, "distance": 2}),
        ("mace", {"opportunity": True, "health": 2, "full_health": 30}),
        ("dagger", {"thrown": True, "distance": 7}),
        ("krull", {"thrown": True, "proficiency": 2, "dex": 2}),
        ("claymore (1d8+2)", {"defense": 3}),
    ],
)
def test_no_option_is_ignored(weapon, given):
    assert not "\n".join(misjudged("aether", weapon, SAMPLES, **given))


def idle(weapon, **options):
    return [note.id for note in pommel.attack("aether", weapon, seed=1, **options).notes if note.kind == "not-applied"]


def test_a_second_weapons_own_options_are_named():
    assert idle("sword", off_hand="dagger --quality fine") == ["off_hand"]
    assert idle("sword", off_hand="dagger --proficiency 3") == []


def test_what_a_saved_target_holds_outranks_the_options():
    state = {"game": "aether", "format": 1, "actor": {}, "target": {"guard": 3}}
    assert [idle("sword", state=state, dual_wielding=points) for points in (3, 4)] == [["dual_wielding"], []]


def test_each_default_is_stated_once():
    assumed = " ".join(note.text for note in pommel.attack("aether", "claymore").notes if note.kind == "assumed")
    assert [assumed.count(name) for name in ("str=", "dex=", "proficiency=", "armor=")] == [1, 1, 1, 1]
