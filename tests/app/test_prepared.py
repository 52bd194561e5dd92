import gc
from contextlib import suppress

import pytest

import pommel
from pommel import api, games
from pommel.kernel import House


def test_a_weapon_is_readied_once_whatever_the_state():
    api._remembered.cache_clear()
    state = None
    for seed in range(7):
        state = pommel.attack("celesia", "katana", bab=6, hp=500, seed=seed, state=state).state
    assert api._remembered.cache_info().misses == 1


def test_what_a_state_says_of_the_grip_still_counts():
    two_hands = pommel.resolve("celesia", "wield", "katana", grip="two").state
    dealt = [pommel.attack("celesia", "katana", str=4, dice=[15], seed=1, state=each) for each in (None, two_hands)]
    assert [result.events[-1].title for result in dealt] == [
        "Katana (one hand, slashing)",
        "Katana (two hands, slashing)",
    ]


def test_equal_states_save_alike():
    fresh = pommel.attack("celesia", "katana", seed=1)
    later = pommel.resolve("celesia", "end-turn", state=fresh.state).state
    assert pommel.attack("celesia", "katana", seed=1, state=later).state == fresh.state


@pytest.mark.parametrize("name", games.names())
def test_nothing_of_a_query_outlives_it(name):
    """A cycle through a value that the collector does not track would never be freed."""

    def houses():
        api._remembered.cache_clear()
        gc.collect()
        return sum(isinstance(each, House) for each in gc.get_objects())

    def ask():
        for weapon in pommel.weapons(name).weapons[::9]:
            with suppress(pommel.PommelError):
                pommel.attack(name, weapon.name, turn=True, seed=1)
                pommel.odds(name, weapon.name, turn=True)

    ask()
    before = houses()
    ask()
    assert houses() == before
