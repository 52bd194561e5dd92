import pytest

import pommel
from tests.games.phased.asking import ROGUE, actor_after, hands_of, outfitted, said, state_of
from tests.support.shell import json_of


@pytest.mark.rule("switching", "wielding")
def test_switching_takes_one_action_and_the_old_weapons_defense():
    switched = pommel.resolve("phased", "switch", "dagger", wielding="sword")
    actor = actor_after(switched)
    assert (hands_of(actor), actor.status()) == ({"Dagger": "wielded", "Sword": "held"}, ["1 Action used"])
    assert switched.next == ("attack", "end-turn")
    back = pommel.resolve("phased", "switch", "sword", state=switched.state)
    assert actor_after(back).status() == ["+1 defense from weapons", "2 Actions used"]
    assert back.next == ("end-turn",)


@pytest.mark.ruling("drawing")
@pytest.mark.parametrize(("choice", "actions"), [("included", 1), ("extra", 2)])
def test_drawing_a_stowed_weapon(choice, actions):
    drawn = pommel.resolve("phased", "wield", "dagger", wielding="maul", rulings={"drawing": choice})
    assert actor_after(drawn).actions == actions


def test_a_pair_once_wielded_needs_no_more_options():
    paired = pommel.resolve("phased", "wield", "sword", secondary="dagger")
    assert pommel.attack("phased", "dagger", state=paired.state, dice=[20, 8, 8]).damage == 16
    alone = pommel.resolve("phased", "wield", "dagger", alone=True, state=paired.state)
    assert hands_of(actor_after(alone)) == {"Dagger": "wielded", "Sword": "held"}


@pytest.mark.rule("encumbrance")
@pytest.mark.parametrize(
    ("carrying", "ep"), [("sword, maul", 7), ("3 daggers", 1), ("dagger x4", 2), ("dagger, 2 x Dagger", 1)]
)
def test_a_bundle_shares_its_ep(carrying, ep):
    line = f"resolve phased carry --carrying '{carrying}' --ep-limit"
    assert [json_of(f"{line} {limit}")["outcome"] for limit in (ep, ep - 1)] == ["carried", "overloaded"]


@pytest.mark.ruling("part-bundles")
def test_by_a_ruling_part_of_a_bundle_weighs_its_share():
    assert (
        said("carry --carrying '3 parrying daggers' --ruling part-bundles=share")[-1]
        == "The load of Parrying Dagger is 1.5 EP."
    )


def test_a_characters_whole_load():
    load = pommel.resolve("phased", "carry", attacker=ROGUE, state=state_of(outfitted(ROGUE)))
    assert load.effects[-1].text.endswith("is 4 EP, within the limit of 8.")
