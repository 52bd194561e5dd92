"""Loading, and missiles that run out."""

import pytest

from tests.games.oldschool.playing import (
    attack,
    conditions,
    odds,
    refused,
    resolve,
)


@pytest.mark.rule("loading")
def test_a_heavy_crossbow_fires_on_odd_rounds():
    by_round = odds("heavy crossbow", hp=1, ac=9, rounds=4).rounds_to_kill.by_round
    assert by_round == pytest.approx([0.5, 0.5, 0.75, 0.75])
    assert refused(attack, "heavy crossbow", loaded=0) == "loading"
    loaded = resolve("reload", "heavy crossbow")
    assert conditions(loaded, "actor") == {"immobile"}
    assert attack("heavy crossbow", state=loaded.state, dice=[2]).outcome == "miss"
    assert refused(resolve, "reload", "heavy crossbow", state=loaded.state) == "loading"


@pytest.mark.rule("loading")
def test_loading_delays_a_shot_and_is_too_slow_for_a_charger():
    assert "LOW" in attack("light crossbow", loaded=0, dice=[2]).effects[0].text
    assert not attack("light crossbow", target_charging=True, dice=[2]).effects
    assert refused(attack, "light crossbow", loaded=0, target_charging=True) == "loading"
    assert resolve("initiative", "light crossbow", loaded=0, initiative="won").outcome == "low"


@pytest.mark.rule("ammunition")
def test_missiles_run_out_and_thrown_ones_come_back():
    assert odds("short bow", spares=3, hp=100).rounds_to_kill.never == pytest.approx(1)
    thrown = attack("hand axe", distance=10, spares=0, dice=[2])
    assert (thrown.ammunition_spent, "recover" in thrown.next) == (1, False)
    assert refused(attack, "hand axe", state=thrown.state) == "ammunition"
    assert (
        attack("hand axe", state=resolve("recover", "hand axe", state=thrown.state).state, dice=[2]).outcome == "miss"
    )
    assert "for 2.4 gp" in resolve("buy", "short bow", shots=12).effects[0].text
