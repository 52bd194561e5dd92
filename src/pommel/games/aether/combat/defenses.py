"""What a target takes off an attack's total, and what its resistances make of each damage type in the rest."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from pommel.games.aether.combat.damage import combined
from pommel.games.aether.conditions import HELPLESS
from pommel.games.aether.equipment.damage_types import covers, scales
from pommel.games.aether.equipment.gear import ARMOR, SIZES, SizeFigures
from pommel.games.aether.equipment.units import lean
from pommel.games.aether.options import Situation
from pommel.games.aether.state import Fighter
from pommel.kernel import (
    Amount,
    Bypassed,
    Catalog,
    Damage,
    DamageStage,
    Reduce,
    Referee,
    Scale,
    Step,
    counted,
    reused,
    shown,
    total,
)


class Defenses(Struct, frozen=True, gc=False, cache_hash=True):
    reductions: tuple[DamageStage, ...]
    resistance: tuple[str, ...]
    vulnerability: tuple[str, ...]

    def scales(self, referee: Referee, type: str) -> tuple[Scale, ...]:
        return scales(referee, self.resistance, self.vulnerability, type)

    def tell_apart(self, portions: Sequence[Damage]) -> bool:
        """Whether it treats some of their types differently from others."""
        return (
            len({covers(self.resistance, each.type) - covers(self.vulnerability, each.type) for each in portions}) > 1
        )


@reused
def defenses_of(
    referee: Referee, catalog: Catalog, situation: Situation, target: Fighter, ranged: bool, bypassed_by: str
) -> Defenses:
    parts = counted(*defense_parts(referee, catalog, situation, target, ranged))
    stages: list[DamageStage] = [
        Reduce(each.rule, f"{each.label} {shown(each.value)}", lean(each.value)) for each in parts
    ]
    if bypassed_by and parts:
        stages = [Bypassed(bypassed_by, "defense", lean(total(parts)), "the shot is inside the wound")]
    return Defenses(tuple(stages), situation.resistance, situation.vulnerability)


def defense_parts(
    referee: Referee, catalog: Catalog, situation: Situation, target: Fighter, ranged: bool
) -> list[Step]:
    """A final figure that was given stands alone."""
    if final := final_defense(situation, ranged):
        return [final]
    size = catalog.find(SIZES, situation.target_size.name, referee)
    unfurled = target.shield and target.shield.armor
    return [
        Step("defense", "armor", _worn(referee, catalog, situation.armor)),
        Step("defense", "natural armor", situation.natural_armor),
        Step("collapsing-shield", "shield", unfurled)
        if unfurled
        else Step("defense", "shield", _worn(referee, catalog, situation.shield, "shield")),
        Step("dual-wielding", "dual-wielding", max(situation.dual_wielding, target.guard)),
        Step("defense", "Dodge", 0 if HELPLESS.on(target) else dodge(size, situation)),
        Step("defense", f"{situation.target_size} at range", size.ranged_bonus * ranged),
    ]


def final_defense(situation: Situation, ranged: bool) -> Step | None:
    if ranged and situation.ranged_defense is not None:
        return Step("defense", "ranged defense", situation.ranged_defense)
    return None if situation.defense is None else Step("defense", "defense", situation.defense)


def _worn(referee: Referee, catalog: Catalog, given: Fraction | str, suffix: str = "") -> Amount:
    if not isinstance(given, str):
        return given
    short = catalog.get(ARMOR, f"{given} {suffix}", referee) if suffix else None
    return catalog.find(ARMOR, given, referee) if short is None else short


def dodge(size: SizeFigures, situation: Situation) -> Amount:
    points: Amount = situation.agi + situation.target_dex + size.dodge_penalty
    return points if points > 0 else 0


class _EachResisted(DamageStage, frozen=True):
    """`shares` says how much of the total belongs to each type but the last, and `scales` what becomes of it."""

    shares: tuple[Amount, ...]
    scales: tuple[tuple[DamageStage, ...], ...]

    def explain(self, amount: Amount) -> tuple[Step, ...]:
        left, steps = max(amount, 0), list[Step]()
        for most, stages in zip((*self.shares, left), self.scales, strict=True):
            share = min(most, left)
            left -= share
            steps += [step for stage in stages for step in stage.explain(share)]
        return tuple(steps)

    def apply(self, amount: Amount) -> Amount:
        return amount + total(self.explain(amount))


@reused
def against(referee: Referee, portions: tuple[Damage, ...], defenses: Defenses) -> Damage:
    """Their total, as it meets these defenses. If those tell them apart, all but the last must have been rolled."""
    scaled = tuple([defenses.scales(referee, each.type) for each in portions])
    if not defenses.tell_apart(portions):
        return combined(portions, defenses.reductions + scaled[0])
    armor: Amount = sum([stage.by for stage in defenses.reductions if isinstance(stage, Reduce)])
    unspent = referee.decide("mixed-damage", weapon=armor, extra=0)
    shares: list[Amount] = []
    for portion in portions[:-1]:
        amount = total(portion.bonuses)
        shares.append(max(amount - unspent, 0))
        unspent = max(unspent - amount, 0)
    return combined(portions, (*defenses.reductions, _EachResisted("defense", "resistances", tuple(shares), scaled)))
