"""What this game makes of a stat line, such as `bite (3d6+2.5)`."""

from pommel.games.aether.equipment.units import lean
from pommel.kernel import HALF, Amount, Referee
from pommel.parsing.statline import StatLine


def printed_bonus(line: StatLine) -> Amount:
    return lean(line.damage.flat + line.half * HALF)


def note_unused_figures(referee: Referee, line: StatLine, *, in_routine: bool) -> None:
    if line.attack is not None:
        referee.not_applied("stat-line", f"{line.attack:+} to hit, since this game has no roll to hit")
    if line.critical:
        referee.not_applied("stat-line", f"the critical {line.critical}, since this game has none")
    if line.count > 1 and not in_routine:
        referee.not_applied("stat-line", f"the count of {line.count}, since time alone limits a turn's attacks")
