import pytest

import pommel
from tests.games.phased.asking import actor_after
from tests.support.shell import refusal_of, text_of


@pytest.mark.rule("ammunition")
def test_counted_shots_run_out():
    shot = pommel.attack("phased", "sling", spares=1, turn=True, dice=[15, 3])
    assert (shot.damage, shot.ammunition_spent) == (3, 1)
    with pytest.raises(pommel.Illegal, match="stones is 0"):
        pommel.attack("phased", "sling", state=shot.state)
    bought = pommel.resolve("phased", "buy", "sling", shots=5, state=shot.state)
    found = pommel.resolve("phased", "recover", "sling", state=bought.state)
    assert "That makes 5." in bought.effects[0].text
    assert actor_after(found).spares("stones") == 6
    assert pommel.odds("phased", "sling", spares=1, hp=9).rounds_to_kill.never == pytest.approx(1)


def test_a_dagger_is_used_up_only_when_thrown():
    spent = [pommel.attack("phased", "dagger", distance=feet, seed=1).ammunition_spent for feet in (5, 10)]
    assert spent == [0, 1]
    assert "for 6 gp" in text_of("resolve phased buy dagger --shots 3")
    assert "no ammunition" in refusal_of("resolve phased buy mace")
