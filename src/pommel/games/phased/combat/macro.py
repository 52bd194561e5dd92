"""An attack as plain dice."""

from pommel.games.phased.combat.attack import Hand
from pommel.games.phased.combat.criticals import critical_words
from pommel.kernel import Macro, notation, whole_total


def macro(hand: Hand, *lost: str) -> Macro:
    readied = hand.readied
    also_lost = ["two-weapon-critical"] * bool(hand.partner) + ["ammunition"] * readied.expends
    return Macro(
        attack_bonus=whole_total(readied.attack),
        damage=((notation(readied.damage), readied.damage.type),),
        threat=readied.threat,
        remark=f"Speed Factor {readied.speed}, {readied.phase}. A critical {critical_words(readied)}",
        lost=("critical", "critical-protection", "phases", *also_lost, *lost),
    )
