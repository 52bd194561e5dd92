"""Hands, phases, loads and cards."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pommel
from pommel.app.request import SetupBuilder, house_for
from pommel.app.saved_state import open_state, save_state
from pommel.app.sources import request_for
from pommel.games.phased import GAME
from pommel.kernel import House, Referee
from pommel.kernel.state import Scene
from tests.support.shell import json_of, refusal_of, text_of

ROGUE = Path(__file__).parents[3] / "docs" / "characters" / "phased.toml"


def outfitted(character, fighter=None):
    request = request_for("phased", "", {"attacker": character})
    builder, carried = SetupBuilder(request, Referee(house_for(request))), request.attacker
    arms = [builder.arm(each.id) for each in carried.weapons]
    return GAME.outfit(
        Referee(House(GAME.rulings_by_id).lenient()),
        fighter or GAME.creature(),
        builder.setup(None),
        arms,
        carried.ammunition,
    )


def state_of(actor, target=None):
    return save_state(GAME, Scene(actor, target or GAME.creature()))


def actor_after(result):
    return open_state(GAME, result.state).actor


def hands_of(fighter):
    return {item.id: item.status()[0] for item in fighter.items if item.status()}


def said(line):
    return [effect["text"] for effect in json_of(f"resolve phased {line}")["effects"]]


@pytest.mark.rule("phases")
def test_activities_resolve_in_rising_order_of_speed():
    assert said("phases sword --activity 'orc: maul, spell: 4, rogue: dagger, 5, ritual: 40'") == [
        "In phase 1 (Swift): rogue with Dagger (Speed 2).",
        "In phase 2 (Steady): spell (Speed 4).",
        "In phase 2 (Steady): Sword (Speed 5) and An activity (Speed 5), at the same time.",
        "In phase 4 (Last): orc with Maul (Speed 10).",
        "In phase 4 (Last): ritual (Speed 40).",
    ]


@pytest.mark.ruling("same-phase")
def test_by_a_ruling_a_phase_resolves_at_once():
    assert said("phases --activity 'a: 3, b: 5, c: 6' --ruling same-phase=together") == [
        "In phase 2 (Steady): a (Speed 3) and b (Speed 5), at the same time.",
        "In phase 3 (Slow): c (Speed 6).",
    ]


def test_an_activity_may_have_its_own_proficiency():
    assert "(Speed 1)" in said("phases --activity 'rogue: dagger --proficiency 3'")[0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("phases", "--activity"),
        ("phases --activity orc:", "after 'orc:'"),
        ("phases --activity 'orc: -1'", "0 to 100"),
        ("phases --activity 'orc: swrod'", "Sword"),
        ("carry", "--carrying"),
        ("carry --carrying '2 swrod'", "Sword"),
        ("damage", "--amount"),
        ("damage --amount -3", "from 0 up"),
        ("switch dagger", "--wielding"),
        ("switch dagger --wielding maul", "Dagger is stowed"),
    ],
)
def test_a_procedure_says_what_it_lacks(line, message):
    assert message in refusal_of(f"resolve phased {line}")


@pytest.mark.rule("wielding")
def test_a_held_weapon_does_not_attack():
    assert "Dagger is held, not wielded" in refusal_of("attack phased dagger --wielding sword")
    assert json_of("attack phased dagger --wielding sword --overrule wielding --dice 15,3")["damage"] == 3


@pytest.mark.rule("switching", "wielding")
def test_switching_takes_one_action_and_the_old_weapons_defense():
    switched = pommel.resolve("phased", "switch", "dagger", wielding="sword")
    actor = actor_after(switched)
    assert (hands_of(actor), actor.status()) == ({"Dagger": "wielded", "Sword": "held"}, ["1 Action used"])
    assert switched.next == ("attack", "end-turn")
    back = pommel.resolve("phased", "switch", "sword", state=switched.state)
    assert actor_after(back).status() == ["+1 defense from weapons", "2 Actions used"]
    assert back.next == ("end-turn",)


def test_a_turn_that_starts_with_a_switch_has_one_attack():
    one = pommel.odds("phased", "dagger")
    assert pommel.odds("phased", "dagger", wielding="sword", turn=True).mean == pytest.approx(one.mean)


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


def test_two_hands_on_a_weapon_leave_none_for_another():
    state = state_of(outfitted({"weapons": ["longsword", "dagger"]}))
    with pytest.raises(pommel.Illegal, match="needs both hands"):
        pommel.attack("phased", "longsword", grip="two", state=state)
    gripped = pommel.resolve("phased", "wield", "longsword", grip="two", state=state)
    assert hands_of(actor_after(gripped)) == {"Longsword": "wielded in two hands"}
    assert pommel.attack("phased", "longsword", state=gripped.state, dice=[15, 3]).damage == 4


def test_the_example_character_starts_with_its_pair_and_its_defense():
    rogue = outfitted(ROGUE)
    assert hands_of(rogue) == {"Short Sword": "wielded as primary", "Parrying Dagger": "wielded as secondary"}
    assert rogue.spares("stones") == 20
    assert outfitted(ROGUE, rogue) == rogue
    guarded = pommel.odds("phased", "mace", defense=14, state=state_of(GAME.creature(), rogue))
    assert guarded.hit_chance == pytest.approx(0.3)
    assert pommel.odds("phased", "mace", versus=ROGUE).hit_chance == pytest.approx(0.3)


def test_two_of_one_weapon_are_a_pair():
    twins = {"primary": "dagger", "secondary": "dagger", "weapons": ["dagger", "dagger"]}
    state = state_of(outfitted(twins))
    attack = pommel.attack("phased", "Dagger#2", attacker=twins, state=state, dice=[2])
    assert attack.events[0].title == "Dagger#2, the secondary weapon"


def test_a_monster_uses_any_of_its_stat_lines():
    bear = {"weapons": ["bite +5 (1d8+3)", "claw +5 (1d4+3)"]}
    assert pommel.attack("phased", "claw", attacker=bear, state=state_of(outfitted(bear)), dice=[10, 2]).damage == 5


@pytest.mark.parametrize(
    ("character", "message"),
    [
        ({"weapons": ["sling"], "ammunition": {"stoens": 3}}, "Did you mean stones"),
        ({"weapons": ["sword"], "secondary": "dagger"}, "not carried"),
        ({"weapons": ["sword", "mace"], "secondary": "mace"}, "not Light"),
    ],
)
def test_a_character_that_cannot_be_outfitted(character, message):
    with pytest.raises(pommel.PommelError, match=message):
        outfitted(character)


MOVES = st.tuples(
    st.sampled_from(["attack", "turn", "switch", "wield"]),
    st.sampled_from(["Short Sword", "Parrying Dagger", "Dagger", "Sling"]),
    st.sampled_from([5, 10]),
)
THROWER = {
    "weapons": ["short sword", "parrying dagger", "dagger", "sling"],
    "ammunition": {"stone": 2, "dagger": 2},
}


@given(st.lists(MOVES, max_size=6), st.integers(0, 99))
def test_any_play_conserves_ammunition_hands_and_actions(moves, seed):
    actor = outfitted(THROWER)
    for move, weapon, distance in moves:
        options = {"state": json.loads(json.dumps(state_of(actor))), "distance": distance, "seed": seed}
        try:
            if move in ("attack", "turn"):
                result = pommel.attack("phased", weapon, turn=move == "turn", **options)
            else:
                result = pommel.resolve("phased", move, weapon, **options)
        except pommel.Illegal:
            continue
        before, actor = actor, actor_after(result)
        assert before.ammunition() - result.ammunition_spent == actor.ammunition()
        assert sorted(hands_of(actor).values()) == ["held", "wielded"]
        assert actor.actions <= 2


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


@pytest.mark.rule("weapon-entry")
def test_a_card_has_every_part_of_the_entry():
    assert [(line.label, line.text) for line in pommel.weapons("phased", "dagger").card.lines] == [
        ("Kind", "melee weapon"),
        ("Group", "Knives (Cross-Training from Blades)"),
        ("Cost", "2 gp"),
        ("EP", "1 per 3 (bundled)"),
        ("Damage", "1d4 piercing"),
        ("Speed", "2, in phase 1 (Swift)"),
        ("Reach", "5 ft."),
        ("Range", "15/45 ft."),
        ("Property", "Light"),
        ("Property", "Thrown"),
        ("Level 3", "Quick Hands: -1 Speed Factor"),
        ("Level 3", "Find the Gap: +1 critical range"),
    ]
    assert said("carry --carrying '4 daggers'")[0] == "4 × Dagger: 2 EP, for 8 gp."


def test_damage_from_outside():
    assert json_of("resolve phased damage --amount 2d6+1 --harm-type fire --dice 3,4")["damage"] == 8


@pytest.mark.parametrize(
    "line", ["attack phased sword", "odds phased sword", "weapons phased sword", "check phased sword"]
)
def test_the_sample_is_called_a_sample(line):
    assert "the profile is a sample" in text_of(line)


def test_a_characters_whole_load():
    load = pommel.resolve("phased", "carry", attacker=ROGUE, state=state_of(outfitted(ROGUE)))
    assert load.effects[-1].text.endswith("is 4 EP, within the limit of 8.")


def test_dropping_a_weapon_puts_no_other_in_hand():
    text_of("table new fight.pommel --game phased")
    text_of("table add rogue --hp 9 --attack sword --attack dagger --attack mace --secondary dagger")
    text_of("table edit rogue --drop sword")
    assert "Dagger (wielded); Mace\n" in text_of("table show")
    text_of("table edit rogue --drop dagger")
    assert "wielded" not in text_of("table show")


def test_a_misspelt_critical_protection_is_pointed_out():
    assert "Did you mean slashing?" in text_of("attack phased sword --critical-protection slashng --seed 1")
    assert "Did you mean" not in text_of("attack phased sword --critical-protection piercing --seed 1")


@pytest.mark.rule("lingering-damage")
def test_a_condition_with_dice_deals_them_until_it_ends():
    bleeding = {"conditions": [{"name": "bleeding", "dice": "1d6+1", "rounds": 1}], "hp": 20}
    state = {"game": "phased", "format": 1, "actor": {}, "target": bleeding}
    first = pommel.resolve("phased", "end-turn", state=state, dice=[4])
    assert (first.damage, first.hp_left) == (5, 15)
    assert pommel.resolve("phased", "end-turn", state=first.state, dice=[]).hp_left == 15
