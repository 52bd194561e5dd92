"""Ammunition: what a weapon draws on, what an attack takes from it, and how it is reloaded."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pommel
from tests.games.starfinder.outfitting import actor_in, outfitted
from tests.support.ammunition import shots_of

RIFLE = "hunting rifle"
LASER = "azimuth laser rifle"
ZERO = "frostbite-class zero rifle"
NIL = "merc nil grenade launcher"
CARRIED = {
    RIFLE: {},
    ZERO: {},
    "static arc pistol": {},
    "aphelion laser pistol": {"boost": True},
    "autotarget rifle": {"automatic": True},
    "buzzblade spear": {"thrown": True},
    "bow": {},
    NIL: {"ammo": "shock grenade mk 1"},
    "frag grenade mk 1": {},
}
STOCKS = {"longarm rounds": 14, "battery": 2, "arrows": 3, "frag grenade mk 1": 2, "shock grenade mk 1": 2}


@pytest.mark.rule("cartridges")
def test_rounds_fit_only_their_weapon_type(resolve, refused, odds):
    assert refused(resolve, "reload", RIFLE, ammo="small arm rounds") == "cartridges"
    assert refused(resolve, "reload", RIFLE, spares=0) == "cartridges"
    assert refused(resolve, "reload", RIFLE, loaded=6) == refused(resolve, "reload", "longsword") == "reloading"
    assert resolve("reload", RIFLE, loaded=1, spares=2).loaded == 3
    assert odds(RIFLE, spares=0, hp=500).rounds_to_kill.never == pytest.approx(1)


@pytest.mark.rule("batteries")
def test_each_battery_keeps_its_own_charge(attack, resolve, refused):
    state = outfitted(ZERO, stocks={"batteries": 1, "ultra-capacity battery": 1}, loaded=3)
    swapped = resolve("reload", ZERO, state=state)
    assert swapped.actor["batteries"] == ({"charges": 100, "size": 100}, {"charges": 3, "size": 40})
    assert attack(ZERO, 1, state=swapped.state).loaded == 18
    assert refused(resolve, "reload", ZERO, state=swapped.state) == "batteries"
    assert refused(resolve, "reload", LASER, ammo="high-capacity battery") == "batteries"
    assert resolve("buy", ZERO).actor["batteries"] == ({"charges": 40, "size": 40},)


@pytest.mark.rule("missiles")
def test_launchers_fire_what_is_loaded(attack, resolve, refused, odds):
    assert odds("imds missile launcher").maximum == 2 * 6 * 8
    advanced = odds("imds missile launcher", ammo="advanced missile")
    assert (advanced.maximum, "stand-in" in [each.kind for each in advanced.notes]) == (2 * 13 * 8, True)
    assert any("Frag Grenade, Mk 3" in each.text for each in odds("squad nil grenade launcher").notes)
    loaded = resolve("reload", NIL, ammo="shock grenade mk 2")
    shot = attack(NIL, 15, 12, 1, dex=3, str=1, state=loaded.state)
    assert (loaded.loaded, shot.bonus, shot.damage, shot.checks[1].against) == (1, 3, 12, 15)
    assert refused(attack, NIL, ammo="frag grenade mk 1", state=loaded.state) == "missiles"
    with pytest.raises(pommel.BadInput, match="fires grenades"):
        attack(NIL, ammo="longsword")


@pytest.mark.ruling("crossbolter-loading")
def test_a_crossbolter_may_load_singly(resolve):
    assert resolve("reload", "dual crossbolter").loaded == 4
    assert resolve("reload", "dual crossbolter", rulings={"crossbolter-loading": "singly"}).loaded == 1


def test_each_powered_weapon_of_a_stack_has_its_own_battery(attack, resolve):
    knife = "lightspeed starknife"

    def thrown(state, **options):
        return attack(knife, 1, thrown=True, state=state, **options)

    first = thrown(None, spares=1, loaded=6)
    second = thrown(first.state)
    assert [(each.ammunition_spent, each.loaded) for each in (first, second)] == [(3, 20), (3, 18)]
    assert thrown(resolve("recover", knife, state=second.state).state).loaded == 4
    assert thrown(None, loaded=0).loaded == 20


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([(), "all"]))
def test_ammunition_is_conserved(seed, overrule):
    random, state = Random(seed), outfitted(*CARRIED, stocks=STOCKS, hands=4)
    for _ in range(25):
        weapon, doing = (
            random.choice(list(CARRIED)),
            random.choice(["attack", "turn", "reload", "wield", "end"]),
        )
        options = random.choice([{}, CARRIED[weapon]]) | {
            "state": state,
            "seed": seed,
            "hands": 4,
            "overrule": overrule,
        }
        with suppress(pommel.Illegal):
            if doing in ("attack", "turn"):
                result = pommel.attack("starfinder", weapon, turn=doing == "turn", **options)
            elif doing == "end":
                result = pommel.resolve("starfinder", "end-turn", state=state, seed=seed)
            else:
                result = pommel.resolve("starfinder", doing, weapon, **options)
            assert shots_of(actor_in(state)) - result.ammunition_spent == shots_of(actor_in(result.state))
            state = result.state
