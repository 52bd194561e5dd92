"""The roll to hit one creature: its modifiers, the armor class that it meets, and concealment."""

import pytest

RIFLE = "hunting rifle"
BY_HAND = {"condition-penalties": "gm"}


@pytest.mark.rule("attack-roll")
@pytest.mark.parametrize(
    ("weapon", "options", "bonus", "damage"),
    [
        ("longsword", {}, 5, 4),
        (RIFLE, {}, 3, 1),
        ("tactical spear", {"thrown": True}, 5, 4),
        ("longsword", {"flanking": True}, 7, 4),
        (RIFLE, {"flanking": True}, 3, 1),
        ("longsword", {"charging": True}, 3, 4),
        (RIFLE, {"attack_bonus": 2, "damage_bonus": 5}, 5, 6),
    ],
)
def test_abilities_and_circumstances(attack, weapon, options, bonus, damage):
    seen = attack(weapon, 15, 1, bab=2, str=3, dex=1, **options)
    assert (seen.bonus, seen.damage) == (bonus, damage)


@pytest.mark.rule("attack-roll")
def test_armor_class_cover_and_concealment(attack):
    assert attack(RIFLE, 11, defense=12).outcome == "miss"
    assert attack(RIFLE, 12, 1, defense=12).outcome == "hit"
    assert attack(RIFLE, 1, defense=12, cover=True).checks[0].against == 16
    assert attack(RIFLE, 1, defense=12, flat_footed=True).checks[0].against == 10
    assert attack(RIFLE, 15, 20, concealment=True).outcome == "miss"
    assert attack(RIFLE, 15, 21, 1, concealment=True).outcome == "hit"


def test_the_options_can_deny_what_the_state_says(attack):
    state = attack("longsword", 1).state
    state |= {
        "actor": {"conditions": [{"name": "blocked"}]},
        "target": {"conditions": [{"name": "flat-footed"}, {"name": "prone"}]},
    }
    denials = {}, {"prone": False}, {"flat_footed": False}, {"blocked": False}
    assert [attack("longsword", 1, state=state, **each).checks[0].against for each in denials] == [5, 9, 7, 4]


@pytest.mark.ruling("condition-penalties")
def test_a_ruling_leaves_conditions_to_the_gm(attack):
    state = attack("longsword", 1).state
    state |= {
        "actor": {"conditions": [{"name": "entangled"}, {"name": "prone"}]},
        "target": {"conditions": [{"name": "entangled"}, {"name": "stunned"}]},
    }
    by_hand, usual = (attack("longsword", 1, state=state, rulings=each) for each in (BY_HAND, {}))
    assert (by_hand.bonus, by_hand.checks[0].against) == (0, 10)
    assert (usual.bonus, usual.checks[0].against) == (-6, 6)
