"""What every trait offers to `balance`, and what a designer's own can do."""

import pytest

import pommel
from pommel.catalog.library import shipped_library
from pommel.games.aether import GAME
from pommel.games.aether.conditions import BURNING
from pommel.games.aether.equipment.borrowing import completed
from pommel.games.aether.traits import TRAITS
from pommel.games.aether.traits.hooks import Trait
from pommel.kernel import HALF
from pommel.toolkit.traits import Traits
from tests.support.naive import assert_matches_naive

LIBRARY = shipped_library(GAME)


def test_each_trait_can_be_tried_without_itself():
    for weapon in LIBRARY.values(GAME.weapons):
        for trait in weapon.traits.listed:
            if trial := GAME.trial(weapon, trait):
                plain, options = trial
                plain = completed(plain, LIBRARY)
                assert trait.rule not in [each.rule for each in plain.traits.listed]
                assert options.get("use", plain.usual.mode) in plain.modes


@pytest.fixture
def torch(tmp_path, monkeypatch):
    """A weapon that ignites, and has 3 more against the burning and 0.5 more in a narrow space."""
    searing = Trait(
        "searing",
        damage=lambda now: 3 * bool(BURNING.on(now.scene.target)),
        attack=lambda now: HALF * now.situation.narrow,
    )
    traits = Traits({"Traits": (*TRAITS, searing)})
    for module in "traits", "equipment.reading":
        monkeypatch.setattr(f"pommel.games.aether.{module}.TRAITS", traits)
    (own := tmp_path / "own.csv").write_text(
        'name,skill,use,damage,time,range,traits\nTorch,firearm,shot,1d4,1.5 s,5/10 m cone,"Ignites, Searing"'
    )
    return {"catalog": own, "defense": 2}


def test_a_traits_bonus_is_inside_the_one_roll(torch):
    result = pommel.attack("aether", "torch", turn=True, narrow=True, vulnerability="all", dice=[3, 1, 1], **torch)
    assert [harm.amount for event in result.events for harm in event.harm] == [3, 5]


def test_the_odds_follow_what_a_trait_reads(torch):
    assert_matches_naive("aether", "torch", turn=True, rounds=2, hp=12, **torch)
    odds = pommel.odds("aether", "torch", turn=True, also=[{}], **torch)
    # Half of the first shots hurt, and four in five of those ignite. The second then deals 3.5 for 0.75.
    assert odds.mean == odds.bystanders["target 2"] == pytest.approx(0.75 + 0.6 * 0.75 + 0.4 * 3.5)
    assert pommel.compare("aether", "torch", by="kill-chance", hp=7, **torch).rows[0]["value"] == pytest.approx(0.05)
