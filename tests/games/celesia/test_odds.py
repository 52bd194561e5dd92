"""The odds against brute force, and against models that share no code with the rules."""

from collections import defaultdict
from functools import cache

import pytest
from icepool import Die, d, d20

import pommel
from tests.support.naive import assert_matches_naive, assert_same

ARMED = [weapon.name for weapon in pommel.weapons("celesia").weapons if weapon.damage]
FIGHTER = {"bab": 4, "str": 2, "dex": 1, "wis": 1, "defense": 19, "armor": 3}


@pytest.mark.parametrize("weapon", ARMED)
def test_every_weapon_matches_naive_replay(weapon):
    assert_matches_naive("celesia", weapon, **FIGHTER)


@pytest.mark.parametrize(
    ("weapon", "options"),
    [
        ("flail", {}),
        ("scimitar", {"haste": True}),
        ("nunchucku", {"quality": "poor"}),
        ("rapier", {"off_hand": "kerambit", "flat_footed_defense": 15}),
        ("dagger", {"off_hand": "dagger", "plan": "attack,off-hand,multiweapon"}),
        ("dagger", {"thrown": True, "spares": 1, "distance": 15}),
        ("kusarigama", {"double": True}),
        ("trident", {"braced": True}),
        ("punching dagger", {"charging": True}),
        ("bite", {"off_hand": "claw --natural-attacks 2", "plan": "attack,off-hand,off-hand"}),
        ("double-barrelled pistol", {"distance": 5}),
        ("bite +8 (1d3+5), 2 claws +6 (1d2+5)", {}),
        ("morningstar", {"damage_dice": "1d2 fire, 1d2"}),
        ("+1 battleaxe +7 (1d6+2/19-20/x3 plus 1d2 cold)", {"also": [{"defense": 12}]}),
    ],
)
def test_turns_match_naive_replay(weapon, options):
    assert_matches_naive("celesia", weapon, turn=True, **FIGHTER | options)


@pytest.mark.parametrize(
    ("weapon", "options"),
    [
        ("kukri", {}),
        ("hand crossbow", {"spares": 2}),
        ("fire lance", {}),
        ("coat pistol", {"rapid_reload": True, "ammo": "paper", "quality": "poor"}),
        ("alchemist's fire", {}),
    ],
)
def test_rounds_to_kill_match_naive_replay(weapon, options):
    assert_matches_naive("celesia", weapon, turn=True, rounds=4, hp=16, **FIGHTER | options)


@pytest.mark.parametrize(
    ("weapon", "options"),
    [("gauntlet", {"fortitude": 2}), ("sibat", {}), ("tonfa", {"defensively": True}), ("acid", {})],
)
def test_what_the_odds_leave_out_changes_no_damage(weapon, options):
    assert_matches_naive("celesia", weapon, turn=True, **FIGHTER | options)


def chances(die):
    return {outcome: count / die.denominator() for outcome, count in die.items()}


def blow(dice, to_hit, flat, defense, *, threat=20, times=2, armor=0, die=d20, misfire=0, on_critical=0):
    """One attack, as (damage, what happened)."""

    def hits(face):
        return face == 20 or (face > 1 and face + to_hit >= defense)

    def dealt(raw, what):
        return raw.map(lambda amount: (max(max(amount + flat, 1) - armor, 0), what))

    def ending(face, confirmed):
        if face <= misfire or not hits(face):
            return 0, "misfire" if face <= misfire else "miss"
        again = max(face + to_hit - defense, 0) // 10
        if face >= threat and confirmed:
            return dealt(again @ dice + dice.max_outcome() * times + on_critical, "critical")
        return dealt((1 + again) @ dice, "hit")

    return die.map(lambda face: die.map(hits).map(lambda confirmed: ending(face, confirmed)))


def damage_of(*arguments, **options):
    return blow(*arguments, **options).marginals[0]


HERO = {"bab": 9, "str": 3, "dex": 2, "wis": 1, "defense": 17}


@pytest.mark.parametrize(
    ("weapon", "options", "model"),
    [
        ("katana", {"grip": "two", "armor": 6}, lambda: damage_of(3 @ d(4), 14, 7, 17, threat=19, armor=6)),
        ("naginata", {"flanked": True}, lambda: damage_of(3 @ d(4), 14, 7, 17, times=4, die=d20.highest(2))),
        ("kukri", {"str": -5, "dex": 0}, lambda: damage_of(d(4), 4, -5, 17, threat=18)),
        ("estoc", {"broken": True}, lambda: damage_of(2 @ d(4), 14, 3, 17, die=d20.lowest(2))),
        ("warpick", {"defense": 30}, lambda: damage_of(d(6), 14, 5, 30, times=4, on_critical=4)),
        ("composite bow", {"distance": 301}, lambda: damage_of(3 @ d(4), 9, 5, 17, times=3)),
        ("javelin", {"distance": 60, "dr": "4"}, lambda: damage_of(d(6), 13, 6, 17, armor=4)),
        (
            "pepperbox rifle",
            {"armor": 9, "shield": 3},
            lambda: damage_of(5 @ d(4), 12, 4, 14, times=4, misfire=2),
        ),
        (
            "tetsubo",
            {"turn": True},
            lambda: sum(damage_of(2 @ d(4), 14, 7 + momentum, 17, times=4) for momentum in (0, 2, 4)),
        ),
        (
            "dagger",
            {"off_hand": "dagger", "plan": "multiweapon,attack,attack", "armor": 3},
            lambda: sum(
                damage_of(d(4), to_hit, flat, 17, threat=19, armor=3)
                for to_hit, flat in [(10, 5), (6, 2 + 1), (14, 5 + 1), (14, 5 + 1)]
            ),
        ),
    ],
)
def test_against_icepool(weapon, options, model):
    assert_same(pommel.odds("celesia", weapon, **HERO | options).distribution, chances(model()))


def test_a_flails_turn_against_icepool():
    @cache
    def rest(attacks, prone):
        if not attacks:
            return Die([0])
        swing = blow(2 @ d(4), 14, 5, 17, die=d20.highest(2) if prone else d20)
        return swing.map(lambda amount, what: amount + rest(attacks - 1, prone or what == "critical"), star=True)

    assert_same(pommel.odds("celesia", "flail", turn=True, **HERO).distribution, chances(rest(3, False)))


def test_a_revolvers_rounds_to_kill_against_icepool():
    hp, rounds = 90, 12
    shots = {
        False: chances(blow(3 @ d(4), 12, 6, 22, times=4, misfire=1)),
        True: chances(blow(3 @ d(4), 12, 4, 22, times=2, misfire=5, die=d20.lowest(2))),
    }
    fight, expected = {(0, 6, False): 1.0}, []
    for act in range(1, 3 * rounds + 1):
        after = defaultdict(float)
        for (dealt, loaded, broken), chance in fight.items():
            if not loaded:
                after[dealt, 1, broken] += chance
                continue
            for (amount, what), more in shots[broken].items():
                after[min(dealt + amount, hp), loaded - 1, broken or what == "misfire"] += chance * more
        fight = after
        if act % 3 == 0:
            expected.append(sum(chance for (dealt, _, _), chance in fight.items() if dealt == hp))
    ours = pommel.odds("celesia", "revolver", bab=6, dex=4, wis=2, defense=22, hp=hp, rounds=rounds)
    assert ours.rounds_to_kill.by_round == pytest.approx(expected, abs=1e-12)


def test_a_fight_that_cannot_be_won():
    walled = pommel.odds("celesia", "club", armor=99, hp=5).rounds_to_kill
    assert (walled.never, walled.median, walled.mean) == (pytest.approx(1), None, None)
    one_arrow = pommel.odds("celesia", "bow", spares=1, hp=1).rounds_to_kill
    assert one_arrow.never == pytest.approx(0.7)
