"""What lasts in Starfinder: magazines and batteries, hands, the turn's actions, and three pools of points."""

from pommel.games.starfinder import GAME
from pommel.games.starfinder.state import Fighter
from pommel.kernel.state import Condition
from tests.support.shell import text_of


def test_healing_ends_bleeding_and_leaves_stamina_alone():
    hurt = Fighter(hp=GAME.as_target(GAME.situation(cr="1")).hp, conditions=(Condition("bleeding"),)).harmed(25, 0)
    healed = hurt.healed(5, 20)
    assert (hurt.hp, healed.hp, healed.stamina, healed.conditions) == (0, 5, 0, ())


def test_a_dropped_weapon_leaves_the_hand_and_the_stock():
    text_of("table new fight.pommel --game starfinder")
    text_of('table add guard --hp 9 --attack "tactical spear"')
    assert "Spear, Tactical in 2 hands" in text_of("table show *")
    text_of('table edit guard --drop "tactical spear"')
    assert "hands" not in text_of("table show *")
    text_of('table edit guard --attack "tactical spear"')
    assert "Spear, Tactical: 1" in text_of("table show *")
