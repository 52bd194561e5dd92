"""Loading, powder and spares."""

import pytest

import pommel
from tests.support.shell import refusal_of


def test_endless_spares_are_noted_only_when_one_is_taken():
    def noted(weapon, **options):
        return any(note.id == "spares" for note in pommel.attack("aether", weapon, seed=1, **options).notes)

    assert noted("shortbow") and noted("dagger", thrown=True, turn=True)
    assert not noted("revolver") and not noted("shortbow", spares=3)


@pytest.mark.rule("ammunition")
def test_a_hammerlock_takes_powder_too(fight):
    gunner = fight("hammerlock rifle", dex=10)
    assert "for 2.9 A" in gunner.do("buy", shots=2).effects[0].text
    gunner.attack()
    for _ in range(9):
        gunner.do("reload")
    assert (gunner.item["loaded"], dict(gunner.actor["stock"])) == (1, {"Miniballs": 1, "Gunpowder": 2})


@pytest.mark.rule("reload")
def test_a_reload_shares_the_turn_and_carries_over(fight, refusal):
    assert fight("light crossbow").rhythm(6) == ["x", "", "r", "", "", "x"]
    assert fight("hand crossbow", dex=2).rhythm(2) == ["x", "x"]
    assert refusal("light crossbow", loaded=0) == "reload"
    assert fight("light crossbow").refusal("reload", loaded=1) == fight("sword").refusal("reload") == "reload"
    assert "holds 1 at most" in refusal_of("attack aether light crossbow --loaded 2")


@pytest.mark.rule("reload")
def test_an_interrupted_reload_starts_again(fight):
    archer = fight("light crossbow")
    assert archer.do("reload").outcome == "begun"
    archer.attack("claymore")
    assert [archer.do("reload").outcome for _ in range(2)] == ["begun", "loaded"]
