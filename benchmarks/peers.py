"""The same rules in icepool, as its expert would write them: faces counted by hand, work shared, totals capped.

Each model is a class, so that a new one starts with cold caches.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import lcm

from icepool import Die, d


def mixed(parts):
    """One die, and its weight, from (die, weight) pairs."""
    if len(parts) == 1:
        return parts[0]
    scale = lcm(*(Fraction(weight).denominator for _, weight in parts))
    die = Die([die for die, _ in parts], times=[int(weight * scale) for _, weight in parts])
    return die, sum(weight for _, weight in parts)


class Celesia:
    def __init__(self, bab, strength, dex, armor, cap):
        self.bonus, self.strength, self.dex, self.armor, self.cap = (
            bab + strength + dex,
            strength,
            dex,
            armor,
            cap,
        )
        self.pool = cache(lambda count, sides: count @ d(sides) if count else Die([0]))
        self.damage = cache(self._damage)
        self.blows = cache(self._blows)
        self.rest = cache(self._rest)

    def _damage(self, count, sides, flat):
        return (self.pool(count, sides) + flat).map(lambda total: min(max(max(total, 1) - self.armor, 0), self.cap))

    def _blows(self, dice, flat, need, advantage, misfire=0):
        """For each of miss, misfire, hit and critical: its damage and its chance."""
        count, sides, threat, multiplier, fatal, pick = dice
        ways = {face: (1, 2 * face - 1, 41 - 2 * face)[advantage] for face in range(1, 21)}
        rolls = sum(ways.values())
        hits = [face for face in ways if face == 20 or face >= max(need, 2)]
        confirms = sum(ways[face] for face in hits)
        tally = Counter()
        for face, weight in ways.items():
            if face <= misfire or face not in hits:
                tally["misfire" if face <= misfire else "miss", 0] += weight * rolls
                continue
            margin, confirmed = max(face - need, 0) // 10, confirms * (face >= threat)
            tally["critical", margin] += weight * confirmed
            tally["hit", margin] += weight * (rolls - confirmed)
        parts = {}
        for (kind, margin), weight in (+tally).items():
            if kind == "critical":
                most = count * (fatal or sides) * multiplier + fatal + pick * count * (multiplier + margin)
                die = self.damage(count * margin, fatal or sides, most + flat)
            else:
                die = self.damage(count * (margin + 1), sides, flat) if kind == "hit" else self.pool(0, 0)
            parts.setdefault(kind, []).append((die, Fraction(weight, rolls**2)))
        return parts

    def _rest(self, profile, need, swing, prone, missed):
        """The damage of this attack and of those after it."""
        dice, flat, forceful, backswing, trips = profile
        branches = {}
        for kind, parts in self.blows(dice, flat + forceful * dice[0] * swing, need - missed, int(prone)).items():
            after = (prone or (trips and kind == "critical"), backswing and kind == "miss") if swing < 2 else None
            branches.setdefault(after, []).extend(parts)
        totals = []
        for after, parts in branches.items():
            die, weight = mixed(parts)
            totals.append(
                (
                    (die + self.rest(profile, need, swing + 1, *after)).clip(None, self.cap) if after else die,
                    weight,
                )
            )
        return mixed(totals)[0]

    def turn(self, weapon, defense):
        """Three melee attacks with one of pommel's weapons, which serves only as a row of figures."""
        (pool,), traits = weapon.dice.pools, weapon.traits
        dice = (
            pool.count,
            pool.sides,
            weapon.threat,
            weapon.multiplier,
            traits.get("fatal", (0,))[0],
            weapon.group == "pick",
        )
        flat = self.strength * 3 // 2 + self.dex * 3 // 2 if weapon.size > 0 else self.strength + self.dex
        trips = weapon.group in ("flail", "hammer") or "knockdown" in traits
        profile = dice, flat, "forceful" in traits, "backswing" in traits, trips
        return self.rest(profile, defense - self.bonus, 0, False, False)

    def revolver(self, defense, rounds):
        """The chance of reaching the cap by each round. Dexterity and Wisdom stand in `strength` and `dex`."""
        flat, need = self.strength + self.dex, defense - self.bonus
        shots = {}
        for broken, parts in enumerate(
            (
                self.blows((3, 4, 20, 4, 0, False), flat, need, 0, 1),
                self.blows((3, 4, 20, 2, 0, False), flat - 2, need, -1, 5),
            )
        ):
            fired = [part for kind, each in parts.items() if broken or kind != "misfire" for part in each]
            shots[broken] = [(broken, *mixed(fired))] + ([] if broken else [(1, *parts["misfire"][0])])
        states, running = {(6, 0): (Die([0]), Fraction(1))}, []
        for act in range(3 * rounds):
            after = {}
            for (loaded, broken), (die, weight) in states.items():
                if not loaded:
                    after.setdefault((1, broken), []).append((die, weight))
                    continue
                for now_broken, blow, chance in shots[broken]:
                    after.setdefault((loaded - 1, now_broken), []).append(
                        ((die + blow).clip(None, self.cap), weight * chance)
                    )
            states = {state: mixed(parts) for state, parts in after.items()}
            if act % 3 == 2:
                running.append(float(sum(weight * die.probability(self.cap) for die, weight in states.values())))
        return running


def starfinder_longsword(bonus, flat, armor_class, hp, rounds):
    """Full attacks with 14d8: the chance of a kill by each round."""
    need = armor_class - (bonus - 4)
    hits = sum(face >= need for face in range(2, 20))
    blow = 14 @ d(8) + flat
    attack = Die([0, blow, 2 @ blow if need <= 20 else blow], times=[19 - hits, hits, 1])
    total, running = Die([0]), []
    for _ in range(rounds):
        total = ((total + attack).clip(None, hp) + attack).clip(None, hp)
        running.append(float(total.probability(hp)))
    return running
