"""A stat line of several attacks, as the attacks of one turn."""

from functools import partial
from itertools import cycle, islice

from pommel.errors import Illegal
from pommel.games.phased.combat.attack import Hand
from pommel.games.phased.combat.prepare import ready
from pommel.games.phased.combat.to_hit import Span, out_of_range
from pommel.games.phased.combat.two_weapons import together
from pommel.games.phased.equipment.weapon import Setup
from pommel.kernel import Referee
from pommel.messages import plural
from pommel.toolkit.routines import further_attacks, times_made


def routine_of(referee: Referee, main: Hand, attacks: int) -> list[Hand]:
    """So many attacks, in the line's order. There are none unless the line has several that can be made."""
    setup, situation = main.setup, main.setup.situation
    unusual = main.partner or situation.opportunity
    barred = "only a turn with one weapon makes it" if unusual else ""
    further = list(further_attacks(referee, setup.main.printed, partial(_hand, referee, setup), barred))
    if not further:
        return []
    line = [hand for hand in (main, *further) for _ in range(times_made(hand.readied.arm.printed))]
    routine = list(islice(cycle(line), attacks))
    for hand in further:
        if hand not in routine:
            referee.not_applied("routine", f"{hand.readied.arm.id}: a turn has only {plural(attacks, 'attack')}")
    return routine


def _hand(referee: Referee, setup: Setup, text: str) -> Hand:
    wielded = together(referee, [setup.other_arm(text)], setup)
    readied = ready(referee, wielded[0], wielded)
    if readied.span is Span.BEYOND:
        raise Illegal(out_of_range(readied.arm), rule="range")
    return Hand(readied, setup, wielded)
