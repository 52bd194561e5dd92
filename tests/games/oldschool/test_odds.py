"""Exact odds against brute force, and against models written apart from the rules."""

import icepool
import pytest
from icepool import d

import pommel
from pommel.games.oldschool import GAME
from tests.games.oldschool.playing import odds
from tests.support.naive import assert_matches_naive, assert_same

WEAPONS = [weapon.name for weapon in pommel.weapons("oldschool").weapons]


@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_weapon_matches_naive_replay(weapon):
    assert_matches_naive("oldschool", weapon, str=17, level=3, armor="leather", hold="neck", dr=1)


@pytest.mark.parametrize(
    ("weapon", "options"),
    [
        ("long sword", {"off_hand": "dagger", "multi_attack": "1/2"}),
        ("heavy crossbow", {"spares": 1}),
        ("light crossbow", {"target_charging": True}),
        ("dart", {"spares": 3, "distance": 20}),
        ("club", {"material": "silver", "strikes": 1}),
        ("dagger", {"material": "cold-iron", "tied_speed": 13}),
        ("dagger", {"material": "silver", "thrown": True, "spares": 3, "strikes": 2}),
        ("dagger", {"material": "cold-iron", "spares": 1, "level": 7}),
        ("claw/claw/bite (1-2/1-2/1-3)", {}),
        ("whip", {}),
        ("club", {"then_throw": "harpoon", "multi_attack": 1}),
        ("net", {"fitted": "hooks"}),
        ("heavy flail", {"rulings": {"naturals": "osric"}}),
        ("fist", {"off_hand": "fist", "helmet": True}),
        ("garrote", {"surprised": True, "hold": "head", "backstab": 2}),
    ],
)
def test_fights_match_naive_replay(weapon, options):
    assert_matches_naive("oldschool", weapon, turn=True, rounds=4, hp=9, ac=6, **options)


def blow(needed, damage):
    return d(20).map(lambda face: damage if face == 20 or face >= max(needed, 2) else 0)


def as_dict(die):
    return {total: float(die.probability(total)) for total in die.outcomes()}


@pytest.mark.parametrize("ac", [-4, 2, 7, 10])
@pytest.mark.parametrize(
    ("weapon", "options", "model"),
    [
        ("long sword", {"str": 5}, lambda need: blow(need + 2, (d(8) - 1).clip(1))),
        ("two-handed sword", {"armor": 7, "target_size": "large"}, lambda need: blow(need - 3, 3 @ d(6))),
        ("short bow", {"dex": 17, "distance": 120}, lambda need: 2 @ blow(need + 3, d(6))),
        (
            "heavy lance",
            {"mounted": True, "charging": True, "str": 16},
            lambda need: blow(need - 2, (2 @ d(4) + 2) * 2),
        ),
        (
            "scimitar",
            {"off_hand": "dagger", "dr": 2},
            lambda need: blow(need + 2, (d(8) - 2).clip(0)) + blow(need + 4, (d(4) - 2).clip(0)),
        ),
        ("dagger", {"tied_speed": 12}, lambda need: 3 @ blow(need, d(4))),
    ],
)
def test_turns_match_icepool(weapon, options, model, ac):
    assert_same(odds(weapon, turn=True, aac0=16, ac=ac, **options).distribution, as_dict(model(16 - ac)))


def test_a_silver_mace_that_breaks_matches_icepool():
    def swing(dealt, hits):
        return blow(13, d(6) + 1).map(lambda more: (dealt + more, hits + bool(more))) if hits < 3 else (dealt, hits)

    fight, expected = icepool.Die([(0, 0)]), []
    for _ in range(8):
        fight = fight.map(swing, star=True)
        expected.append(float(fight.marginals[0].probability(">=", 12)))
    ours = odds("heavy mace", material="silver", ac=7, hp=12, rounds=8).rounds_to_kill.by_round
    assert ours == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("rulings", [{}, {"naturals": "osric"}, {"unknown-armor": "by-ac"}])
@pytest.mark.parametrize("option", ["ac", "defense"])
def test_a_sweep_runs_the_right_way(option, rulings):
    ranked = pommel.compare("oldschool", "long sword", by="mean", rulings=rulings, **{option: range(-7, 11)})
    for row in ranked.rows:
        assert row["value"] == pytest.approx(odds("long sword", ac=row[option], rulings=rulings).mean, abs=1e-12)


@pytest.mark.parametrize("option", ["ac", "contact_ac"])
def test_one_replay_serves_a_sweep(option, monkeypatch):
    built, matchup = [], GAME.matchup
    monkeypatch.setattr(GAME, "matchup", lambda *given: built.append(given) or matchup(*given))
    pommel.compare("oldschool", "long sword" if option == "ac" else "net --fitted hooks", **{option: range(-7, 11)})
    assert len(built) == 1
