"""Characters as a table keeps them: what is in hand, what is loaded, and where every shot goes."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pommel
from pommel.app.request import SetupBuilder
from pommel.app.saved_state import save_state
from pommel.app.sources import request_for
from pommel.games.celesia import GAME
from pommel.games.celesia.state import Fighter, Scene
from pommel.kernel import House, Referee
from pommel.kernel.state import Condition
from tests.support.ammunition import shots_of

CHARACTERS = Path(__file__).parents[4] / "docs" / "characters"
ROGUE, MUSKETEER = (
    tomllib.loads((CHARACTERS / f"{name}.toml").read_text()) for name in ("celesia", "celesia-musketeer")
)
ARSENAL = {
    "weapons": [
        "revolver",
        "double-barrelled musket",
        "repeating crossbow",
        "bow",
        "javelin",
        "shuriken",
        "acid",
    ],
    "ammunition": {
        "metal cartridge, revolver": 2,
        "firearm bullet": 3,
        "black powder": 2,
        "crossbow bolt": 7,
        "arrow": 2,
        "acid": 1,
    },
}


def outfitted(character):
    request = request_for("celesia", "", {"attacker": character})
    builder = SetupBuilder(request, Referee(House(GAME.rulings_by_id)))
    arms = []
    for carried in request.attacker.weapons:
        arm = builder.identify(carried.weapon)[0]
        taken = [each.id for each in arms]
        arms.append(builder.arm(arm, taken))
    return GAME.outfit(
        Referee(House(GAME.rulings_by_id).lenient()), Fighter(), builder.setup(None), arms, request.attacker.ammunition
    )


class Player:
    def __init__(self, character):
        self.character = character
        self.state = save_state(GAME, Scene(outfitted(character), Fighter()))

    @property
    def fighter(self):
        return request_for("celesia", "", {"state": self.state}).scene.actor

    def do(self, action, weapon="", **options):
        options |= {"attacker": self.character, "state": self.state}
        if action == "attack":
            result = pommel.attack("celesia", weapon, **options)
        else:
            result = pommel.resolve("celesia", action, weapon, **options)
        self.state = result.state
        return result


def test_the_rogue_starts_with_both_daggers_in_hand():
    rogue = Player(ROGUE)
    assert rogue.fighter.status() == ["holding Dagger and Dagger#2"]
    assert rogue.fighter.item("Crossbow, hand").status() == ["1 loaded"]
    turn = rogue.do("attack", "dagger", off_hand="dagger", turn=True, dice=[2, 2, 2, 2])
    assert [event.tallies[0].total for event in turn.events] == [10, 9, 12, 12]


def test_a_thrown_dagger_is_gone_until_it_is_picked_up():
    rogue = Player(ROGUE)
    rogue.do("attack", "dagger", thrown=True, dice=[2])
    assert rogue.fighter.status() == ["holding Dagger#2", "1 act used"]
    assert rogue.fighter.item("Dagger").status() == ["1 thrown"]
    with pytest.raises(pommel.Illegal, match="no Dagger left"):
        rogue.do("reload", "dagger")
    rogue.do("recover", "dagger")
    assert rogue.do("attack", "dagger", dice=[2]).outcome == "miss"


def test_there_is_no_second_rapier_to_throw():
    musketeer = Player(MUSKETEER)
    assert len(musketeer.do("attack", "rapier", thrown=True, turn=True, dice=[2, 2]).dice) == 2
    with pytest.raises(pommel.Illegal):
        musketeer.do("attack", "rapier")
    musketeer.do("recover", "rapier")
    assert musketeer.fighter.item("Rapier").status() == []


def test_the_musketeer_fires_and_reloads_every_turn():
    musketeer = Player(MUSKETEER)
    for _ in range(3):
        musketeer.do("attack", turn=True, dice=[3])
    assert musketeer.fighter.stock == (("Paper cartridge, black", 17),)
    assert musketeer.fighter.item("Musket, flintlock").loaded == 1


def test_drawing_a_weapon_takes_an_act_and_puts_aside_what_no_longer_fits():
    musketeer = Player(MUSKETEER)
    musketeer.do("attack", "rapier", dice=[2])
    assert musketeer.fighter.status() == ["holding Rapier", "2 acts used"]


def test_a_grip_lasts():
    player = Player({"weapons": ["katana"]})
    player.do("wield", "katana", grip="two")
    assert player.do("attack", "katana", dice=[15, 1, 1, 1]).damage == 3


def test_loading_a_gun_waits_for_a_free_hand():
    player = Player({"weapons": ["flintlock pistol", "dagger"]})
    player.do("attack", "flintlock pistol", dice=[2])
    with pytest.raises(pommel.Illegal, match="free hand"):
        player.do("reload", "flintlock pistol")
    player.do("wield", "flintlock pistol")
    assert player.do("reload", "flintlock pistol").outcome == "loaded"


def test_a_misspelt_stock_is_refused():
    with pytest.raises(pommel.BadInput, match="Arrow"):
        outfitted({"weapons": ["bow"], "ammunition": {"arow": 5}})


def test_a_fireball_takes_carried_cartridges_before_the_loaded_one():
    state = save_state(GAME, Scene(Fighter(), outfitted(MUSKETEER)))
    fireball = {
        "amount": 17,
        "harm_type": "fire",
        "area": True,
        "dc": 15,
        "versus": MUSKETEER,
        "state": state,
    }
    result = pommel.resolve("celesia", "damage", dice=[7, 1, 2, 3], **fireball)
    assert (result.damage, result.ammunition_spent) == (17 + 6, 3)
    assert result.state["target"]["items"][0]["loaded"] == 1
    assert pommel.resolve("celesia", "damage", dice=[8], **fireball).damage == 17


def test_a_flaming_hit_may_set_off_one_dose():
    state = save_state(GAME, Scene(Fighter(), outfitted(MUSKETEER)))

    def hit(rider, dice):
        return pommel.attack("celesia", "mace", damage_dice=rider, state=state, dice=dice)

    assert hit("1d6 force", [15, 1, 5]).damage == 6
    assert hit("1d6 fire", [15, 1, 5, 5]).damage == 6
    burnt = hit("1d6 fire", [15, 1, 5, 4, 3])
    assert (burnt.damage, burnt.ammunition_spent, burnt.effects[0].dc) == (9, 1, 5)


@pytest.mark.rule("conditions")
def test_slowed_and_enfeebled_wielders():
    def turn(condition, weapon, dice):
        state = save_state(GAME, Scene(Fighter().with_condition(Condition(condition, 1)), Fighter()))
        return pommel.attack("celesia", weapon, turn=True, state=state, dice=dice)

    assert len(turn("slowed", "mace", [2, 2]).events) == 2
    assert turn("enfeebled", "mace", [15, 16, 4, 2]).damage == 3
    assert turn("enfeebled", "bow", [15, 2, 2, 2, 2]).damage == 4


def test_a_wielders_enchanted_armor_stands_up_to_a_bursting_gun():
    gunner = {"armor": 6, "magic_armor": 2}
    burst = pommel.attack("celesia", "flintlock musket", attacker=gunner, broken=True, dice=[1, 1, 2, 4, 4, 4])
    assert [each.amount for each in burst.events[0].harm] == [12 - 2 - 2]


def burnt(condition, rounds):
    """What a target with this condition takes in each of so many rounds."""
    state = save_state(GAME, Scene(Fighter(), Fighter().with_condition(condition)))
    for _ in range(rounds):
        result = pommel.resolve("celesia", "end-turn", state=state, seed=1)
        state = result.state
        yield result.damage


@pytest.mark.rule("lingering-damage")
@pytest.mark.parametrize("name", ["burning", "poisoned"])
@pytest.mark.parametrize(("rounds", "expected"), [(3, [2, 2, 2, 0]), (None, [2, 2, 2, 2])])
def test_a_gms_condition_deals_its_dice_for_as_long_as_it_lasts(name, rounds, expected):
    assert list(burnt(Condition(name, rounds, dice="2"), 4)) == expected


def test_a_flask_does_not_cut_short_a_gms_fire_and_a_save_puts_it_out():
    fire = Condition("burning", 3, dice="2d6")
    state = save_state(GAME, Scene(Fighter(), Fighter().with_condition(fire)))
    assert pommel.attack("celesia", "alchemist's fire", state=state, dice=[15, 1]).state["target"] == state["target"]
    tries = [pommel.resolve("celesia", "extinguish", state=state, dice=[die]).outcome for die in (14, 15)]
    assert tries == ["burning", "extinguished"]


def test_healing_wakes_one_knocked_out():
    assert not Fighter(hp=3).with_condition(Condition("unconscious")).healed(1, 10).down


def test_healing_stops_bleed():
    assert not Fighter(hp=3).with_condition(Condition("bleeding", dice="1d4")).healed(1, 10).conditions


STEPS = st.tuples(
    st.sampled_from(["attack", "turn", "reload", "wield", "repair", "end-turn"]),
    st.sampled_from(ARSENAL["weapons"]),
    st.integers(0, 999),
)


@settings(max_examples=40)
@given(st.lists(STEPS, min_size=10, max_size=25), st.sampled_from(["standard", "poor"]))
def test_ammunition_is_conserved(steps, quality):
    player = Player(ARSENAL)
    for action, weapon, seed in steps:
        before, options = shots_of(player.fighter), {"seed": seed, "quality": quality}
        options |= {"thrown": weapon == "shuriken", "broken": seed % 3 == 0}
        try:
            if action == "turn":
                result = player.do("attack", weapon, turn=True, **options)
            else:
                result = player.do(action, "" if action == "end-turn" else weapon, **options)
        except pommel.Illegal:
            continue
        assert before - result.ammunition_spent == shots_of(player.fighter)
        assert all(count >= 0 for _, count in player.fighter.stock)
