"""The odds against naive replay, and against models written apart from the rules."""

import json
from fractions import Fraction

import icepool
import pytest
from icepool import d

import pommel
from pommel.catalog.library import shipped_library
from pommel.games.aether import GAME
from pommel.games.aether.equipment.borrowing import completed
from tests.support.naive import assert_matches_naive, assert_same

LIBRARY = shipped_library(GAME)
ARMED = [weapon for row in LIBRARY.values(GAME.weapons) if (weapon := completed(row, LIBRARY)).usual.dice]
WIELDER = {"proficiency": 2, "str": 4, "dex": 1.5, "defense": 7}


@pytest.mark.parametrize("weapon", ARMED, ids=lambda weapon: weapon.name)
def test_every_use_of_every_weapon_matches_naive_replay(weapon):
    for use in weapon.modes:
        for turn in False, True:
            assert_matches_naive("aether", weapon.name, use=use, turn=turn, **WIELDER)


@pytest.mark.parametrize(
    ("weapon", "options"),
    [
        ("repeater", {"loaded": 2, "spares": 3}),
        ("sword", {"leftover": "carry", "dex": 0, "resistance": "physical"}),
        ("boomerang", {"spares": 1, "defense": 6}),
        ("gundagger", {"use": "wound", "defense": 9}),
        ("gunsword", {"use": "behind", "also": [{"defense": 3}]}),
        ("piston sword", {"use": "draw", "proficiency": 0}),
        ("rope dart", {"thrown": True, "defense": 4}),
        ("rope dart", {"thrown": True, "spares": 2}),
        ("short bladebow", {"thrown": True}),
        ("firelance", {"distance": 2.5, "also": [{"cover": True}, {"defense": 2}]}),
        ("grenade", {"also": [{"defense": 12}], "spares": 2}),
        ("mace", {"off_hand": "dagger", "quality": "exquisite", "stowed": True}),
    ],
)
def test_fights_match_naive_replay(weapon, options):
    assert_matches_naive("aether", weapon, turn=True, rounds=4, hp=22.5, **WIELDER | options)


def blow(count, sides, bonus, defense, edge=0):
    fixed = count if abs(edge) > 1 else (count + 1) // 2 * abs(edge)
    rolled = (count - fixed) @ d(sides) + fixed * (sides if edge > 0 else 1)
    return rolled.map(lambda total: max(total + Fraction(bonus) - Fraction(defense), 0))


def chances(die):
    return {outcome: weight / die.denominator() for outcome, weight in die.items()}


def stab_and_fire():
    """DEX 0.5: a 1.5 s stab; then a 0.5 s shot and a rushed stab if it wounded, or else a second full stab."""
    stab, shot, rushed = blow(2, 4, 0.5, 6), blow(2, 6, 0.5, 0, 1), blow(2, 4, 0.5, 6, -1)
    return stab.map(lambda first: first + shot + rushed if first else stab)


@pytest.mark.parametrize(
    ("weapon", "options", "model"),
    [
        ("greataxe", {"proficiency": 10, "str": 7.5, "defense": 41}, blow(10, 8, 7.5, 41)),
        ("warbow", {"proficiency": 5, "dex": 3, "distance": 200, "defense": 12.5}, blow(5, 10, 3, 12.5, -1)),
        ("flail", {"proficiency": 0, "str": 1, "defense": 2}, d(6).map(lambda n: max(Fraction(n, 2) - 1, 0))),
        ("meteor hammer", {"proficiency": 4, "advantage": 1, "defense": 20}, blow(1, 6, 18, 20)),
        (
            "spear",
            {"proficiency": 3, "str": 2.5, "defense": 9, "resistance": "sharp"},
            blow(3, 6, 2.5, 9).map(lambda dealt: Fraction(int(dealt), 2)),
        ),
        ("dagger", {"proficiency": 3, "dex": 2, "defense": 8, "turn": True}, 6 @ blow(3, 4, 2, 8)),
        (
            "trident",
            {"proficiency": 3, "str": 2, "blunt": True, "defense": 6, "turn": True},
            blow(3, 6, 2, 6) + blow(3, 6, 2, 6, -1),
        ),
        (
            "gundagger",
            {"proficiency": 2, "dex": 0.5, "use": "wound", "defense": 6, "turn": True},
            stab_and_fire(),
        ),
    ],
)
def test_distributions_match_icepool(weapon, options, model):
    assert_same(pommel.odds("aether", weapon, **options).distribution, chances(model))


@pytest.mark.parametrize(
    ("weapon", "shot", "shots_in_round"),
    [
        ("revolver", blow(3, 6, 1, 8), lambda at: 2 * (at % 4 < 3)),
        # 1 s to fire and 119.5 s to load, so shot k ends 120.5 k + 1 seconds in.
        (
            "blunderbuss",
            blow(3, 8, 0, 8),
            lambda at: sum(3 * at < 120.5 * k + 1 <= 3 * at + 3 for k in range(4)),
        ),
    ],
)
def test_rounds_to_kill_match_icepool(weapon, shot, shots_in_round):
    options = {"proficiency": 3, "dex": 1, "defense": 8, "hp": 30, "leftover": "carry", "rounds": 130}
    by_round = pommel.odds("aether", weapon, **options).rounds_to_kill.by_round
    dealt, expected = icepool.Die([0]), []
    for at in range(len(by_round)):
        dealt = (dealt + shots_in_round(at) @ shot).clip(None, 30).simplify()
        expected.append(float(dealt.probability(30)))
    assert by_round == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    "options",
    [{}, {"dex": 2, "str": 4, "proficiency": 3, "narrow": True}, {"resistance": "blunt", "spares": 1, "loaded": 1}],
)
def test_weapons_that_share_work_in_a_comparison_come_out_as_they_do_alone(options):
    def figures(*weapons):
        return {
            row["weapon"]: row
            for row in json.loads(pommel.to_json(pommel.compare("aether", *weapons, defense=4, **options)))["rows"]
        }

    for name, row in figures().items():
        alone = figures(name)[name]
        assert (row["value"], row.get("cost")) == (alone["value"], alone.get("cost"))
