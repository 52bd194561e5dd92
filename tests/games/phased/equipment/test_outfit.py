import pytest

import pommel
from pommel.games.phased import GAME
from tests.games.phased.asking import ROGUE, hands_of, outfitted, state_of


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
