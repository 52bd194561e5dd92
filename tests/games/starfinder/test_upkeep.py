"""Hands, ammunition, and a character at a table."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pommel
from pommel.app.request import SetupBuilder, house_for
from pommel.app.saved_state import save_state
from pommel.app.sources import request_for
from pommel.games.starfinder import GAME
from pommel.games.starfinder.state import Fighter
from pommel.kernel import House, Referee, codec
from pommel.kernel.state import Condition, Scene
from tests.support.shell import text_of

RIFLE, LASER, ZERO, GLOVE = (
    "hunting rifle",
    "azimuth laser rifle",
    "frostbite-class zero rifle",
    "power battleglove",
)
NIL, SPEAR = "merc nil grenade launcher", "tactical spear"


def outfitted(*weapons, stocks=None, **options):
    request = request_for("starfinder", "", options)
    builder = SetupBuilder(request, Referee(house_for(request)))
    actor = GAME.outfit(
        Referee(House(GAME.rulings_by_id).lenient()),
        Fighter(),
        builder.setup(None),
        [builder.arm(each) for each in weapons],
        stocks or {},
    )
    return save_state(GAME, Scene(actor, Fighter()))


def actor_in(state):
    return codec.typed(state["actor"], Fighter, "The actor")


@pytest.mark.rule("hands")
def test_a_weapon_needs_its_hands(attack, refused):
    assert refused(attack, RIFLE, grip=1) == refused(attack, RIFLE, hands=1) == "hands"
    assert refused(attack, "longsword", grip=3) == "hands"
    assert attack("azimuth laser pistol", 1, hands=1).outcome == "miss"
    assert not pommel.check("starfinder", RIFLE, "longsword").allowed
    assert pommel.check("starfinder", RIFLE, LASER, hands=4).allowed
    assert not pommel.check("starfinder", RIFLE, LASER, "longsword", hands=4).allowed


@pytest.mark.rule("hands", "changing-grip")
def test_a_battleglove_and_a_longarm_take_turns(attack, resolve, refused):
    state = outfitted(RIFLE, GLOVE)
    assert refused(attack, GLOVE, state=state) == "hands"
    gloved = resolve("wield", GLOVE, state=state)
    assert (gloved.actor["turn"], gloved.actor["held"]) == (
        {"swift": True},
        ("Hunting Rifle", "Battleglove, Power"),
    )
    assert attack(GLOVE, 1, state=gloved.state).outcome == "miss"
    assert refused(attack, RIFLE, state=gloved.state) == "hands"
    assert "new-round" in [note.id for note in resolve("wield", RIFLE, state=gloved.state).notes]
    assert attack(GLOVE, 1, hands=4, state=outfitted(RIFLE, GLOVE, hands=4)).outcome == "miss"


@pytest.mark.rule("changing-grip")
def test_drawing_a_weapon_leaves_no_full_attack(attack):
    seen = attack("longsword", 1, turn=True, state=outfitted(RIFLE, "longsword"))
    assert (seen.bonus, seen.actor["held"]) == (0, ("Hunting Rifle", "Longsword"))


@pytest.mark.rule("threatening")
def test_threatening(attack, refused):
    reacted = attack("longsword", 1, opportunity=True)
    assert (reacted.actor["turn"], "attack" in reacted.next) == ({"reacted": True}, False)
    for weapon, state in (
        ("unarmed strike", None),
        (RIFLE, None),
        ("longsword", outfitted(RIFLE, "longsword")),
    ):
        assert refused(attack, weapon, opportunity=True, state=state) == "threatening"
    assert any("10 ft." in each.text for each in pommel.check("starfinder", "tactical pike").findings)


@pytest.mark.rule("reloading", "capacity-and-usage")
@pytest.mark.parametrize(("loaded", "bonuses", "left"), [(2, [-4, -4], 0), (1, [0], 6), (0, [0], 5)])
def test_the_usual_turn_by_what_is_loaded(attack, loaded, bonuses, left):
    seen = attack(RIFLE, *[1] * len(bonuses), loaded=loaded, turn=True)
    assert ([each.total - 1 for each in seen.checks], seen.loaded) == (bonuses, left)


@pytest.mark.rule("cartridges")
def test_rounds_fit_only_their_weapon_type(resolve, refused, odds):
    assert refused(resolve, "reload", RIFLE, ammo="small arm rounds") == "cartridges"
    assert refused(resolve, "reload", RIFLE, spares=0) == "cartridges"
    assert refused(resolve, "reload", RIFLE, loaded=6) == refused(resolve, "reload", "longsword") == "reloading"
    assert resolve("reload", RIFLE, loaded=1, spares=2).loaded == 3
    assert odds(RIFLE, spares=0, hp=500).rounds_to_kill.never == pytest.approx(1)


@pytest.mark.rule("magazines")
def test_cartridges_come_in_magazines(resolve):
    bought = resolve("buy", "tactical semi-auto pistol", packs=2)
    assert bought.actor["stock"] == (("small arm rounds", 60),)
    assert "80 credits" in bought.said and "7 magazines of 9" in bought.said
    assert "280 credits: 40 more" in resolve("buy", "flame rifle", ammo="high-capacity petrol tank").said


@pytest.mark.rule("sold-preloaded")
def test_only_standard_ammunition_comes_with_the_weapon(resolve):
    assert (resolve("buy", LASER, new=True).loaded, resolve("buy", NIL, new=True).loaded) == (20, 0)


@pytest.mark.rule("batteries")
def test_each_battery_keeps_its_own_charge(attack, resolve, refused):
    state = outfitted(ZERO, stocks={"batteries": 1, "ultra-capacity battery": 1}, loaded=3)
    swapped = resolve("reload", ZERO, state=state)
    assert swapped.actor["batteries"] == ({"charges": 100, "size": 100}, {"charges": 3, "size": 40})
    assert attack(ZERO, 1, state=swapped.state).loaded == 18
    assert refused(resolve, "reload", ZERO, state=swapped.state) == "batteries"
    assert refused(resolve, "reload", LASER, ammo="high-capacity battery") == "batteries"
    assert resolve("buy", ZERO).actor["batteries"] == ({"charges": 40, "size": 40},)


@pytest.mark.rule("recharging")
def test_recharging(resolve, refused):
    station = resolve("recharge", ZERO, loaded=39)
    assert (station.loaded, "1 round and 165 credits" in station.said) == (40, True)
    generator = resolve("recharge", LASER, loaded=5, source="generator", charges=10)
    assert (generator.loaded, "10 minutes" in generator.said) == (15, True)
    assert refused(resolve, "recharge", LASER, loaded=20) == refused(resolve, "recharge", RIFLE) == "recharging"
    swapped = resolve("reload", LASER, loaded=3, spares=1)
    assert actor_in(resolve("recharge", LASER, spares_too=True, state=swapped.state).state).ammunition() == 40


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


@pytest.mark.ruling("launcher-specialization")
@pytest.mark.parametrize(("choice", "grenade", "missile"), [("missiles", 1, 16), ("both", 11, 16), ("neither", 1, 6)])
def test_specialization_in_a_launcher(attack, choice, grenade, missile):
    options = {"level": 10, "rulings": {"launcher-specialization": choice}}
    assert attack(NIL, 15, 1, 1, **options).damage == grenade
    assert attack("imds missile launcher", 15, "=6", 1, **options).damage == missile


@pytest.mark.ruling("crossbolter-loading")
def test_a_crossbolter_may_load_singly(resolve):
    assert resolve("reload", "dual crossbolter").loaded == 4
    assert resolve("reload", "dual crossbolter", rulings={"crossbolter-loading": "singly"}).loaded == 1


@pytest.mark.rule("thrown")
def test_a_thrown_weapon_is_gone_until_recovered(attack, resolve, refused):
    thrown = resolve("end-turn", state=attack(SPEAR, 1, thrown=True, state=outfitted(SPEAR)).state)
    assert refused(attack, SPEAR, state=thrown.state) == "thrown"
    assert attack(SPEAR, 1, state=resolve("recover", SPEAR, state=thrown.state).state).outcome == "miss"


def test_each_powered_weapon_of_a_stack_has_its_own_battery(attack, resolve):
    knife = "lightspeed starknife"

    def thrown(state, **options):
        return attack(knife, 1, thrown=True, state=state, **options)

    first = thrown(None, spares=1, loaded=6)
    second = thrown(first.state)
    assert [(each.ammunition_spent, each.loaded) for each in (first, second)] == [(3, 20), (3, 18)]
    assert thrown(resolve("recover", knife, state=second.state).state).loaded == 4
    assert thrown(None, loaded=0).loaded == 20


def test_a_stock_must_have_a_known_name():
    assert actor_in(outfitted(RIFLE, stocks={"Longarm Rounds": 9})).spares("longarm and sniper rounds") == 9
    with pytest.raises(pommel.BadInput, match="no ammunition 'marbles'"):
        outfitted(RIFLE, stocks={"marbles": 9})


def test_healing_ends_bleeding_and_leaves_stamina_alone():
    hurt = Fighter(hp=GAME.as_target(GAME.situation(cr="1")).hp, conditions=(Condition("bleeding"),)).harmed(25, 0)
    healed = hurt.healed(5, 20)
    assert (hurt.hp, healed.hp, healed.stamina, healed.conditions) == (0, 5, 0, ())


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
            assert actor_in(state).ammunition() - result.ammunition_spent == actor_in(result.state).ammunition()
            state = result.state


def test_a_dropped_weapon_leaves_the_hand_and_the_stock():
    text_of("table new fight.pommel --game starfinder")
    text_of('table add guard --hp 9 --attack "tactical spear"')
    assert "Spear, Tactical in 2 hands" in text_of("table show")
    text_of('table edit guard --drop "tactical spear"')
    assert "hands" not in text_of("table show")
    text_of('table edit guard --attack "tactical spear"')
    assert "Spear, Tactical: 1" in text_of("table show")
