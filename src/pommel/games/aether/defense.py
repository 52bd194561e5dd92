"""What a target takes off an attack, and what its resistances make of the rest."""

from fractions import Fraction

from pommel.games.aether.gear import ARMOR, SIZES, Build
from pommel.games.aether.harm import covers
from pommel.games.aether.measures import lean
from pommel.games.aether.situation import Situation
from pommel.games.aether.state import Fighter
from pommel.kernel import (
    HALF,
    Amount,
    Bypassed,
    Catalog,
    DamageStage,
    Reduce,
    Referee,
    Scale,
    Step,
    counted,
    shown,
    total,
)


def _worn(referee: Referee, catalog: Catalog, given: Fraction | str, suffix: str = "") -> Amount:
    if not isinstance(given, str):
        return given
    short = catalog.get(ARMOR, f"{given} {suffix}", referee) if suffix else None
    return catalog.find(ARMOR, given, referee) if short is None else short


def final_defense(situation: Situation, ranged: bool) -> Step | None:
    if ranged and situation.ranged_defense is not None:
        return Step("defense", "ranged defense", situation.ranged_defense)
    return None if situation.defense is None else Step("defense", "defense", situation.defense)


def dodge(build: Build, situation: Situation) -> Amount:
    points: Amount = situation.agi + situation.target_dex + build.dodge_penalty
    return points if points > 0 else 0


def defense(
    referee: Referee, catalog: Catalog, situation: Situation, target: Fighter, ranged: bool
) -> tuple[Step, ...]:
    """Its parts. A final figure that was given stands alone."""
    if final := final_defense(situation, ranged):
        return counted(final)
    size = situation.target_size
    build = catalog.find(SIZES, size.name, referee)
    unfurled = target.shield.armor if target.shield else None
    return counted(
        Step("defense", "armor", _worn(referee, catalog, situation.armor)),
        Step("defense", "natural armor", situation.natural_armor),
        Step("collapsing-shield", "shield", unfurled)
        if unfurled
        else Step("defense", "shield", _worn(referee, catalog, situation.shield, "shield")),
        Step("dual-wielding", "dual-wielding", max(situation.dual_wielding, target.guard)),
        Step("defense", "Dodge", dodge(build, situation)),
        Step("defense", f"{size} at range", build.ranged_bonus * ranged),
    )


def reduction(parts: tuple[Step, ...], bypassed_by: str = "") -> tuple[DamageStage, ...]:
    if bypassed_by and parts:
        return (Bypassed(bypassed_by, "defense", lean(total(parts)), "the shot is inside the wound"),)
    return tuple([Reduce(each.rule, f"{each.label} {shown(each.value)}", lean(each.value)) for each in parts])


def resistances(referee: Referee, situation: Situation, type: str) -> tuple[Scale, ...]:
    resists, suffers = covers(situation.resistance, type), covers(situation.vulnerability, type)
    if resists == suffers:
        return ()
    if suffers:
        return (Scale("defense", f"vulnerable to {type}", 2, HALF),)
    return (Scale("defense", f"resists {type}", HALF, referee.decide("halving", half=HALF, whole=Fraction(1))),)
