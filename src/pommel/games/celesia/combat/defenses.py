"""What a target's armor, shield and other damage reduction take off."""

from collections.abc import Set

from pommel.games.celesia.equipment.damage_types import ENERGY
from pommel.games.celesia.equipment.gear import ARMOR, SHIELDS
from pommel.games.celesia.options import Situation
from pommel.kernel import Bypassed, Catalog, DamageStage, Reduce, Referee, reused
from pommel.parsing.reduction import Reduction

ADAMANTINE_IGNORES = 20


def shield_of(target: Situation, catalog: Catalog) -> int:
    return target.shield if isinstance(target.shield, int) else catalog.find(SHIELDS, target.shield)


def armor_of(target: Situation, catalog: Catalog) -> int:
    """Its DR/armor, whether given as armor or among its other DR."""
    worn = target.armor if isinstance(target.armor, int) else catalog.find(ARMOR, target.armor)
    return worn + _armor_among(target.dr) if target.dr else worn


def _is_armor(reduction: Reduction) -> bool:
    return reduction.bypass == ("armor",)


def _armor_among(reductions: tuple[Reduction, ...]) -> int:
    return sum(each.amount for each in reductions if _is_armor(each))


@reused
def defenses(
    referee: Referee, target: Situation, catalog: Catalog, qualities: frozenset[str], penetrates: bool
) -> tuple[DamageStage, ...]:
    gunproof = target.magic_armor if penetrates else None
    return _stages(referee, armor_of(target, catalog), target.dr, qualities, gunproof)


def own_defenses(referee: Referee, wielder: Situation, qualities: frozenset[str]) -> tuple[DamageStage, ...]:
    """What stands between a wielder and a gun that bursts in the hand."""
    gunproof = wielder.wielder_magic_armor
    armor = max(_armor_among(wielder.wielder_dr), gunproof)
    return _stages(referee, armor, wielder.wielder_dr, qualities, gunproof)


def strongest(reductions: tuple[Reduction, ...], qualities: Set[str]) -> Reduction | None:
    """The best DR that stands, other than DR/armor."""
    standing = [each for each in reductions if not (each.bypassed_by(qualities) or _is_armor(each))]
    return max(standing, key=lambda each: each.amount, default=None)


def _stages(
    referee: Referee, armor: int, reductions: tuple[Reduction, ...], qualities: frozenset[str], gunproof: int | None
) -> tuple[DamageStage, ...]:
    """DR/armor and the best other DR. `gunproof` is the armor left to a firearm that penetrates."""
    if not (armor or reductions) or (qualities & ENERGY and referee.ruling("energy") == "ignores"):
        return ()
    stages: list[DamageStage] = []
    if gunproof is not None and armor > gunproof:
        stages.append(Bypassed("firearm-penetration", "armor", armor - gunproof, "a firearm ignores it at this range"))
        armor = gunproof
    if armor and "adamantine" in qualities:
        ignored = min(armor, ADAMANTINE_IGNORES)
        stages.append(Bypassed("damage-reduction", "armor", ignored, "adamantine ignores it"))
        armor -= ignored
    if armor:
        stages.append(Reduce("damage-reduction", f"DR {armor}/armor", armor))
    best = strongest(reductions, qualities)
    for each in reductions:
        if each is best:
            stages.append(Reduce("damage-reduction", f"DR {each}", each.amount))
        elif not _is_armor(each):
            why = "this attack bypasses it" if each.bypassed_by(qualities) else "only the best DR counts"
            stages.append(Bypassed("damage-reduction", f"DR {each}", each.amount, why))
    return tuple(stages)
