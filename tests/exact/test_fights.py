"""Rounds to kill, against sums that can be done by hand."""

from unittest.mock import patch

import pytest

import pommel
from pommel.exact.chains import Chain

STICK = "stick +0 (1d1)"


def test_a_geometric_fight():
    """Against DV 20 only a 20 hits, and any hit kills."""
    fight = pommel.odds("celesia", STICK, defense=20, hp=1).rounds_to_kill
    miss = 0.95**3
    assert fight.by_round == pytest.approx([1 - miss**round for round in range(1, len(fight.by_round) + 1)], abs=1e-12)
    assert (fight.median, fight.never) == (5, 0)
    assert fight.mean == pytest.approx(1 / (1 - miss))
    assert fight.unresolved < 1e-12 <= miss ** (len(fight.by_round) - 1)


def test_nothing_gets_through():
    fight = pommel.odds("celesia", "club", armor=50, hp=5).rounds_to_kill
    assert (fight.never, fight.median, fight.mean, fight.unresolved) == (pytest.approx(1), None, None, 0)


def test_ammunition_runs_out():
    fight = pommel.odds("celesia", "crossbow", spares=0, defense=11, hp=1).rounds_to_kill
    assert (fight.by_round[-1], fight.never, fight.median) == (pytest.approx(0.5), pytest.approx(0.5), 1)


def test_a_gun_that_explodes_leaves_a_chance_of_never():
    fight = pommel.odds("celesia", "pistol, flintlock", hp=60).rounds_to_kill
    assert fight.never > 0.3
    assert fight.by_round[-1] + fight.never + fight.unresolved == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("hp", [20_000, 100_000])
def test_a_long_fight_accounts_for_all_that_it_drops(hp):
    odds = pommel.odds("celesia", "katana", bab=20, str=10, hp=hp, turn=True)
    fight = odds.rounds_to_kill
    assert fight.by_round[-1] + fight.unresolved == pytest.approx(1, abs=1e-12)
    assert fight.median == (pytest.approx(hp / odds.mean, abs=1) if hp / odds.mean < 1_000 else None)


def test_past_the_limits():
    with pytest.raises(pommel.BadInput, match="100,000"):
        pommel.odds("celesia", "katana", hp=100_001)
    with pytest.raises(pommel.TooLarge, match="work budget"):
        pommel.odds("celesia", "katana", damage_dice="900d1000")


def test_reduction_comes_off_each_roll_and_not_off_the_mean():
    hits = pommel.odds("celesia", "stick +0 (1d8)", defense=11, dr=5)
    assert hits.mean == pytest.approx(0.475 * 0.75 + 0.025 * 11)


@pytest.mark.parametrize("weapon", ["dagger", "crossbow", "pistol, coat"])
def test_the_matrix_for_long_fights_gives_what_round_by_round_does(weapon, monkeypatch):
    def fights():
        one = pommel.odds("celesia", weapon, hp=12, defense=20).rounds_to_kill
        swept = pommel.compare("celesia", weapon, by="rounds", hp=12, defense="10..22..6").rows
        return [*one.by_round, one.never, one.unresolved], [row[key] or 0 for row in swept for key in ("mean", "never")]

    with patch.object(Chain, "run", autospec=True, side_effect=Chain.run) as run:
        by_matrix = fights()
    assert run.call_count == 2
    monkeypatch.setattr("pommel.exact.fights._LONG", 0)
    for ours, plain in zip(by_matrix, fights(), strict=True):
        assert ours == pytest.approx(plain, abs=1e-12, rel=1e-12)
