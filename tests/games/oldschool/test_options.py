"""Every option changes an attack, is refused, or is named as having no bearing on it."""

import pytest

from tests.support.options import misjudged

SAMPLES = {
    "class": ["magic-user"],
    "level": [13],
    "str": ["18/00"],
    "dex": [18],
    "proficiencies": ["sling"],
    "multi_attack": [0, 2],
    "wielder_armor": ["chain"],
    "pummel_die": ["1d10"],
    "armor": ["plate"],
    "dr": ["2/silver"],
    "target_class": ["cleric", "monster"],
    "target_level": [9],
    "target_str": ["18/00"],
    "target_dex": [18],
    "blade": ["dagger"],
    "off_hand": ["dagger"],
    "then_throw": ["dart"],
    "size": ["small", "large"],
    "weapon_size": ["small", "large"],
    "target_size": ["large"],
    "distance": [3, 25, 100],
    "save": [2],
    "contact_ac": [3],
    "defense": [3],
    "aac0": [12],
    "net_size": [10],
    "throwers": [25],
    "tied_speed": [30],
    "speed": [1, 30],
    "length": [1, 30],
    "charger_length": [30],
    "move_segments": [0],
    "surprise_segments": [3],
    "spares": [0],
    "strikes": [2],
    "backstab": [3],
    "hold": ["failed", "neck"],
}
SAMPLES |= {name: [3] for name in ("attack_bonus", "damage_bonus", "plus", "save_bonus", "size_bonus", "prone_penalty")}
SAMPLES |= {name: [20] for name in ("height", "weight", "corridor", "target_weight", "target_aac0")}


@pytest.mark.parametrize(
    ("weapon", "given"),
    [
        ("long sword", {"level": 13, "aac0": 10, "ac": 4}),
        ("dagger", {"off_hand": "dagger", "material": "silver"}),
        ("guisarme", {"target_charging": True, "armor": "chain"}),
        ("light crossbow", {"prone": True}),
        ("fist", {"helmet": True}),
        ("net", {"fitted": "hooks"}),
        ("garrote", {"surprised": True, "hold": "neck"}),
        ("long sword", {"helpless": True, "ac": 4}),
        ("spear", {"opportunity": True}),
        ("maul", {"level": 13, "ac": 4}),
        ("claw/claw/bite +3 (1-4/1-4/1-8)", {}),
    ],
)
def test_no_option_is_ignored(weapon, given):
    assert not "\n".join(misjudged("oldschool", weapon, SAMPLES, **given))
