"""The damage of a hit: dice by size, multipliers, the lethal share, and resistance."""

from collections.abc import Iterator, Set
from fractions import Fraction
from math import prod

from msgspec.structs import replace

from pommel.dice.pool import Formula, formula
from pommel.games.oldschool.figures import Armor, Make
from pommel.games.oldschool.scale import Size
from pommel.games.oldschool.situation import Situation
from pommel.games.oldschool.traits import TRAITS, Moment
from pommel.games.oldschool.use import Use
from pommel.kernel import (
    Amount,
    AtLeast,
    Bypassed,
    Damage,
    DamageStage,
    Reduce,
    Referee,
    Step,
    counted,
    plain_damage,
    terms,
    total,
)
from pommel.parsing.reduction import Reduction

MINIMUM = AtLeast("attack-roll", "a hit deals at least 1")
NET_HOOKS = "1d4"


class Multiply(DamageStage, frozen=True):
    """Multiply all but `apart`."""

    factor: int
    apart: Amount = 0

    def apply(self, amount: Amount) -> Amount:
        return (amount - self.apart) * self.factor + self.apart


def why_harmless(referee: Referee, use: Use, armor: Armor | None) -> tuple[str, str] | None:
    if "lash" in use.weapon.traits and armor and armor.metal:
        return "lash", f"{use.weapon.name} does no damage through {armor.name}."
    if "envelop" in use.weapon.traits and use.situation.fitted:
        if armor is None:
            referee.assume("armor", "the target is unarmored (see --armor)")
        elif armor.make is not Make.BARE:
            return ("entangling-weapons", f"The net's {use.situation.fitted} do no damage through {armor.name}.")
    return None


def hit_damages(referee: Referee, use: Use, now: Moment) -> Iterator[Damage]:
    weapon, facing, printed = use.weapon, now.situation, use.arm.printed
    if "envelop" in weapon.traits and use.situation.fitted:
        settling = replace(use, damage=tuple(step for step in use.damage if step.rule != "abilities"))
        hooks = use.situation.fitted.value
        yield from damages_of(referee, settling, facing, "entangling-weapons", hooks, formula(NET_HOOKS), [])
        return
    large = facing.target_size >= Size.LARGE
    listed_for = use.arm.weapon if printed else weapon
    dice = listed_for.dice_large if large else listed_for.dice
    if dice is None:
        return
    doublings = [
        (id, id.replace("-", " "), 2)
        for id, listed in weapon.traits.items()
        if (doubles := TRAITS[id].doubles) and doubles(referee, now, listed)
    ]
    if now.melee and now.opening and facing.backstab > 1:
        doublings.append(("multipliers", "backstab", facing.backstab))
    label = "against Large" if dice != listed_for.dice else "weapon"
    yield from damages_of(referee, use, facing, "damage-by-size", label, dice, doublings)


def damages_of(
    referee: Referee,
    use: Use,
    facing: Situation,
    rule: str,
    label: str,
    dice: Formula,
    doublings: list[tuple[str, str, int]],
) -> Iterator[Damage]:
    """The weapon's damage, then each rider that has a type of its own and so is not multiplied."""
    situation, printed = use.situation, use.arm.printed
    riders = (*use.weapon.riders, *(printed.riders if printed else ()), *situation.damage_dice)
    extra = sum((rider.dice for rider in riders if not rider.words), Formula())
    bonuses = use.damage + counted(Step("attack-roll", "extra damage", extra.flat))
    doublings = doublings + [("multipliers", "the GM's doubling", 2)] * situation.doubled
    stages = (*_multiplied(referee, doublings, total(bonuses)), MINIMUM, *resistance(facing.dr, qualities(use)))
    yield Damage(
        terms(rule, label, dice) + terms("attack-roll", "extra", extra),
        counted(Step(rule, label, dice.flat)) + bonuses,
        stages,
        " and ".join(use.weapon.types),
        _lethal_share(referee, use),
    )
    for rider in riders:
        if rider.words:
            yield plain_damage("attack-roll", rider.words, rider.dice, type=rider.words)


def _multiplied(referee: Referee, doublings: list[tuple[str, str, int]], bonuses: Amount) -> Iterator[DamageStage]:
    if doublings:
        rules, labels, factors = zip(*doublings, strict=True)
        factor = referee.decide("doublings", triple=sum(factors) - len(factors) + 1, quadruple=prod(factors))
        apart: Amount = referee.decide("double-damage", total=0, dice=bonuses)
        yield Multiply(rules[0], f"{' and '.join(labels)}: x{factor}", factor, apart)


def _lethal_share(referee: Referee, use: Use) -> Amount:
    if not use.pummels:
        return 1
    bare = use.weapon.fist and not use.situation.lethal_fists
    return referee.decide("pummel-lethal", quarter=Fraction(1, 4), not_fists=Fraction(0 if bare else 1, 4))


def qualities(use: Use) -> frozenset[str]:
    """What it counts as against damage resistance. A pummeling fist counts as nothing."""
    situation, printed = use.situation, use.arm.printed
    if use.pummels and use.weapon.fist:
        return frozenset()
    magic = not use.pummels and (situation.plus > 0 or bool(printed and printed.enhancement))
    return frozenset([*use.weapon.types, situation.material, situation.material.adjective, *["magic"] * magic])


def resistance(reductions: tuple[Reduction, ...], counts_as: Set[str]) -> tuple[DamageStage, ...]:
    best = max(
        (each for each in reductions if not each.bypassed_by(counts_as)), key=lambda each: each.amount, default=None
    )
    return tuple(
        Reduce("damage-resistance", f"resistance {each}", each.amount)
        if each is best
        else Bypassed(
            "damage-resistance",
            f"resistance {each}",
            each.amount,
            "this attack bypasses it" if each.bypassed_by(counts_as) else "only the best counts",
        )
        for each in reductions
    )
