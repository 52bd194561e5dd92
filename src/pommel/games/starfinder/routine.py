"""A stat line's several attacks, made as one full attack."""

from msgspec.structs import replace

from pommel.errors import PommelError
from pommel.games.starfinder.cost import manner_asked
from pommel.games.starfinder.use import Use, ready
from pommel.games.starfinder.wielder import Setup
from pommel.kernel import Referee
from pommel.parsing.statline import other_attack


def routine_of(referee: Referee, setup: Setup, first: Use) -> tuple[Use, ...]:
    """A use for each attack in order. A Melee or Ranged line lists choices, and so has only its first."""
    line = first.arm.printed
    if line is None or not line.further:
        return (first,)
    uses = [first]
    for text in line.further:
        if line.heading in ("melee", "ranged"):
            referee.not_applied("stat-line", f"{other_attack(text)}, as the line is no Multiattack")
            continue
        try:
            use = ready(referee, replace(setup, arm=setup.other_arm(text)))
            manner_asked(referee, use)
        except PommelError as refusal:
            referee.not_applied("stat-line", f"{other_attack(text)}: {str(refusal).rstrip('.')}")
        else:
            uses.append(use)
    if len(uses) == 1:
        return (first,)
    attacks = [use for use in uses for _ in range(use.multiattacks or 1)]
    return tuple([replace(use, multiattacks=len(attacks)) for use in attacks])
