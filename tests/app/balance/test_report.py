from pathlib import Path

import pytest

import pommel
from pommel import games
from tests.support.shell import text_of

HOMEBREW = """name,category,size,damage,critical,price,weight,group,traits
Fair blade,martial,medium,2d4 S,19-20/x2,15,4,sword,versatile P
Better blade,martial,medium,3d6 S,19-20/x2,1,1,sword,versatile P
Odd blade,martial,medium,3d6 S,19-20/x2,1,1,sword,"versatile P, vorpal, disarm, forceful"
"""


@pytest.fixture
def weighed():
    Path("mine.csv").write_text(HOMEBREW)
    return {each.weapon: each for each in pommel.balance("celesia", "mine.csv").weapons}


def test_outliers_come_first(weighed):
    assert list(weighed) == ["Odd blade", "Better blade", "Fair blade"]
    assert (weighed["Odd blade"].verdict, weighed["Odd blade"].rank) == ("strong", 1)
    assert text_of("balance celesia mine.csv").splitlines()[2].startswith("Odd blade")


def test_a_copy_is_nearest_to_its_original_and_does_not_beat_it(weighed):
    fair = weighed["Fair blade"]
    assert (fair.nearest[0].weapon, fair.nearest[0].damage) == (
        "Sword, double-edged straight",
        pytest.approx(fair.damage),
    )
    assert fair.nearest[0].weapon not in fair.beats


def test_an_unmeasured_trait_is_never_0_and_blocks_the_claim(weighed):
    assert "Sword, double-edged straight" in weighed["Better blade"].beats
    odd = weighed["Odd blade"]
    assert (odd.beats, "vorpal" in odd.blocked_by) == ((), True)
    assert {each.trait: each.damage is None for each in odd.traits} == {
        "versatile P": False,
        "vorpal": True,
        "disarm": True,
        "forceful": False,
    }
    assert "Vorpal: not measured" in text_of("balance celesia mine.csv")


def test_a_trait_is_worth_the_difference_that_it_makes(weighed):
    assert weighed["Odd blade"].traits[-1].damage == pytest.approx(
        weighed["Odd blade"].damage - weighed["Better blade"].damage
    )


def test_a_measured_boon_does_not_block_the_claim():
    Path("mine.csv").write_text(HOMEBREW.replace("vorpal, disarm, ", ""))
    assert "Sword, double-edged straight" in pommel.balance("celesia", "mine.csv").weapons[0].beats


def test_the_wielder_targets_and_peers_can_be_changed(weighed):
    changed = pommel.balance("celesia", "mine.csv", bab=12, defense=30, peers=["katana", "mace"]).weapons[0]
    assert ("bab=12" in changed.assumed, "defense=30" in changed.assumed, changed.peers) == (True, True, 2)


@pytest.mark.parametrize("game", games.names())
def test_every_catalog_can_be_audited(game):
    audit = pommel.balance(game, rounds=1)
    assert len(audit.weapons) + len(audit.left_out) == len(pommel.weapons(game).weapons)
    assert len(audit.left_out) < len(audit.weapons) / 5
