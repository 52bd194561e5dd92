import pommel
from pommel import api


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
