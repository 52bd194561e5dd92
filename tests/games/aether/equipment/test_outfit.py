"""A character's slots and stocks, from sitting down through a fight."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pommel
from pommel.app.attack import act
from pommel.app.prepared import find_procedure, start_of
from pommel.app.request import SetupBuilder, house_for
from pommel.app.saved_state import save_state
from pommel.app.sources import request_for
from pommel.dice.source import source_for
from pommel.games.aether import GAME
from pommel.games.aether.state import Fighter
from pommel.kernel import House, Referee
from pommel.kernel.state import Scene
from tests.support.ammunition import shots_of


def outfitted(*weapons, **ammunition):
    request = request_for("aether", "", {})
    builder = SetupBuilder(request, Referee(house_for(request)))
    return GAME.outfit(
        Referee(House(GAME.rulings_by_id).lenient()),
        Fighter(),
        builder.setup(None),
        [builder.arm(name) for name in weapons],
        ammunition,
    )


def state_of(actor, target=None):
    return save_state(GAME, Scene(actor, target or Fighter()))


@pytest.mark.rule("equipped-slots")
def test_a_weapon_outside_the_slots_takes_time_and_room(fight):
    ranger = fight("dagger")
    ranger.state = state_of(outfitted("longbow", "halberd", "dagger", "bare hands"))
    assert ranger.refusal() == ranger.refusal("wield") == "equipped-slots"
    assert [ranger.do("wield", **given).outcome for given in ({"stow": "halberd"}, {})] == [
        "begun",
        "wielded",
    ]
    assert ranger.seconds_spent == 0.5
    assert ranger.attack().outcome == ranger.attack("bare hands").outcome == "hit"
    assert ranger.refusal(weapon="halberd") == "equipped-slots"
    with pytest.raises(pommel.BadInput, match="not equipped"):
        ranger.do("wield", stow="whip")
    assert fight("sword").rhythm(2, stowed=True) == ["", "xr"]


@pytest.mark.rule("equipped-slots")
def test_a_third_kind_of_ammunition_needs_a_slot(fight):
    hunter = fight("sling", dex=2)
    hunter.state = state_of(outfitted("blowgun", "hand crossbow", "sling"))
    assert hunter.refusal() == hunter.refusal("wield") == "equipped-slots"
    hunter.do("wield", stow="bolts")
    assert hunter.actor["pouches"] == ("Blowdarts", "Small objects")
    assert hunter.attack().outcome == "hit"


def test_an_outfit_is_loaded_and_its_stocks_are_checked():
    fighter = outfitted("revolver", "dagger", bullet=12)
    assert (fighter.item("Revolver").status(), dict(fighter.stock)) == (
        ["6 loaded"],
        {"Dagger": 0, "Bullets": 12},
    )
    with pytest.raises(pommel.BadInput, match="Did you mean bullets"):
        outfitted("revolver", bulets=12)


def test_a_targets_own_state_adds_to_its_armor():
    def mean(target):
        return pommel.odds("aether", "mace", str=9, state=state_of(Fighter(), target)).mean

    shielded = outfitted("large collapsing shield --transformed")
    assert (mean(Fighter()), mean(Fighter(guard=3)), mean(shielded)) == pytest.approx((12.5, 9.5, 8.5))


EXAMPLE = Path(__file__).parents[4] / "docs" / "characters" / "aether.toml"


def test_the_example_character_attacks():
    result = pommel.attack("aether", "sword", attacker=EXAMPLE, versus=EXAMPLE, dice=[6, 6, 6])
    assert result.damage == 18 + 3 + 1 - (3 + 2.5)


WEAPONS = [
    "repeater",
    "gundagger",
    "firelance",
    "shortbow",
    "rope dart",
    "boomerang",
    "grenade",
    "piston sword",
    "short bladebow",
]


STOCKS = {"bullets": 8, "miniballs": 2, "gunpowder": 7, "arrows": 3, "boomerang": 1, "grenade": 1, "rope dart": 1}


ACTIONS = st.tuples(
    st.sampled_from(["attack", "attack", "turn", "turn", "reload", "chamber", "prime", "pull", "wield", "transform"]),
    st.sampled_from([None, None, "thrown", "shot", "wound", "launch"]),
    st.sampled_from([[], [], ["all"]]),
)


@settings(max_examples=60)
@given(st.sampled_from(WEAPONS), st.lists(ACTIONS, min_size=6, max_size=14), st.integers(0, 6))
def test_ammunition_is_conserved_and_time_never_overruns(weapon, actions, dex):
    actor = outfitted(weapon, **STOCKS)
    for at, (action, use, overrule) in enumerate(actions):
        procedure = None if action in ("attack", "turn") else find_procedure(GAME, action)
        options = {"use": use, "dex": dex, "defense": 4, "overrule": overrule, "state": state_of(actor)}
        try:
            stage = start_of(request_for("aether", weapon, options, procedure and procedure.options), procedure)
            result, scene = act(stage, source_for(at, None), turn=action == "turn")
        except pommel.Illegal:
            continue
        assert shots_of(actor) - result.ammunition_spent == shots_of(scene.actor)
        assert 0 <= scene.actor.spent <= 6
        actor = scene.actor
