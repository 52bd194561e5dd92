"""A designer's own trait."""

import pytest

from pommel.games.oldschool.conditions import PRONE
from pommel.games.oldschool.traits import TRAITS
from pommel.games.oldschool.traits.hooks import Trait
from pommel.toolkit.traits import Traits
from tests.games.oldschool.playing import attack, credited
from tests.support.naive import assert_matches_naive

CRUEL = Trait(
    "cruel",
    attack=lambda now: int(now.situation.helmet),
    damage=lambda now: 3 * bool(PRONE.on(now.scene.target)),
)


@pytest.fixture
def hook(tmp_path, monkeypatch):
    monkeypatch.setattr("pommel.games.oldschool.equipment.reading.TRAITS", Traits({"Traits": (*TRAITS, CRUEL)}))
    (own := tmp_path / "own.csv").write_text('name,damage,traits\nHook,1d4,"cruel, trip"')
    return {"catalog": own, "multi_attack": 1, "turn": True}


def test_its_bonuses_are_true_ones(hook):
    assert credited("cruel", "hook", 1, 1, helmet=True, **hook) == [1, 1]
    assert attack("hook", dice=[18, 2, 1, 10, 2], doubled=True, dr=1, **hook).damage == (4 - 1) + (10 - 1)


def test_the_odds_follow_what_it_reads(hook):
    assert_matches_naive("oldschool", "hook", rounds=2, hp=12, **hook)
