"""What a target's armor, shield and other damage reduction take off."""

from collections.abc import Set

from pommel.games.celesia.gear import ARMOR, SHIELDS
from pommel.games.celesia.harm import ENERGY
from pommel.games.celesia.situation import Situation
from pommel.kernel.damage import Bypassed, Reduce, Stage
from pommel.kernel.reduction import Reduction
from pommel.kernel.referee import Referee
from pommel.kernel.setup import Figures

ADAMANTINE_IGNORES = 20


def shield_of(target: Situation, figures: Figures) -> int:
    return target.shield if isinstance(target.shield, int) else figures.find(SHIELDS, target.shield)


def defenses(
    referee: Referee, target: Situation, figures: Figures, qualities: frozenset[str], penetrates: bool
) -> tuple[Stage, ...]:
    armor = target.armor if isinstance(target.armor, int) else figures.find(ARMOR, target.armor)
    if not (armor or target.dr) or (qualities & ENERGY and referee.ruling("energy") == "ignores"):
        return ()
    return reduction_stages(armor, target.dr, qualities, gunproof=target.magic_armor if penetrates else None)


def strongest(reductions: tuple[Reduction, ...], qualities: Set[str]) -> Reduction | None:
    standing = [each for each in reductions if not each.bypassed_by(qualities)]
    return max(standing, key=lambda each: each.amount, default=None)


def reduction_stages(
    armor: int, reductions: tuple[Reduction, ...], qualities: Set[str], *, gunproof: int | None = None
) -> tuple[Stage, ...]:
    """DR/armor and the best other DR. `gunproof` is the armor left to a firearm that penetrates."""
    stages: list[Stage] = []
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
        else:
            why = "this attack bypasses it" if each.bypassed_by(qualities) else "only the best DR counts"
            stages.append(Bypassed("damage-reduction", f"DR {each}", each.amount, why))
    return tuple(stages)
