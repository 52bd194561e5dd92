"""The benchmark's four odds workloads in icepool, by the fastest models known.

Faces are counted by hand, equal weapons and defenses share their work, and totals past the target's hit points
are merged. icepool does the sums and mixtures of dice, in exact integers. Every public function starts with cold
caches, and takes pommel's weapons only as rows of figures.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, d

ROUNDS, NOTHING = 20, Die([0])


class _Weapon(NamedTuple):
    """All that the odds depend on, so that weapons alike in these share cache entries."""

    n: int
    sides: int
    flat: int
    armor: int
    threat: int
    multiplier: int
    fatal: int = 0
    pick: bool = False
    forceful: bool = False
    backswing: bool = False
    floors: bool = False
    misfire: int = 0


def _cold():
    for cached in (icepool.d, _faces, _damage, _attack, _turn):  # a die holds its own cache of sums
        cached.cache_clear()


def _mix(parts):
    dice, weights = zip(*parts, strict=True)
    return dice[0] if len(dice) == 1 else Die(dice, times=weights)


def _cap(die, hp):
    if hp is None or die.max_outcome() <= hp:
        return die
    alive = {x: q for x, q in die.items() if x < hp}
    return Die(alive | {hp: die.denominator() - sum(alive.values())})


def _dead(die, hp):
    return die.quantity(hp) / die.denominator()


def _melee(weapon, strength, dexterity, armor):
    """In a Medium wielder's default grip."""
    (pool,), two_hands = weapon.dice.pools, weapon.size > 0
    traits = {trait.id: (value,) for trait, value in weapon.traits}
    return _Weapon(
        pool.count,
        pool.sides,
        flat=sum(a * 3 // 2 if two_hands else a for a in (strength, dexterity)),
        armor=armor,
        threat=weapon.threat,
        multiplier=weapon.multiplier,
        fatal=traits.get("fatal", (0,))[0],
        pick=weapon.group == "pick",
        forceful="forceful" in traits,
        backswing="backswing" in traits,
        floors=weapon.group in ("flail", "hammer") or "knockdown" in traits,
    )


@cache
def _faces(need, advantage, threat, misfire):
    """{(outcome, margin rolls): weight} when a natural `need` ties the defense."""
    weights = {f: (1, 2 * f - 1, 41 - 2 * f)[advantage] for f in range(1, 21)}  # advantage is 0, 1 or -1
    lowest = min(max(need, 2), 20)
    total, confirms = sum(weights.values()), sum(q for f, q in weights.items() if f >= lowest)
    out = Counter()
    for f, q in weights.items():
        if f <= misfire or f < lowest:
            out["misfire" if f <= misfire else "miss", 0] += q * total
        else:
            margin, critical = max(f - need, 0) // 10, confirms * (f >= threat)
            out["hit", margin] += q * (total - critical)
            out["critical", margin] += q * critical
    return +out


@cache
def _damage(n, sides, flat, armor):
    return (n @ d(sides)).unary_operator(lambda x: max(max(x + flat, 1) - armor, 0))


@cache
def _attack(w, need, advantage, telling):
    """{outcome: (damage, weight)}. Outcomes that are not `telling` are merged under None."""
    groups = defaultdict(list)
    for (outcome, margin), weight in _faces(need, advantage, w.threat, w.misfire).items():
        if outcome == "hit":
            die = _damage(w.n * (1 + margin), w.sides, w.flat, w.armor)
        elif outcome == "critical":
            sides = w.fatal or w.sides  # a Fatal critical's margin dice are the listed die too
            fixed = w.n * sides * w.multiplier + w.fatal + w.pick * w.n * (w.multiplier + margin)
            die = _damage(w.n * margin, sides, w.flat + fixed, w.armor)
        else:
            die = NOTHING
        groups[outcome if outcome in telling else None].append((die, weight))
    return {key: (_mix(parts), sum(q for _, q in parts)) for key, parts in groups.items()}


@cache
def _turn(w, need, hp=None, nth=0, swing=False, prone=False):
    """The damage of attacks `nth` to 2, capped at `hp`."""
    now = w._replace(flat=w.flat + w.forceful * w.n * nth, forceful=False, backswing=False, floors=False)
    if nth == 2:
        return _cap(_attack(now, need - swing, prone, ())[None][0], hp)
    telling = ("miss",) * w.backswing + ("critical",) * (w.floors and not prone)
    return _cap(
        _mix(
            (_cap(die, hp) + _turn(w, need, hp, nth + 1, key == "miss", prone or key == "critical"), weight)
            for key, (die, weight) in _attack(now, need - swing, prone, telling).items()
        ),
        hp,
    )


def one_turn(weapon):
    """The distribution of `celesia WEAPON --bab 6 --str 2 --dex 3 --defense 21 --armor 5 --turn`."""
    _cold()
    return _turn(_melee(weapon, 2, 3, armor=5), need=21 - 11)


def sweep(weapons):
    """{(weapon, defense): P(a turn deals 30 or more)} with `--bab 6 --str 3 --dex 2 --armor 4`."""
    _cold()
    out = {}
    for weapon in weapons:
        w = _melee(weapon, 3, 2, armor=4)
        for defense in range(10, 41):
            need = min(defense - 11, 20 + w.backswing)  # from here on only a natural 20 hits
            out[weapon.name, defense] = _dead(_turn(w, need, 30), 30)
    return out


def revolver():
    """P(dead by round) for the revolver: `--bab 6 --dex 4 --wis 2 --distance 20 --defense 22 --turn --hp 300`."""
    _cold()
    w, capacity, need, hp = _Weapon(3, 4, flat=6, armor=0, threat=20, multiplier=4, misfire=1), 6, 22 - 12, 300
    shot = _attack(w, need, 0, ("misfire",))
    (sound_shot, fires), (_, misfires) = shot[None], shot["misfire"]
    cracked = w._replace(flat=w.flat - 2, threat=20, multiplier=2, misfire=w.misfire + 4)
    broken_shot = _attack(cracked, need, -1, ())[None][0]

    # The damage so far given that the gun is sound, and given that it is broken, with the odds of each.
    sound, broken, is_sound, is_broken = NOTHING, NOTHING, 1, 0
    sound_shot, broken_shot, loaded, curve = sound_shot.simplify(), broken_shot.simplify(), capacity, []
    for _ in range(ROUNDS):
        for _ in range(3):
            if not loaded:
                loaded = 1
                continue
            stays, breaks = is_broken * (fires + misfires), is_sound * misfires
            broken = _mix([(_cap(broken + broken_shot, hp), stays), (sound, breaks)])
            sound = _cap(sound + sound_shot, hp)
            loaded, is_sound, is_broken = loaded - 1, is_sound * fires, stays + breaks
        share = is_sound / (is_sound + is_broken)
        curve.append(share * _dead(sound, hp) + (1 - share) * _dead(broken, hp))
    return curve


def longsword():
    """P(dead by round) for the level 20 longsword: `--level 20 --bab 20 --str 8 --kac 37 --turn --hp 600`.

    A critical is two damage rolls and nothing reduces them, so count the rolls and sum each count
    once. Adding whole turns to a running total gives the same answer far more slowly.
    """
    _cold()
    hp, need = 600, 37 - (20 + 8 - 4)
    roll = 14 @ d(8) + (8 + 20)
    turn = 2 @ Die({0: need - 1, 1: 20 - need, 2: 1})  # the damage rolls in a full attack
    totals = [NOTHING]
    while totals[-1].min_outcome() < hp:
        totals.append(_cap(totals[-1] + roll, hp))
    kills, rolls, curve = [_dead(total, hp) for total in totals], NOTHING, []
    for _ in range(ROUNDS):
        rolls = _cap(rolls + turn, len(kills) - 1)
        curve.append(sum(q / rolls.denominator() * kills[count] for count, q in rolls.items()))
    return curve
